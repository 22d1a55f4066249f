"""Try one written game on each rule set that it could belong to."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from games.rules.errors import FenError, excerpt
from games.rules.fen import parse_fen
from games.rules.pdn.kinds import declared_rules, declares_free_capture
from games.rules.pdn.lines import Line, Stuck, follow
from games.rules.pdn.records import PdnError
from games.rules.pdn.scanner import LETTERED, WrittenGame, WrittenMove
from games.rules.pdn.tags import player_tag
from games.rules.position import Position, starting_position
from games.rules.rulesets import AMERICAN, INTERNATIONAL, RuleSet, rule_set

SOME_CLOCKS = "Clock times were left out, since some moves have none."

_UNTAGGED = (AMERICAN, INTERNATIONAL)
_LETTERED_SQUARES = re.compile(r"[:,][WB]?K?[a-h][1-8],K?[a-h][1-8]", re.IGNORECASE)
_POOL = replace(AMERICAN, flying_kings=True, men_capture_backward=True)
_NOT_PLAYED = "another kind of draughts, which Crownhead does not play"


class Fit(NamedTuple):
    rules: RuleSet
    start: Position
    line: Line
    clocks: tuple[int, ...]
    notes: tuple[str, ...]


class _Misfit(NamedTuple):
    reached: int
    """Plies played before the fault, or -1 where the position itself does not fit."""
    cause: str


def fit_game(game: WrittenGame, chosen: RuleSet | None) -> list[Fit]:
    """The game on each board that it fits, or a `PdnError` from the one it came closest to."""
    moves = game.moves()
    candidates = _candidates(game, moves, chosen)
    tried = [_fit(game, moves, rules) for rules in candidates]
    if game.lettered and isinstance(tried[0], _Misfit):
        turned = replace(game, turned=not game.turned).moves()
        other = _fit(game, turned, candidates[0])
        if isinstance(other, Fit) or other.reached > tried[0].reached:
            game.turned, moves, tried = not game.turned, turned, [other]
    if fits := [fit for fit in tried if isinstance(fit, Fit)]:
        if game.fault:
            where = f"After {place(fits[0].rules, fits[0].start, moves, -1)}: " if moves else ""
            raise PdnError(where + game.fault)
        return fits
    misfits = [misfit for misfit in tried if isinstance(misfit, _Misfit)]
    # Between equals, the larger board has the better explanation only if the game needs it.
    if _highest_square(game, moves) > candidates[0].geometry.squares[-1]:
        misfits.reverse()
    cause = max(misfits, key=lambda misfit: misfit.reached).cause
    if candidates is _UNTAGGED and isinstance(_fit(game, moves, _POOL), Fit):
        cause += f" The moves would be legal in pool checkers, {_NOT_PLAYED}."
    raise PdnError(cause)


def _candidates(
    game: WrittenGame, moves: list[WrittenMove], chosen: RuleSet | None
) -> Sequence[RuleSet]:
    declared = declared_rules(game.tags)
    if chosen and declared and chosen.size != declared.size:
        raise PdnError(f"Its tags say that it is {declared.name}, not {chosen.name}.")
    rules = chosen or declared
    if game.lettered or _LETTERED_SQUARES.search(game.tags.get("FEN", "")):
        _check_letters(game, moves, rules)
    if rules:
        return [rule_set(rules.key, True) if declares_free_capture(game.tags) else rules]
    _refuse_other_kinds(game, moves)
    return _UNTAGGED


def _check_letters(game: WrittenGame, moves: list[WrittenMove], rules: RuleSet | None) -> None:
    """Letters are read only in a game that is known to be played on the American board."""
    if rules is None:
        raise PdnError(f"{LETTERED} If it is American, choose that rule set.")
    if (rules.size, rules.top_side) != (AMERICAN.size, AMERICAN.top_side):
        raise PdnError(f"Its squares have letters, and {rules.name} is read only with numbers.")
    if _LETTERED_SQUARES.search(game.tags.get("FEN", "")):
        raise PdnError("Its FEN has lettered squares. Write the position with numbers.")
    if astray := next((move for move in moves if 0 in move.path), None):
        raise PdnError(f"{excerpt(astray.text)} is not on the dark squares, of which a1 is one.")


def _fit(game: WrittenGame, moves: list[WrittenMove], rules: RuleSet) -> Fit | _Misfit:
    try:
        start = _start(game, rules)
    except FenError as error:
        return _Misfit(-1, f"The FEN cannot be read. {error}")
    try:
        line = follow(rules, start, moves)
    except Stuck as stuck:
        if rules.offers_free_capture and rules.must_take_most:
            free = _fit(game, moves, rule_set(rules.key, True))
            if isinstance(free, Fit):
                return free._replace(notes=(*free.notes, "Free choice of capture was assumed."))
        return _Misfit(stuck.reached, f"At {place(rules, start, moves, stuck.ply)}: {stuck}")
    notes = []
    if line.guess:
        ply, routes = line.guess
        notes.append(
            f"At {place(rules, start, moves, ply)}, {routes} could be meant. "
            f"They lead to the same position later, and {line.moves[ply]} was taken."
        )
    clocks = tuple(move.clock for move in moves if move.clock is not None)
    if 0 < len(clocks) < len(moves):
        clocks = ()
        notes.append(SOME_CLOCKS)
    return Fit(rules, start, line, clocks, tuple(notes))


def _start(game: WrittenGame, rules: RuleSet) -> Position:
    fen = game.tags.get("FEN")
    return parse_fen(rules, fen) if fen else starting_position(rules)


def place(rules: RuleSet, start: Position, moves: list[WrittenMove], ply: int) -> str:
    """A move as the file's reader would look for it: `move 12, White's 22-18`."""
    ply %= len(moves)
    side = start.turn.other if ply % 2 else start.turn
    text = excerpt("".join(moves[ply].text.split()), 40)[1:-1]
    if text[0].isalpha():
        text += f" ({'-'.join(map(str, moves[ply].path[:12]))})"
    return f"move {moves[ply].number or ply // 2 + 1}, {player_tag(rules, side)}'s {text}"


def _highest_square(game: WrittenGame, moves: list[WrittenMove]) -> int:
    in_fen = map(int, re.findall(r"[0-9]{1,3}", game.tags.get("FEN", "")[:1000]))
    return max([0, *in_fen, *(max(move.path) for move in moves)])


def _refuse_other_kinds(game: WrittenGame, moves: list[WrittenMove]) -> None:
    """Refuse an untagged game that bears the marks of a kind which is not played."""
    set_up = bool(game.tags.get("FEN"))
    opening = moves[0].path[0] if moves and not set_up else None
    if opening in range(21, 25) and _highest_square(game, moves) <= 32:
        raise PdnError(f"White opens on an 8×8 board: this is Italian, Spanish or {_NOT_PLAYED}.")
    if opening in range(43, 49) and _highest_square(game, moves) > 50:
        raise PdnError(f"Its board is larger than 10×10: this is Canadian or {_NOT_PLAYED}.")
    # Italian moves are often legal in American too, so a replay cannot tell the two apart.
    if set_up and "Bianco" in game.tags and _highest_square(game, moves) <= 32:
        raise PdnError(
            f"Its tags are Italian and name no GameType, so it may be {_NOT_PLAYED}. "
            "Choose a rule set to read it all the same."
        )
