"""No engine help on a game that is being played against a person.

Whatever shows engine output asks `refuse_engine_help` first. docs/players/replay.md has its limits.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

from django.db.models import QuerySet

from games.lib.prepared import Blank, prepared
from games.lib.refusals import Conflict
from games.models import Game, Status
from games.rules.geometry import mask_of, squares_of
from games.rules.position import Position, starting_position
from games.rules.rulesets import RuleSet
from games.rules.steps import positions

PLIES_BACK = 2
OPENING_PLIES, PLIES_ON = 10, 6


class StillPlaying(Conflict):
    """Pages that can do without the engine catch it."""


def refuse_engine_help(player_id: int | None, rules: RuleSet, asked: Iterable[Position]) -> None:
    """Raise `StillPlaying` if any of the positions is at stake in one of the player's games.

    `asked` is not read unless the player has such a game.
    """
    if player_id is not None:
        _refuse(_against_people(player_id), _at_stake, rules, asked)


def refuse_review(player_id: int | None, game: Game) -> None:
    """The same, for every position of a finished game."""

    def lazily() -> Iterator[Position]:
        yield from positions(game.rules, game.start, game.path_list)

    if game.is_over:
        refuse_engine_help(player_id, game.rules, lazily())


def refuse_line(
    player_id: int | None, rules: RuleSet, start: Position, paths: Sequence[str]
) -> None:
    """The same, for the end of a line: to try moves out from a position is to ask about it.

    Games share their openings by chance, so one that the line has left well behind does not count.
    """
    if player_id is None or not (games := _against_people(player_id)):
        return
    line = positions(rules, start, paths)
    shared = OPENING_PLIES if start == starting_position(rules) else 0
    behind = max(0, len(paths) - PLIES_ON)
    _refuse(games, _at_stake, rules, line[min(shared, behind) :])
    _refuse(games, _telling, rules, line[-1:])


def _refuse(
    games: Iterable[Game],
    guarded_in: Callable[[Game], Iterable[Position]],
    rules: RuleSet,
    asked: Iterable[Position],
) -> None:
    guarded = {_shape(game.rules, position) for game in games for position in guarded_in(game)}
    if guarded and any(_shape(rules, position) in guarded for position in asked):
        raise StillPlaying("help-still-playing")


@prepared
def _against_people(player_id: Blank) -> QuerySet[Game]:
    # Every game in play has a deadline, whose index spares a walk through the player's history.
    return Game.objects.filter(
        seats__player=player_id,
        status=Status.PLAYING,
        deadline_at__isnull=False,
        bot_side="",
        one_device=False,
    )


def _at_stake(game: Game) -> Iterator[Position]:
    """The present position, the last few, and those a move away."""
    # Nearly every game shares the usual start and the positions just after it.
    shared = 0 if game.start_fen else 2
    if game.ply < shared:
        return
    so_far = positions(game.rules, game.start, game.path_list)
    yield from so_far[max(shared, game.ply - PLIES_BACK) :]
    state = game.current_state()
    yield from map(state.position.after, state.legal)


def _telling(game: Game) -> Iterator[Position]:
    """Those whose best lines could reach the present position, or show what is threatened in it."""
    if not (game.start_fen or game.ply):
        return
    so_far = positions(game.rules, game.start, game.path_list)
    yield from so_far[0 if game.start_fen else min(OPENING_PLIES, game.ply) :]
    yield so_far[-1]._replace(turn=so_far[-1].turn.other)


def _shape(rules: RuleSet, position: Position) -> tuple[int, ...]:
    """As the side to move sees it, so that swapped colours or a sister rule set are no disguise."""
    mover = position.turn
    masks = [position.pieces(mover), position.pieces(mover.other), position.kings]
    if mover is not rules.top_side:
        opposite = len(rules.geometry.squares) + 1
        masks = [mask_of(opposite - square for square in squares_of(mask)) for mask in masks]
    return len(rules.geometry.squares), rules.right_corner, *masks
