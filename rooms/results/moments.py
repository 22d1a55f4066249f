"""The one moment of a reviewed game that its result shows, and the lesson that goes with it."""

from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.bots.strength import level_for
from games.engine.levels import LEVELS, Level
from games.engine.verdicts import GRAVE
from games.learn.lessons.courses import Lesson, course_for
from games.models import Game, Result
from games.records.record import Record
from games.records.reviews.report import Note, Report
from games.records.reviews.words import Cause, exchanges, find_cause
from games.rules.geometry import mask_of
from games.rules.position import Position
from games.rules.rulesets import RuleSet
from games.rules.sides import Side
from games.rules.steps import positions, walk

FEWEST_PLIES = 6
"""A shorter game has no story to tell."""


class Kind(StrEnum):
    DECIDED = "decided"
    """The move that lost the game."""
    COSTLIEST = "costliest"
    """No one move lost it, but this one gave up most."""
    HELD = "held"
    """It was lost off the board, in a position that could have been played on."""
    NONE = "none"


@dataclass(frozen=True)
class Moment:
    kind: Kind
    is_own: bool = False
    """Whether it is the viewer who went wrong."""
    name: str = ""
    """Of whoever went wrong."""
    note: Note | None = None
    before: Position | None = None
    path: str = ""
    why: str = ""
    lesson: Lesson | None = None
    bot: Level | None = None
    """To play on against."""


_WHY = {
    Cause.LOSES_PIECES: gettext_noop("That move gave away more than it won."),
    Cause.MISSES_PIECES: gettext_noop("That move missed a chance to win pieces."),
    Cause.LETS_CROWN: gettext_noop("That move let the other side make a king."),
    Cause.MISSES_CROWN: gettext_noop("That move missed a chance to make a king."),
    Cause.PLACEMENT: gettext_noop("That move left a weaker position."),
}
"""In short, and without colours. The review tells the rest."""


def has_summary(game: Game) -> bool:
    return game.is_over and game.result != Result.ABORTED and game.own_plies >= FEWEST_PLIES


def moment_of(record: Record, report: Report, side: Side) -> Moment:
    """For whoever sat on `side`. On one device, both sides' moves are their own."""
    game = record.game
    own = set(Side) if game.one_device else {side}
    loser = game.winner.other if game.winner else None

    def name(of: Side) -> str:
        return game.rules.colour(of) if game.one_device else record.name(of)

    if loser and report.early_end:
        bot = _bot_to_play_on(record, side) if loser in own and not game.one_device else None
        return Moment(Kind.HELD, loser in own, name(loser), bot=bot)
    at_fault = {loser} if loser else own
    errors = [
        note
        for note in report.notes
        if note.better and note.judgement.verdict in GRAVE and note.judgement.side in at_fault
    ]
    if not errors:
        return Moment(Kind.NONE)
    note = max(errors, key=lambda each: (each.judgement == report.decisive, each.judgement.loss))
    ply, mover = note.judgement.ply, note.judgement.side
    *earlier, path = game.path_list[:ply]
    before = positions(game.rules, game.start, earlier)[-1]
    kind = Kind.DECIDED if note.judgement == report.decisive else Kind.COSTLIEST
    lesson = lesson_for(game.rules, before, path, note) if mover in own else None
    cause = find_cause(*exchanges(game.rules, before, path, note.finding))
    return Moment(kind, mover in own, name(mover), note, before, path, _(_WHY[cause]), lesson)


def lesson_for(rules: RuleSet, before: Position, path: str, error: Note) -> Lesson | None:
    """The one that teaches what the move overlooked, if the rule set's course has it."""
    course = course_for(rules)
    taught = {lesson.slug: lesson for lesson in course.lessons} if course else {}
    return next((taught[s] for s in _topics(rules, before, path, error) if s in taught), None)


def _topics(rules: RuleSet, before: Position, path: str, error: Note) -> list[str]:
    played, better = exchanges(rules, before, path, error.finding)
    cause = find_cause(played, better)
    if cause is Cause.LOSES_PIECES:
        shot = ["two-for-one"] if played.won else []
        return shot + _capture_topics(rules, before, [path, *error.finding["reply"][:1]])
    if cause is Cause.MISSES_PIECES:
        shot = ["two-for-one"] if better.lost else []
        return shot + _capture_topics(rules, before, error.finding["line"][:1])
    return {Cause.LETS_CROWN: ["back-row"], Cause.MISSES_CROWN: ["crowning"]}.get(cause, [])


def _capture_topics(rules: RuleSet, start: Position, paths: list[str]) -> list[str]:
    """What there is to learn from the last of these moves, if it is a capture."""
    move, after = list(walk(rules, start, paths))[-1]
    if not move.captured:
        return []
    topics = ["chains", "jumping"] if len(move.captured) > 1 else ["jumping"]
    if after.is_king(move.end) and not move.crowns:
        return ["flying-kings", *topics]
    if mask_of(move.path[1:-1]) & rules.crowning_row(after.turn.other):
        return ["far-row", "backward-captures", *topics]
    rows = [rules.geometry.cells[square][0] for square in move.path]
    if after.turn is rules.top_side:
        rows.reverse()
    return topics if rows == sorted(rows) else ["backward-captures", *topics]


def _bot_to_play_on(record: Record, side: Side) -> Level:
    opponent = record.players[side.other]
    if opponent.bot_level:
        return LEVELS[opponent.bot_level]
    return level_for(record.players[side], record.game.rules.board)
