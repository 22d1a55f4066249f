"""Write a game as PDN 3.0."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from games.rules.errors import excerpt
from games.rules.fen import format_fen
from games.rules.pdn.records import PdnError
from games.rules.pdn.tags import (
    OF_THE_BOARD,
    RESULTS,
    ROSTER,
    WRITABLE_NAME,
    escape,
    standard_date,
    standard_name,
)
from games.rules.position import Position, starting_position
from games.rules.rulesets import RuleSet
from games.rules.sides import SECOND
from games.rules.steps import walk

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
    header = header_lines(rules, start, result, tags)
    moves = list(moves)
    if rules.flying_kings and any(_may_overshoot(rules, move) for move in moves):
        moves = _in_standard_form(rules, start, moves)
    # PDN 3.0 closes every game with a star; the result is in its tag.
    return "\n".join([*header, "", *wrap([*_words(start, moves, clocks), "*"]), "", ""])


def header_lines(
    rules: RuleSet, start: Position, result: str | None, tags: Mapping[str, str]
) -> list[str]:
    header = dict.fromkeys(ROSTER, "?") | {"Date": "????.??.??"}
    for name, value in tags.items():
        if not WRITABLE_NAME.fullmatch(name):
            raise PdnError(f"{excerpt(name)} cannot be the name of a PDN tag.")
        if value and standard_name(name) not in OF_THE_BOARD:
            header[standard_name(name)] = value
    header["Date"] = standard_date(header["Date"])
    header["Result"] = rules.pdn_results[RESULTS.index(result)] if result in RESULTS else "*"
    header["GameType"] = rules.pdn_game_type
    if rules.pdn_variant:
        header["Variant"] = rules.pdn_variant
    if rules.offers_free_capture and not rules.must_take_most:
        header["FreeCapture"] = "1"
    if start != starting_position(rules):
        header |= {"SetUp": "1", "FEN": format_fen(rules, start)}
    return [f'[{name} "{escape(value)}"]' for name, value in header.items()]


def _may_overshoot(rules: RuleSet, move: str) -> bool:
    """Whether a hop before the last is longer than a man's. Few games have one to replay for."""
    hops = pairwise(map(int, move.split("x")[:-1]))
    return any(len(rules.geometry.between(*hop) or ()) > 1 for hop in hops)


def _in_standard_form(rules: RuleSet, start: Position, paths: list[str]) -> Iterator[str]:
    """Where a king jumps on without turning, PDN 3.0 names the square just behind the piece."""
    for played, (move, _) in zip(paths, walk(rules, start, paths), strict=True):
        squares = list(move.path)
        for taken, hop in zip(move.captured, range(1, len(squares) - 1), strict=False):
            behind = rules.geometry.between(taken, squares[hop + 1]) or ()
            if squares[hop] in behind:
                squares[hop] = behind[0]
        yield played if tuple(squares) == move.path else "x".join(map(str, squares))


def _words(start: Position, moves: Iterable[str], clocks: Sequence[int | None]) -> Iterator[str]:
    """Each move with its number and its clock, which a line break never parts."""
    for played, move in enumerate(moves):
        number, reply = divmod(played + (start.turn is SECOND), 2)
        if not reply:
            move = f"{number + 1}. {move}"
        elif not played:
            move = f"{number + 1}... {move}"
        if played < len(clocks) and (left := clocks[played]) is not None:
            minutes, seconds = divmod(max(left, 0) // 1000, 60)
            move += f" {{[%clk {minutes // 60}:{minutes % 60:02}:{seconds:02}]}}"
        yield move


def wrap(words: list[str]) -> list[str]:
    lines = words[:1]
    for word in words[1:]:
        if len(lines[-1]) + len(word) < LINE_LENGTH:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
