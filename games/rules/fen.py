"""Positions as PDN writes them: `B:W21,22,K30:B1-12` or `W:Wa1,Kc3:Bb8`.

Where there is huffing, one more list names the pieces that may be huffed: `:X23,28`.
"""

import re

from games.rules.errors import FenError, excerpt
from games.rules.geometry import squares_of
from games.rules.movement import Jumps
from games.rules.moves import MAX_ROUTES, legal_moves
from games.rules.position import Position
from games.rules.rulesets import RuleSet
from games.rules.sides import FIRST, SECOND, Side

MAX_LENGTH = 1000

_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
_TAG = re.compile(r"\[\s*FEN\s*(.*?)\]", re.IGNORECASE | re.DOTALL)
_ITEM = re.compile(r"(K?)([0-9]{1,3})(?:-\1?([0-9]{1,3}))?")
_SPACE_BETWEEN_SQUARES = re.compile(r"(?<=[0-9])\s+(?=[A-HK0-9])")
_MOVE_COUNTER = re.compile(r"[HF][0-9]+")


def format_fen(rules: RuleSet, position: Position) -> str:
    def listed(mask: int, kings: int = position.kings) -> str:
        squares = geometry.in_order(mask)
        return ",".join([f"K{names[n]}" if kings >> n & 1 else names[n] for n in squares])

    geometry, names = rules.geometry, rules.geometry.names
    white = FIRST if rules.letter(FIRST) == "W" else SECOND
    lists = f"W{listed(position.pieces(white))}:B{listed(position.pieces(white.other))}"
    marked = f":X{listed(position.marked, 0)}" if position.marked else ""
    return f"{rules.letter(position.turn)}:{lists}{marked}"


def parse_fen(rules: RuleSet, text: str) -> Position:
    """Read a position as written, in any letter case, with ranges, spaces or a closing dot.

    It need not be one that a game could start from; `parse_start` checks that too.
    """
    turn, *fields = _tidy(text).split(":")
    sides = {rules.letter(side): side for side in Side}
    if turn not in sides:
        raise FenError("fen-no-turn", example=_example(rules))
    if fields and fields[0] in sides and any(each.startswith(fields[0]) for each in fields[1:]):
        # Some programs put a letter of their own before a whole position.
        turn, *fields = fields
    pieces: dict[Side, int] = {}
    occupied = kings = marked = 0
    for field in fields:
        if not field or _MOVE_COUNTER.fullmatch(field):
            continue
        if field[0] == "X" and rules.offers_huffing:
            for item in field[1:].split(","):
                marked |= _read_item(rules, item)[0]
            continue
        side = sides.get(field[0])
        if side is None:
            raise FenError("fen-bad-list", text=excerpt(field))
        if side in pieces:
            raise FenError("fen-list-twice", letter=field[0])
        pieces[side] = 0
        for item in filter(None, field[1:].split(",")):
            squares, crowned = _read_item(rules, item)
            if clash := squares & occupied:
                raise FenError(
                    "fen-square-twice", square=rules.geometry.names[squares_of(clash)[0]]
                )
            occupied |= squares
            pieces[side] |= squares
            kings |= squares if crowned else 0
    if fields and not occupied:
        raise FenError("fen-empty")
    if len(pieces) < 2:
        raise FenError("fen-missing-list", example=_example(rules))
    marked &= pieces[sides[turn].other] if rules.movement.jumps is Jumps.HUFF else 0
    return Position(pieces[FIRST], pieces[SECOND], kings, sides[turn], marked)


def parse_start(rules: RuleSet, text: str) -> Position:
    """Read a position that a game of this rule set may start from."""
    position = parse_fen(rules, text)
    for side in Side:
        letter, piece = rules.letter(side), rules.piece_word
        if (count := position.count(side)) > rules.pieces_each:
            raise FenError(
                "fen-too-many-pieces",
                count=count,
                rules=rules.name,
                most=rules.pieces_each,
                letter=letter,
                piece=piece,
            )
        if uncrowned := position.pieces(side) & ~position.kings & rules.crowning_row(side):
            square = rules.geometry.names[squares_of(uncrowned)[0]]
            raise FenError("fen-uncrowned", letter=letter, man=rules.man_word, square=square)
        # Only free capture gets here: each chain of each flying king is a move of its own.
        if len(legal_moves(rules, position._replace(turn=side, marked=0))) > MAX_ROUTES:
            raise FenError("fen-too-many-captures", letter=letter, most=MAX_ROUTES, piece=piece)
    return position


def _example(rules: RuleSet) -> str:
    return "W:Wc3,Kg1:Bb8,d6" if rules.lettered else "B:W18,K32:B1,14"


def _tidy(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise FenError("fen-too-long", most=MAX_LENGTH)
    if tag := _TAG.fullmatch(text.strip()):
        text = tag[1]
    text = _SPACE_BETWEEN_SQUARES.sub(",", text.translate(_DASHES).upper())
    return "".join(text.split()).strip("\"'“”‘’.\ufeff")


def _read_item(rules: RuleSet, item: str) -> tuple[int, bool]:
    """The squares that `7`, `K7`, `1-12` or `KC3` names, and whether they hold kings.

    Old files number a lettered board's dark squares, so those numbers are read too.
    """
    match, geometry = _ITEM.fullmatch(item), rules.geometry
    if geometry.lettered and (match is None or geometry.straight):
        if (name := item.removeprefix("K").lower()) not in geometry.named:
            raise FenError("fen-not-a-lettered-square", text=excerpt(name), rules=rules.name)
        return 1 << geometry.named[name], item[0] == "K"
    if match is None:
        raise FenError("fen-not-a-square", text=excerpt(item))
    low, high = int(match[2]), int(match[3] or match[2])
    squares = rules.geometry.squares
    for square in (low, high):
        if square not in squares:
            raise FenError("fen-off-board", square=square, rules=rules.name, last=squares[-1])
    if low > high:
        raise FenError("fen-backward-range", low=low, high=high)
    return (1 << high + 1) - (1 << low), bool(match[1])
