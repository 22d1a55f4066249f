"""A game with its variations, comments and marks. The tree is a flat list, so nothing recurses."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from games.rules.errors import MoveError, PdnError, excerpt
from games.rules.notation import find_move
from games.rules.pdn.limits import (
    MAX_MARKS,
    MAX_NODES,
    MAX_PLIES,
    MAX_TAG_LENGTH,
    MAX_TAGS,
    MAX_VARIATION_DEPTH,
)
from games.rules.pdn.tags import STANDARD, require_writable
from games.rules.position import Position
from games.rules.rulesets import RuleSet
from games.rules.steps import move_number

START = -1
"""The parent of a first move."""
MARK = re.compile(r"[!?]{1,8}|\([!?]{1,8}\)|\*|\$[0-9]{1,3}(?![0-9])")
_NAGS = {"!": "$1", "?": "$2", "!!": "$3", "??": "$4", "!?": "$5", "?!": "$6", "*": "$7"}


@dataclass(frozen=True, slots=True)
class Node:
    parent: int
    """The index of the move before, or `START`."""
    move: str
    """A full path."""
    comment: str = ""
    before: str = ""
    """A comment that stands before the move, as at the start of a variation."""
    marks: tuple[str, ...] = ()
    """Such as `!?`, `$14`, `(!)`, and `*` for a forced move."""


@dataclass(frozen=True, slots=True)
class Tree:
    rules: RuleSet
    start: Position
    nodes: tuple[Node, ...] = ()
    """A parent comes before its children, and the first of those goes on with its line."""
    comment: str = ""
    """Before the game."""
    tags: dict[str, str] = field(default_factory=dict)
    """Without those that the other fields settle, and those that only hold a place."""
    result: str | None = None
    """`first`, `second` or `draw`."""
    notes: tuple[str, ...] = field(default=(), compare=False)
    """What the reader assumed, or could not take as written, in sentences."""
    also_fits: tuple[RuleSet, ...] = field(default=(), compare=False)
    """As in `PdnGame`."""

    def children(self) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {index: [] for index in range(START, len(self.nodes))}
        for index, node in enumerate(self.nodes):
            found[node.parent].append(index)
        return found


def tidy_marks(marks: Iterable[str]) -> tuple[str, ...]:
    """As PDN allows them: one sign such as `!?`, and then only NAGs, each once."""
    if not (unique := dict.fromkeys(marks)):
        return ()
    signs = [mark for mark in unique if mark[0] in "!?("]
    # A sign that has no NAG of its own takes the one place.
    kept = sorted(signs, key=_NAGS.__contains__)[:1]
    nags = (_NAGS.get(mark.strip("()")[:2], mark) for mark in unique if mark not in kept)
    return (*kept, *dict.fromkeys(nags))


def check_tree(tree: Tree) -> None:
    """Raise a `PdnError` unless the tree is legal, and within the limits."""
    check_limits(tree)
    _check_moves(tree)


def check_limits(tree: Tree) -> None:
    if len(tree.nodes) > MAX_NODES:
        raise PdnError("pdn-too-many-moves", most=MAX_NODES)
    _check_tags(tree.tags)
    reached, continued = {START: (0, 0)}, set()
    for index, node in enumerate(tree.nodes):
        if node.parent not in reached:
            raise PdnError("pdn-no-parent", move=excerpt(node.move))
        ply, depth = reached[node.parent]
        ply, depth = reached[index] = ply + 1, depth + (node.parent in continued)
        continued.add(node.parent)
        if ply > MAX_PLIES:
            raise PdnError("pdn-line-too-long", most=MAX_PLIES)
        if depth + any(mark.startswith("(") for mark in node.marks) > MAX_VARIATION_DEPTH:
            raise PdnError("pdn-too-deep", most=MAX_VARIATION_DEPTH)
        _check_marks(node)


def _check_moves(tree: Tree) -> None:
    reached = {START: (tree.start, 0)}
    for index, node in enumerate(tree.nodes):
        position, ply = reached[node.parent]
        try:
            move = find_move(tree.rules, position, node.move)
        except MoveError as error:
            number, text = move_number(tree.start, ply + 1), excerpt(node.move, 40)[1:-1]
            raise PdnError("pdn-at-node", number=number, move=text, cause=error) from error
        if node.move != str(move):
            raise PdnError("pdn-misspelt", text=excerpt(node.move), move=str(move))
        reached[index] = (position.after(move), ply + 1)


def _check_marks(node: Node) -> None:
    if len(node.marks) > MAX_MARKS:
        raise PdnError("pdn-too-many-marks", move=excerpt(node.move), most=MAX_MARKS)
    for mark in node.marks:
        if not MARK.fullmatch(mark):
            raise PdnError("pdn-not-a-mark", text=excerpt(mark))


def _check_tags(tags: dict[str, str]) -> None:
    if len(tags.keys() - STANDARD) > MAX_TAGS:
        raise PdnError("pdn-too-many-tags", most=MAX_TAGS)
    for name, value in tags.items():
        require_writable(name)
        if len(value) > MAX_TAG_LENGTH:
            raise PdnError("pdn-tag-too-long", name=name, most=MAX_TAG_LENGTH)
