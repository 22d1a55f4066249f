"""New games, and who sits at them."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import asdict, dataclass, field, fields, replace
from typing import TypeVar

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

from games.lib.refusals import Conflict
from games.models import ClaimWait, Game, Move, Reason, Result, Seat, Status
from games.play import table
from games.play.live import FIRST_MOVE_WITHIN, LiveGame, read
from games.players.ids import new_public_id
from games.players.models import Player
from games.rules.ballots import Ballot, draw_ballot
from games.rules.clocks import TimeControl
from games.rules.fen import format_fen
from games.rules.movement import Jumps
from games.rules.position import Position, starting_position
from games.rules.rulesets import DEFAULT, RuleSet
from games.rules.sides import Side

Row = TypeVar("Row", Game, Move)


@dataclass(frozen=True)
class Conduct:
    """What a game's players may expect of each other. Each is the `Game` field of that name."""

    first_move_seconds: int = 0
    claim_wait: ClaimWait = ClaimWait.FRIEND
    phrases_only: bool = False
    listed: bool = False
    binding: bool = False

    @classmethod
    def of(cls, game: Game) -> "Conduct":
        return cls(**{term.name: getattr(game, term.name) for term in fields(cls)})


AMONG_FRIENDS = Conduct()
AMONG_STRANGERS = Conduct(
    FIRST_MOVE_WITHIN.seconds, ClaimWait.STRANGER, phrases_only=True, listed=True
)


@dataclass(frozen=True)
class Terms:
    rules: RuleSet = DEFAULT
    clock: TimeControl = field(default_factory=TimeControl)
    start: Position | None = None
    rated: bool = False
    strangers: bool = False
    """Paired by quick match, to which its players return."""
    conduct: Conduct | None = None
    """By default, what is usual among strangers or among friends."""
    ballot: Ballot | None = None
    """Its moves are played as the game is made. It needs the usual start."""


def create(terms: Terms, seats: dict[Side, Player], rematch_of: Game | None = None) -> LiveGame:
    """A new game, which starts as soon as both seats are filled.

    It is rated only between peers, from the usual start, with forced jumps.
    """
    rules, usual = terms.rules, starting_position(terms.rules)
    start = terms.start or usual
    is_usual = start == usual and rules.movement.jumps is Jumps.FORCED
    one_device = len(seats) == 2 and len(set(seats.values())) == 1
    bot_side = next((side.value for side, player in seats.items() if player.is_bot), "")
    conduct = terms.conduct or (AMONG_STRANGERS if terms.strangers else AMONG_FRIENDS)
    with transaction.atomic():
        game = Game.objects.create(
            variant=rules.key,
            free_capture=rules.free_capture,
            jumps=rules.movement.jumps,
            start_fen="" if start == usual else format_fen(rules, start),
            fen=format_fen(rules, start),
            ballot_number=terms.ballot.number if terms.ballot else 0,
            clock=str(terms.clock),
            first_ms=terms.clock.initial_ms,
            second_ms=terms.clock.initial_ms,
            rated=terms.rated and is_usual and are_peers(list(seats.values())),
            strangers=terms.strangers,
            one_device=one_device,
            bot_side=bot_side,
            has_program=any(player.is_program for player in seats.values()),
            rematch_of=rematch_of,
            **asdict(conduct),
        )
        Seat.objects.bulk_create(
            Seat(game=game, side=side, player=player) for side, player in seats.items()
        )
        live = read(game.pk)
        if terms.ballot:
            _play_ballot(live, terms.ballot)
        if outcome := live.state.outcome:
            table.finish(live, Result(outcome.winner or Result.DRAW), Reason(outcome.ending))
        _start_if_full(live)
        table.save(live)
    return live


def are_peers(players: Sequence[Player]) -> bool:
    """Whether their game can be rated: they are different people, or different members' bots."""
    behind = {player.owner_id or player.pk for player in players}
    if len(behind) < len(players) or any(player.is_bot for player in players):
        return False
    return len({player.is_program for player in players}) < 2


def create_many(terms: Terms, tables: Sequence[dict[Side, Player]]) -> list[Game]:
    """Games on the same terms, each between two people, in a fixed number of queries.

    The first is made as any game is, and the others are copies, which send no `game_changed`.
    """
    with transaction.atomic():
        first = create(terms, tables[0]).game
        others = Game.objects.bulk_create(
            _copy_of(first, public_id=new_public_id()) for _ in tables[1:]
        )
        Seat.objects.bulk_create(
            Seat(game=game, side=side, player=player)
            for game, seats in zip(others, tables[1:], strict=True)
            for side, player in seats.items()
        )
        ballot = list(first.moves.all())
        Move.objects.bulk_create(_copy_of(move, game=game) for game in others for move in ballot)
    return [first, *others]


def rematch(game: Game) -> LiveGame:
    """The next game on the same terms, with the sides swapped. A ballot serves for two games."""
    ballot = game.ballot
    if ballot and game.rematch_of and game.rematch_of.ballot == ballot:
        ballot = draw_ballot(used=[ballot.number])
    terms = Terms(
        game.rules, game.time_control, game.start, game.rated, game.strangers, Conduct.of(game)
    )
    seats = {Side(seat.side).other: seat.player for seat in game.seats.select_related("player")}
    return create(replace(terms, ballot=ballot), seats, rematch_of=game)


def sit(game_id: int, player: Player) -> Side | None:
    """Give a player the free seat, or the one they have. None means that there is none for them."""
    with table.holding(game_id, player.pk) as live:
        _read_seats_again(live)
        if side := live.side_of(player.pk):
            return side
        free = [side for side in Side if side not in live.players]
        if not free or live.game.result == Result.ABORTED:
            return None
        Seat.objects.create(game=live.game, side=free[0], player=player)
        live.players[free[0]] = player.pk
        seated = list(Player.objects.filter(pk__in=live.players.values()))
        live.game.rated = live.game.rated and are_peers(seated)
        live.game.has_program = any(each.is_program for each in seated)
        _start_if_full(live)
        table.save(live)
    return free[0]


def stand(game_id: int, player_id: int) -> LiveGame:
    """Free a seat before the first move. The game waits for someone else."""
    with table.holding(game_id) as live:
        _read_seats_again(live)
        game, side = live.game, live.side_of(player_id)
        if side is None:
            raise Conflict("stand-no-seat")
        if game.is_over or game.own_plies or game.under_way or game.one_device or game.bot_side:
            raise Conflict("stand-too-late")
        Seat.objects.filter(game=game, side=side).delete()
        del live.players[side]
        game.status, game.started_at = Status.WAITING, None
        game.draw_offer = ""
        table.save(live)
    return live


def hand_over(game_id: int, from_id: int, to_id: int) -> LiveGame:
    """Give one player's seat to another. If that one has the other seat, it is no longer rated."""
    with table.holding(game_id) as live:
        game = live.game
        if to_id in live.players.values():
            game.one_device, game.rated = True, False
            game.draw_offer = game.takeback_offer = ""
        Seat.objects.filter(game=game, player_id=from_id).update(player_id=to_id)
        _read_seats_again(live)
        table.save(live)
    return live


def _copy_of(row: Row, **changes: object) -> Row:
    twin = copy(row)
    for name, value in {"pk": None, **changes}.items():
        setattr(twin, name, value)
    return twin


def _play_ballot(live: LiveGame, ballot: Ballot) -> None:
    game, clock = live.game, live.game.time_control
    for path in ballot.moves:
        game.ply += 1
        Move.objects.create(
            game=game,
            ply=game.ply,
            side=live.to_move,
            path=path,
            turn=game.turn,
            time_left_ms=clock.initial_ms if clock.timed else None,
            played_at=live.now,
        )
        table.begin_turn(live, live.state.after(live.state.find(path)))
    game.paths = " ".join(ballot.moves)


def _read_seats_again(live: LiveGame) -> None:
    # The query that waited for the lock saw the seats as they were before it waited.
    seats = Seat.objects.filter(game=live.game).values_list("side", "player_id")
    live.players = {Side(side): player_id for side, player_id in seats}


def names_in_events(games: Iterable[Game]) -> dict[int, dict[Side, str]]:
    """By game, for those of an event, which may know its players by other names."""
    binding = [game.pk for game in games if game.binding]
    return import_string(settings.NAMES_IN_EVENTS)(binding) if binding else {}


def _start_if_full(live: LiveGame) -> None:
    if live.game.status == Status.WAITING and len(live.players) == 2:
        live.game.status = Status.PLAYING
        live.game.started_at = live.game.turn_started_at = live.now
