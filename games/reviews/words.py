"""What went wrong with a move, in plain words."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine.verdicts import Judgement, Standing, standing
from games.reviews.finding import Finding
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


class Exchange(NamedTuple):
    """What a line of play does for the side that opens it."""

    won: int
    lost: int
    crowns: bool
    is_crowned_against: bool

    @property
    def gain(self) -> int:
        return self.won - self.lost


def explain(
    rules: RuleSet, before: Position, path: str, finding: Finding, judgement: Judgement
) -> str:
    """It does not name the better move, so that the player can still look for it."""
    played = _exchange(rules, before, [path, *finding["reply"]])
    better = _exchange(rules, before, finding["line"])
    names = {"side": rules.colour(before.turn), "other": rules.colour(before.turn.other)}
    was, now = standing(judgement.best), standing(judgement.played)
    swing = "" if was is now else f" {_WAS[was]}; {_IS[now]}."
    return f"{_cause(rules, played, better)}{swing}".format(**names)


def _cause(rules: RuleSet, played: Exchange, better: Exchange) -> str:
    if played.gain < min(0, better.gain):
        price = f"for {played.won}" if played.won else "for nothing"
        return f"It lets {{other}} take {rules.count_pieces(played.lost)} {price}."
    if better.gain > max(0, played.gain):
        price = f" for {better.lost}" if better.lost else ""
        return f"It misses a way to take {rules.count_pieces(better.won)}{price}."
    if played.is_crowned_against and not better.is_crowned_against:
        return f"It lets {{other}} crown a {rules.man_word}."
    if better.crowns and not played.crowns:
        return f"It misses a way to crown a {rules.man_word}."
    return f"It leaves {{side}}’s {rules.piece_word}s worse placed."


def _exchange(rules: RuleSet, start: Position, paths: Sequence[str]) -> Exchange:
    """Counted to the end of the first run of captures that leaves a side ahead."""
    side, walked = start.turn, positions(rules, start, paths)
    # A line may stop where a capture is due. What that exchange comes to is not known.
    settled = [at for at, each in enumerate(walked) if at and not captures(rules, each)]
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
    return exchange
