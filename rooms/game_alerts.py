"""The alerts that a game raises: a friend has joined, your turn, little time left, the end."""

from collections.abc import Iterable
from datetime import timedelta

from games.alerts.outbox import alert, withdraw
from games.board.words import headline, why_it_ended
from games.live import LiveGame, read
from games.models import Game, Seat
from games.rules.sides import Side
from rooms.models import Room

TIME_TO_ANSWER = timedelta(seconds=10)
"""On a live clock, so that quick moves never trouble the worker or the player's pages."""
SHORTEST_WARNED_TURN = timedelta(days=1)
EARLIEST_WARNING = timedelta(days=1)
"""Before the deadline. A turn of under four days is warned in its last quarter."""


def tell(live: LiveGame) -> None:
    """Called as a game is written. Whoever made the change needs no telling."""
    game = live.game
    if not (live.takes_alerts and live.now in (game.turn_started_at, game.finished_at)):
        return
    if not _is_waited_for(game) or not (link := _link(game)):
        return
    withdraw(live.players.values(), link, put_off_too=True)
    names = _names(game)
    for side, player_id in live.players.items():
        if player_id == live.actor_id or game.one_device:
            continue
        opponent = names[side.other]
        if game.is_over:
            title = f"{headline(game, side)}: your game with {opponent}"
            alert(player_id, title, why_it_ended(game), link=link)
        elif game.started_at == live.now and not game.rematch_of_id:
            body = "It is your turn." if side is live.to_move else "They move first."
            alert(player_id, f"{opponent} has joined", body, link=link)
        elif side is live.to_move:
            at = live.now + TIME_TO_ANSWER if live.clock_running and not game.is_slow else None
            alert(player_id, f"Your turn against {opponent}", game.rules.name, link=link, at=at)
    _warn(live, link, names)


def seat_freed(room: Room, player_id: int) -> None:
    """The game waits again, so it is nobody's turn."""
    seated = room.game.seats.values_list("player_id", flat=True)
    withdraw([player_id, *seated], room.get_absolute_url(), put_off_too=True)


def warn_of_turns(games: Iterable[Game]) -> None:
    """For turns that began before their game had a room, or a player who takes alerts."""
    long_turns = [game for game in games if game.can_wait_days]
    seats = Seat.objects.filter(game__in=long_turns, player__subscriptions__isnull=False)
    for game_id in seats.values_list("game_id", flat=True).distinct():
        live = read(game_id)
        if link := _link(live.game):
            _warn(live, link, _names(live.game))


def _warn(live: LiveGame, link: str, names: dict[Side, str]) -> None:
    """It names no time, since an outage moves the deadline and a push may be held up."""
    if not (deadline := live.deadline()):
        return
    game = live.game
    turn = deadline[0] - game.turn_started_at
    if game.can_wait_days and game.claim_seconds:
        turn = min(turn, timedelta(seconds=game.claim_seconds))
    at = game.turn_started_at + turn - min(turn / 4, EARLIEST_WARNING)
    if turn >= SHORTEST_WARNED_TURN and at > live.now:
        title = f"Little time left against {names[live.to_move.other]}"
        player_id, body = live.players[live.to_move], "Move soon, or the game may end."
        alert(player_id, title, body, link=link, at=at, downtime_ms=game.downtime_ms)


def _is_waited_for(game: Game) -> bool:
    """Nobody waits for a bot or for their own move, unless the game runs over days."""
    return game.started_at is not None and (game.is_slow or not (game.one_device or game.bot_side))


def _link(game: Game) -> str:
    room = Room.objects.filter(games=game).only("code").first()
    return room.get_absolute_url() if room else ""


def _names(game: Game) -> dict[Side, str]:
    seats = Seat.objects.filter(game=game).values_list("side", "player__name")
    return {Side(side): name for side, name in seats}
