"""What went wrong with a move, in plain words."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from games.engine.verdicts import Judgement, Standing, Verdict, standing
from games.models import Reason
from games.records.reviews.findings import Finding
from games.rules.moves import captures
from games.rules.position import Position
from games.rules.rulesets import RuleSet
from games.rules.steps import positions

_WAS = {
    Standing.LOSING: "{side} was already in trouble",
    Standing.WORSE: "{side} was a little worse",
    Standing.LEVEL: "The game was level",
    Standing.BETTER: "{side} was ahead",
    Standing.WINNING: "{side} was winning",
}
_IS = {
    Standing.LOSING: "now {other} is winning",
    Standing.WORSE: "now {other} is ahead",
    Standing.LEVEL: "now it is level",
    Standing.BETTER: "now {side} is only a little ahead",
    Standing.WINNING: "now {side} is winning",
}
_PRAISE = {
    Verdict.FORCED: "The only move, so it is not judged.",
    Verdict.BEST: "Nothing was better.",
    Verdict.GOOD: "Close to the best.",
}
_FAR_FROM_BEST = 50
"""Only in a game that is already decided can a move that is no error give up this much."""
_OFF_THE_BOARD: dict[str, str] = {
    Reason.RESIGNATION: "resigned",
    Reason.TIME: "ran out of time",
    Reason.LEFT: "left",
}


class Exchange(NamedTuple):
    """What a line of play does for the side that opens it."""

    won: int
    lost: int
    crowns: bool
    is_crowned_against: bool

    @property
    def gain(self) -> int:
        return self.won - self.lost

    def costs_more_than(self, other: "Exchange") -> bool:
        return self.gain < min(0, other.gain)


class Cause(Enum):
    LOSES_PIECES = auto()
    MISSES_PIECES = auto()
    LETS_CROWN = auto()
    MISSES_CROWN = auto()
    PLACEMENT = auto()


def exchanges(
    rules: RuleSet, before: Position, path: str, error: Finding
) -> tuple[Exchange, Exchange]:
    """What the move that was played comes to, and what the better one would have."""
    played = _exchange(rules, before, [path, *error["reply"]])
    return played, _exchange(rules, before, error["line"])


def find_cause(played: Exchange, better: Exchange) -> Cause:
    if played.costs_more_than(better):
        return Cause.LOSES_PIECES
    if better.gain > max(0, played.gain):
        return Cause.MISSES_PIECES
    if played.is_crowned_against and not better.is_crowned_against:
        return Cause.LETS_CROWN
    return Cause.MISSES_CROWN if better.crowns and not played.crowns else Cause.PLACEMENT


def explain(
    rules: RuleSet, before: Position, path: str, finding: Finding, judgement: Judgement
) -> str:
    """It does not name the better move, so that the player can still look for it."""
    played, better = exchanges(rules, before, path, finding)
    names = {"side": rules.colour(before.turn), "other": rules.colour(before.turn.other)}
    was, now = standing(judgement.best), standing(judgement.played)
    knew, knows = finding.get("known", (False, False))
    then = f"It was {_known(judgement.best)}" if knew else _WAS[was]
    since = f"now it is {_known(judgement.played)}" if knows else _IS[now]
    swing = known_ending(rules, finding, judgement) if was is now else f" {then}; {since}."
    return f"{_cause(rules, played, better)}{swing}".format(**names)


def praise(rules: RuleSet, finding: Finding, judgement: Judgement) -> str:
    """For a move that is no error."""
    text = _PRAISE.get(judgement.verdict, "")
    if judgement.verdict is Verdict.GOOD and judgement.best - judgement.played >= _FAR_FROM_BEST:
        leader = judgement.side if judgement.played > 0 else judgement.side.other
        text = f"There was better, but {rules.colour(leader)} is winning either way."
    return text + known_ending(rules, finding, judgement)


def loses_pieces(rules: RuleSet, before: Position, path: str, finding: Finding) -> bool:
    """Whether `explain` says so of an error."""
    return find_cause(*exchanges(rules, before, path, finding)) is Cause.LOSES_PIECES


def known_ending(rules: RuleSet, finding: Finding, judgement: Judgement) -> str:
    """A sentence to add, where the move leads to a position that the endgame tables settle."""
    if not finding.get("known", (False, False))[1]:
        return ""
    names = {"side": rules.colour(judgement.side), "other": rules.colour(judgement.side.other)}
    return f" This ending is {_known(judgement.played)}.".format(**names)


def lost_off_the_board(name: str, reason: str) -> str:
    how = _OFF_THE_BOARD.get(reason, "lost")
    return f"{name} {how} in a position that still held, so no move lost this game."


def _known(score: int) -> str:
    if not score:
        return "a known draw"
    return "a known win for {side}" if score > 0 else "a known win for {other}"


def _cause(rules: RuleSet, played: Exchange, better: Exchange) -> str:
    match find_cause(played, better):
        case Cause.LOSES_PIECES:
            price = f"for {played.won}" if played.won else "for nothing"
            return f"It lets {{other}} take {rules.count_pieces(played.lost)} {price}."
        case Cause.MISSES_PIECES:
            price = f" for {better.lost}" if better.lost else ""
            return f"It misses a way to take {rules.count_pieces(better.won)}{price}."
        case Cause.LETS_CROWN:
            return f"It lets {{other}} crown a {rules.man_word}."
        case Cause.MISSES_CROWN:
            return f"It misses a way to crown a {rules.man_word}."
    return f"It leaves {{side}}’s {rules.piece_word}s worse placed."


def _exchange(rules: RuleSet, start: Position, paths: Sequence[str]) -> Exchange:
    """Counted to the end of the first run of captures that leaves a side ahead."""
    side, walked = start.turn, positions(rules, start, paths)
    # A line may stop where a capture or a huff is due. What that exchange comes to is not known.
    settled = [at for at, it in enumerate(walked) if at and not (it.marked or captures(rules, it))]
    walked = walked[: max(settled, default=len(paths)) + 1]
    exchange = Exchange(0, 0, False, False)
    for played, end in enumerate(walked[1:], 1):
        own, theirs = (
            (end.pieces(each) & end.kings).bit_count()
            > (start.pieces(each) & start.kings).bit_count()
            for each in (side, side.other)
        )
        won, lost = (start.count(each) - end.count(each) for each in (side.other, side))
        exchange = Exchange(won, lost, own, theirs)
        # A piece may be won back a quiet move or two later.
        if exchange.gain and not any("x" in path for path in paths[played : played + 3]):
            break
    # Even trades that follow are no part of the story.
    for end in (walked[at] for at in settled):
        won, lost = (start.count(each) - end.count(each) for each in (side.other, side))
        if won - lost == exchange.gain:
            return exchange._replace(won=won, lost=lost)
    return exchange
