"""Write a tree as PDN 3.0."""

from games.rules.pdn.comments import clean_comment, write_comment
from games.rules.pdn.tree import START, Node, Tree, tidy_marks
from games.rules.pdn.writer import header_lines, wrap
from games.rules.sides import FIRST
from games.rules.steps import move_number, mover


def write_tree(tree: Tree) -> str:
    """A tree that `check_tree` has passed, ending in a blank line so that trees can be joined."""
    children = tree.children()
    words = [write_comment(tree.comment)] if clean_comment(tree.comment) else []
    if children[START]:
        words += _line(tree, children, children[START][0], ply=1, is_variation=False)
    header = header_lines(tree.rules, tree.start, tree.result, tree.tags)
    return "\n".join([*header, "", *wrap([*words, "*"]), "", ""])


def _line(
    tree: Tree, children: dict[int, list[int]], index: int, *, ply: int, is_variation: bool
) -> list[str]:
    """From one move to the end of its line. It calls itself only for a variation."""
    words: list[str] = []
    interrupted, after_bracket = True, is_variation
    while True:
        node = tree.nodes[index]
        if before := clean_comment(node.before):
            words.append(write_comment(before, marked_before=not after_bracket))
        number = move_number(tree.start, ply)
        if mover(tree.start, ply) is FIRST:
            words.append(f"{number}. {_marked(node)}")
        else:
            words.append(f"{number}... {_marked(node)}" if interrupted or before else _marked(node))
        if comment := clean_comment(node.comment):
            words.append(write_comment(comment))
        first, *others = children[node.parent]
        others = others if first == index else []
        for other in others:
            variation = _line(tree, children, other, ply=ply, is_variation=True)
            variation[0] = f"({variation[0]}"
            variation[-1] += ")"
            words += variation
        if not children[index]:
            return words
        index, ply = children[index][0], ply + 1
        interrupted, after_bracket = bool(comment or others), bool(others)


def _marked(node: Node) -> str:
    marks = tidy_marks(node.marks)
    return node.move + "".join(f" {mark}" if mark[0] == "$" else mark for mark in marks)
