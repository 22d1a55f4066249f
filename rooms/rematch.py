"""Rematches. The offer is stored on the room, so it survives a reload."""

from games import play
from games.models import Game, Status
from games.players import limits
from games.players.identity import require_not_banned
from games.players.models import Player
from games.players.refusals import Conflict, Forbidden
from rooms import locking
from rooms.models import Room


def offer_or_accept(room_id: int, player: Player) -> None:
    """Two offers make a new game. A bot, or a player who holds both seats, agrees at once."""
    with locking.holding(room_id) as room:
        game = room.game
        opponents = _opponents(room, player)
        if _is_fresh_rematch(game):
            return
        if not game.is_over:
            raise Conflict("Finish this game first.")
        if game.started_at is None:
            raise Conflict("This game was never played, so there is nothing to replay.")
        if any(other.is_banned or other.kind == Player.Kind.FORMER for other in opponents):
            raise Conflict("Your opponent cannot play another game.")
        # An offer counts too, or withdrawing and repeating it would be a way to pester.
        limits.REMATCHES.spend("", player.pk)
        if all(other.is_bot or other.pk == room.rematch_offered_by_id for other in opponents):
            room.game, room.rematch_offered_by = play.rematch(game).game, None
            room.games.add(room.game)
        else:
            room.rematch_offered_by = player
        locking.save(room)


def decline(room_id: int, player: Player) -> None:
    """Turn the opponent's offer down, or withdraw one's own."""
    with locking.holding(room_id) as room:
        _opponents(room, player)
        if room.rematch_offered_by_id is None:
            raise Conflict("There is no rematch offer to decline.")
        room.rematch_offered_by = None
        locking.save(room)


def _opponents(room: Room, player: Player) -> list[Player]:
    seated = [seat.player for seat in room.game.seats.select_related("player")]
    if player not in seated:
        raise Forbidden("You have no seat in this game.")
    # As read under the room's lock, which a ban also takes.
    require_not_banned(seated[seated.index(player)])
    locking.require_open(room)
    return [other for other in seated if other != player]


def _is_fresh_rematch(game: Game) -> bool:
    """A second tap on the button finds the rematch already made."""
    return game.rematch_of_id is not None and game.status == Status.PLAYING and game.ply == 0
