"""Write a game or a tree as PDN 3.0."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from games.rules.fen import format_fen
from games.rules.movement import Jumps
from games.rules.notation import parse_path
from games.rules.pdn.tags import (
    OF_THE_BOARD,
    RESULTS,
    ROSTER,
    escape,
    require_writable,
    standard_date,
    standard_name,
)
from games.rules.pdn.text import clean_comment, write_comment
from games.rules.pdn.tree import START, Node, Tree, tidy_marks
from games.rules.position import Position, starting_position
from games.rules.rulesets import RuleSet
from games.rules.sides import FIRST
from games.rules.steps import move_number, mover, walk

LINE_LENGTH = 79


def write_game(
    rules: RuleSet,
    start: Position,
    moves: Iterable[str],
    result: str | None,
    tags: Mapping[str, str],
    clocks: Sequence[int | None] = (),
) -> str:
    """One game, ending in a blank line so that games can be joined as they are.

    `moves` are full paths, and `clocks` the mover's milliseconds left after each. Any `result` but
    `first`, `second` or `draw` is written as unfinished. The tags that describe the board and the
    result come from the other arguments, whatever `tags` says.
    """
    moves = list(moves)
    if rules.movement.flying_kings and any(_may_overshoot(rules, move) for move in moves):
        moves = _in_standard_form(rules, start, moves)
    return _text(_header(rules, start, result, tags), _words(start, moves, clocks))


def write_tree(tree: Tree) -> str:
    """A tree that `check_tree` has passed, ending in a blank line so that trees can be joined."""
    children = tree.children()
    words = [write_comment(tree.comment)] if clean_comment(tree.comment) else []
    if children[START]:
        words += _line(tree, children, children[START][0], ply=1, is_variation=False)
    return _text(_header(tree.rules, tree.start, tree.result, tree.tags), words)


def _text(header: list[str], words: Iterable[str]) -> str:
    # PDN 3.0 closes every game with a star; the result is in its tag.
    lines: list[str] = []
    for word in (*words, "*"):
        if lines and len(lines[-1]) + len(word) < LINE_LENGTH:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return "\n".join([*header, "", *lines, "", ""])


def _header(
    rules: RuleSet, start: Position, result: str | None, tags: Mapping[str, str]
) -> list[str]:
    header = dict.fromkeys(ROSTER, "?") | {"Date": "????.??.??"}
    for name, value in tags.items():
        require_writable(name)
        if value and standard_name(name) not in OF_THE_BOARD:
            header[standard_name(name)] = value
    header["Date"] = standard_date(header["Date"])
    header["Result"] = rules.pdn_results[RESULTS.index(result)] if result in RESULTS else "*"
    header["GameType"] = rules.pdn_game_type
    if rules.pdn_variant:
        header["Variant"] = rules.pdn_variant
    if rules.free_capture:
        header["FreeCapture"] = "1"
    if rules.movement.jumps is not Jumps.FORCED:
        header["Jumps"] = rules.movement.jumps
    if start != starting_position(rules):
        header |= {"SetUp": "1", "FEN": format_fen(rules, start)}
    return [f'[{name} "{escape(value)}"]' for name, value in header.items()]


def _may_overshoot(rules: RuleSet, move: str) -> bool:
    """Whether a hop before the last is longer than a man's. Few games have one to replay for."""
    hops = pairwise(parse_path(rules, move)[:-1])
    return any(len(rules.geometry.between(*hop) or ()) > 1 for hop in hops)


def _in_standard_form(rules: RuleSet, start: Position, paths: list[str]) -> Iterator[str]:
    """Where a king jumps on without turning, PDN 3.0 names the square just behind the piece."""
    for move, _ in walk(rules, start, paths):
        squares = list(move.path)
        for taken, hop in zip(move.captured, range(1, len(squares) - 1), strict=False):
            behind = rules.geometry.between(taken, squares[hop + 1]) or ()
            if squares[hop] in behind:
                squares[hop] = behind[0]
        yield str(move._replace(path=tuple(squares)))


def _words(start: Position, moves: Iterable[str], clocks: Sequence[int | None]) -> Iterator[str]:
    """Each move with its number and its clock, which a line break never parts."""
    for played, path in enumerate(moves):
        move = _numbered(start, played + 1, path, interrupted=not played)
        if played < len(clocks) and (left := clocks[played]) is not None:
            minutes, seconds = divmod(max(left, 0) // 1000, 60)
            move += f" {{[%clk {minutes // 60}:{minutes % 60:02}:{seconds:02}]}}"
        yield move


def _numbered(start: Position, ply: int, move: str, *, interrupted: bool) -> str:
    """A reply has its number only where something parts it from the move before."""
    if mover(start, ply) is FIRST:
        return f"{move_number(start, ply)}. {move}"
    return f"{move_number(start, ply)}... {move}" if interrupted else move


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
        words.append(
            _numbered(tree.start, ply, _marked(node), interrupted=interrupted or bool(before))
        )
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
