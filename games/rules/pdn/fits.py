"""Which rule set a written game belongs to, by its tags and by which its moves fit."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from games.rules.errors import FenError, PdnError, Phrase, excerpt
from games.rules.fen import parse_fen
from games.rules.pdn.lines import Line, Stuck, follow
from games.rules.pdn.scanner import WrittenGame, WrittenMove
from games.rules.pdn.tags import player_tag
from games.rules.position import Position, starting_position
from games.rules.rulesets import (
    AMERICAN,
    INTERNATIONAL,
    NIGERIAN,
    POOL,
    RULE_SETS,
    RuleSet,
    rule_set,
)

# lidraughts' own number, for a game from a set position.
_FROM_POSITION = "99"
# The numbers of the PDN 3.0 standard, for games that no rule set claims.
_OTHER_GAME_TYPES = {
    "0": "chess",
    "22": "Italian draughts",
    "23": "pool checkers",
    "24": "Spanish draughts",
    "25": "Russian draughts",
    "26": "Brazilian draughts",
    "27": "Canadian draughts",
    "28": "Portuguese draughts",
    "29": "Czech draughts",
    "30": "Turkish draughts",
    "31": "Thai draughts",
    "40": "Frisian draughts",
    "41": "Spantsiretti draughts",
}

_FILLER = re.compile(r"draughts|checkers|[\W_]")
_OTHER_NAMES = {
    **dict.fromkeys(("english", "british", "straight", "angloamerican"), AMERICAN),
    **dict.fromkeys(("americanenglish", "englishamerican"), AMERICAN),
    **dict.fromkeys(("polish", "10x10"), INTERNATIONAL),
    "naija": NIGERIAN,
}
# These say how a game began, not how it is played.
_SILENT_NAMES = ("", "standard", "normal", "fromposition", "gayp", "3move", "11man")

_UNTAGGED = (AMERICAN, INTERNATIONAL)
_LETTERED_SQUARES = re.compile(r"[:,][WB]?K?[a-h][1-8],K?[a-h][1-8]", re.IGNORECASE)


class Fit(NamedTuple):
    rules: RuleSet
    start: Position
    line: Line
    clocks: tuple[int, ...]
    notes: dict[str, str]
    """By their kind."""


class _Misfit(NamedTuple):
    reached: int
    """Plies played before the fault, or -1 where the position itself does not fit."""
    cause: PdnError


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
        if game.fault and moves:
            last = place(fits[0].rules, fits[0].start, moves, -1)
            raise PdnError("pdn-after", place=last, cause=game.fault)
        if game.fault:
            raise game.fault
        return fits
    misfits = [misfit for misfit in tried if isinstance(misfit, _Misfit)]
    # Between equals, the larger board has the better explanation only if the game needs it.
    if _highest_square(game, moves) > candidates[0].geometry.squares[-1]:
        misfits.reverse()
    cause = max(misfits, key=lambda misfit: misfit.reached).cause
    if candidates is _UNTAGGED and isinstance(_fit(game, moves, POOL), Fit):
        raise PdnError("pdn-pool", cause=cause)
    raise cause


def _candidates(
    game: WrittenGame, moves: list[WrittenMove], chosen: RuleSet | None
) -> Sequence[RuleSet]:
    declared = declared_rules(game.tags)
    if chosen and declared and chosen.size != declared.size:
        raise PdnError("pdn-other-board", declared=declared.name, chosen=chosen.name)
    rules = chosen or declared
    if game.lettered or _LETTERED_SQUARES.search(game.tags.get("FEN", "")):
        _check_letters(game, moves, rules)
    if rules:
        free = game.tags.get("FreeCapture", "").lower() in ("1", "yes", "true")
        return [rule_set(rules.key, True) if free else rules]
    _refuse_other_kinds(game, moves)
    return _UNTAGGED


def _check_letters(game: WrittenGame, moves: list[WrittenMove], rules: RuleSet | None) -> None:
    """Letters are read only in a game that is known to be played on the American board."""
    if rules is None:
        raise PdnError("pdn-lettered-untagged")
    if (rules.size, rules.top_side) != (AMERICAN.size, AMERICAN.top_side):
        raise PdnError("pdn-needs-numbers", rules=rules.name)
    if _LETTERED_SQUARES.search(game.tags.get("FEN", "")):
        raise PdnError("pdn-lettered-fen")
    if astray := next((move for move in moves if 0 in move.path), None):
        raise PdnError("pdn-light-square", text=excerpt(astray.text))


def _fit(game: WrittenGame, moves: list[WrittenMove], rules: RuleSet) -> Fit | _Misfit:
    try:
        start = _start(game, rules)
    except FenError as error:
        return _Misfit(-1, PdnError("pdn-bad-fen", cause=error))
    try:
        line = follow(rules, start, moves)
    except Stuck as stuck:
        if rules.offers_free_capture and rules.movement.priority:
            free = _fit(game, moves, rule_set(rules.key, True))
            if isinstance(free, Fit):
                return free._replace(
                    notes=free.notes | {"free": "Free choice of capture was assumed."}
                )
        where = place(rules, start, moves, stuck.ply)
        return _Misfit(stuck.reached, PdnError("pdn-at", place=where, cause=stuck.cause))
    notes = {}
    if line.guess:
        ply, routes = line.guess
        notes["guess"] = (
            f"At {place(rules, start, moves, ply)}, {routes} could be meant. "
            f"They lead to the same position later, and {line.moves[ply]} was taken."
        )
    clocks = tuple(move.clock for move in moves if move.clock is not None)
    if 0 < len(clocks) < len(moves):
        clocks = ()
        notes["clocks"] = "Clock times were left out, since some moves have none."
    return Fit(rules, start, line, clocks, notes)


def _start(game: WrittenGame, rules: RuleSet) -> Position:
    fen = game.tags.get("FEN")
    return parse_fen(rules, fen) if fen else starting_position(rules)


def place(rules: RuleSet, start: Position, moves: list[WrittenMove], ply: int) -> Phrase:
    """A move as the file's reader would look for it: `move 12, White's 22-18`."""
    ply %= len(moves)
    side = start.turn.other if ply % 2 else start.turn
    text = excerpt("".join(moves[ply].text.split()), 40)[1:-1]
    if text[0].isalpha():
        text += f" ({'-'.join(map(str, moves[ply].path[:12]))})"
    number = moves[ply].number or ply // 2 + 1
    return Phrase("pdn-place", number=number, side=player_tag(rules, side), move=text)


def _highest_square(game: WrittenGame, moves: list[WrittenMove]) -> int:
    in_fen = map(int, re.findall(r"[0-9]{1,3}", game.tags.get("FEN", "")[:1000]))
    return max([0, *in_fen, *(max(move.path) for move in moves)])


def _refuse_other_kinds(game: WrittenGame, moves: list[WrittenMove]) -> None:
    """Refuse an untagged game that bears the marks of a kind which is not played."""
    set_up = bool(game.tags.get("FEN"))
    opening = moves[0].path[0] if moves and not set_up else None
    if opening in range(21, 25) and _highest_square(game, moves) <= 32:
        raise PdnError("pdn-white-opens")
    if opening in range(43, 49) and _highest_square(game, moves) > 50:
        raise PdnError("pdn-large-board")
    # Italian moves are often legal in American too, so a replay cannot tell the two apart.
    if set_up and "Bianco" in game.tags and _highest_square(game, moves) <= 32:
        raise PdnError("pdn-italian-tags")


def declared_rules(tags: Mapping[str, str]) -> RuleSet | None:
    """The rule set that the tags name, if they name one. Another kind raises `PdnError`."""
    game_type = tags.get("GameType", "")
    if game_type == _FROM_POSITION:
        return _by_name("Variant", tags.get("Variant", "")) or INTERNATIONAL
    by_type = _by_game_type(game_type)
    by_name = _by_name("Variant", tags.get("Variant", ""))
    if by_type and by_name and by_type.size != by_name.size:
        raise PdnError("pdn-tags-disagree", by_type=by_type.name, by_name=by_name.name)
    return by_name or by_type


def _by_game_type(value: str) -> RuleSet | None:
    number, *details = "".join(value.upper().split()).split(",")
    of_type = [each for each in RULE_SETS.values() if each.pdn_game_type.split(",")[0] == number]
    if not of_type:
        if number in _OTHER_GAME_TYPES:
            raise PdnError("pdn-other-type", kind=_OTHER_GAME_TYPES[number], number=number)
        return _by_name("GameType", value)
    rules = of_type[0]
    if any(side != str(rules.size) for side in details[1:3]):
        raise PdnError("pdn-other-size", value=excerpt(value))
    mirrored = details[4:5] == ["1"]
    return next((each for each in of_type if each.mirrored == mirrored), rules)


def _by_name(tag: str, value: str) -> RuleSet | None:
    name = _plain(value)
    if name in _SILENT_NAMES:
        return None
    if rules := _named(name):
        return rules
    # A long name is known if its words agree, as in "Standard (international) checkers".
    words = map(_plain, re.split(r"[\W_]+", value))
    named = {_named(word) for word in words if word not in _SILENT_NAMES}
    if len(named) > 1 or None in named:
        raise PdnError("pdn-other-name", tag=tag, value=excerpt(value))
    return next(iter(named), None)


def _named(name: str) -> RuleSet | None:
    for rules in RULE_SETS.values():
        if name in map(_plain, (rules.key, rules.name, rules.pdn_variant)):
            return rules
    return _OTHER_NAMES.get(name)


def _plain(name: str) -> str:
    return _FILLER.sub("", name.lower())
