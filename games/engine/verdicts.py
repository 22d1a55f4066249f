"""From scores to judgements: each move's verdict, a side's accuracy, and a game's turning points.

Scores are in hundredths of a man. They are compared as chances, so that dropping a man counts for
much in a level game and for little in one that is already decided. This module needs no numba.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum

from games.rules.sides import Side

SCALE = 60
"""Makes one man ahead a chance of about five in six."""
AS_GOOD = 0.04
"""A move that gives up less than this is as good as the best."""
MAX_TURNING_POINTS = 5
HOLDS = -40
"""A side that stops playing with a better score than this had not lost on the board."""
SLIDE = 0.09
"""On the way to a loss, a move that adds this much `risk` is at least an inaccuracy."""

_BRINK = -70
_BRINK_SCALE = 25


class Verdict(StrEnum):
    FORCED = "forced"
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


ERRORS = {Verdict.BLUNDER: 0.25, Verdict.MISTAKE: 0.16, Verdict.INACCURACY: 0.09}
"""The least chance that each kind of error gives up, gravest first."""
GRAVE = (Verdict.MISTAKE, Verdict.BLUNDER)


class Standing(IntEnum):
    LOSING = -2
    WORSE = -1
    LEVEL = 0
    BETTER = 1
    WINNING = 2


def chance(score: int) -> float:
    """The share of the point that a score promises, from 0 to 1."""
    return (1 + math.tanh(score / (2 * SCALE))) / 2


def risk(score: int) -> float:
    """How likely it is that a position is lost with best play, from 0 to 1."""
    return (1 - math.tanh((score - _BRINK) / (2 * _BRINK_SCALE))) / 2


def standing(score: int) -> Standing:
    edge = abs(chance(score) - 0.5)
    steps = (edge >= 0.12) + (edge >= 0.27)
    return Standing(steps if score > 0 else -steps)


@dataclass(frozen=True, slots=True)
class Judgement:
    ply: int
    """1 for a game's first move."""
    side: Side
    best: int
    """The mover's score after the best move."""
    played: int
    """The mover's score after the move that was played."""
    forced: bool = False
    slides: bool = False
    """Whether it is a `SLIDE` from which the mover never came back."""
    costly: bool = False
    """Whether it loses the game or a piece. If it is an error at all, it is then a grave one."""

    @property
    def added_risk(self) -> float:
        return 0 if self.forced else max(0, risk(self.played) - risk(self.best))

    @property
    def loss(self) -> float:
        return 0 if self.forced else max(0, chance(self.best) - chance(self.played))

    @property
    def verdict(self) -> Verdict:
        if self.forced:
            return Verdict.FORCED
        if self.played >= self.best:
            return Verdict.BEST
        mildest = Verdict.INACCURACY if self.slides else Verdict.GOOD
        verdict = next((error for error, least in ERRORS.items() if self.loss >= least), mildest)
        if verdict is Verdict.INACCURACY and (self.costly or self.turns_the_game):
            return Verdict.MISTAKE
        return verdict

    @property
    def turns_the_game(self) -> bool:
        """Whether it lets a win go, or leaves the other side winning where it was not."""
        was, now = standing(self.best), standing(self.played)
        return was > now and (was is Standing.WINNING or now is Standing.LOSING)

    @property
    def is_error(self) -> bool:
        return self.verdict in ERRORS


def accuracy(judgements: Sequence[Judgement], side: Side) -> int | None:
    """From 0 to 100; None for a side that never had a choice.

    Losses are squared, so that many easy moves do not hide the one that lost the game.
    """
    losses = [each.loss for each in judgements if each.side is side and not each.forced]
    if not losses:
        return None
    return round(100 * math.exp(-4 * math.sqrt(sum(loss**2 for loss in losses) / len(losses))))


def held(judgements: Sequence[Judgement], side: Side) -> bool:
    """Whether a side could have played on from the last position."""
    last = judgements[-1]
    return (last.played if last.side is side else -last.played) > HOLDS


def losing_move(judgements: Sequence[Judgement], loser: Side) -> Judgement | None:
    """The error that added most risk since the loser last stood level or was let off."""
    if not judgements or held(judgements, loser):
        return None
    errors, later_best = [], None
    for each in reversed([each for each in judgements if each.side is loser]):
        let_off = later_best is not None and risk(each.played) - risk(later_best) > 0.5
        if let_off or standing(each.played) >= Standing.LEVEL:
            break
        if each.is_error and each.added_risk >= SLIDE:
            errors.append(each)
        later_best = each.best
    return max(errors, key=lambda each: each.added_risk, default=None)


def turning_points(judgements: Sequence[Judgement], loser: Side | None = None) -> list[Judgement]:
    """The gravest mistakes and blunders in the order of play, always with the losing move."""
    decisive = losing_move(judgements, loser) if loser else None
    grave = [each for each in judgements if each.verdict in GRAVE or each is decisive]
    grave.sort(key=lambda each: (each is not decisive, -each.loss))
    return sorted(grave[:MAX_TURNING_POINTS], key=lambda each: each.ply)
