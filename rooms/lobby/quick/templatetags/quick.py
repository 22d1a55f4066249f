from typing import Any

from django import template

from games.rules.sides import Side
from rooms.display.snapshot import Snapshot
from rooms.lobby.quick import elsewhere, offers, queue

register = template.Library()


@register.inclusion_tag("quick/offer.html")
def person_offer(snapshot: Snapshot, side: Side | None) -> dict[str, Any]:
    """For whoever plays the bot that filled in: a person's offer, game or open seat."""
    game = snapshot.live.game
    if not (side and game.strangers and game.bot_side):
        return {}
    player_id = snapshot.seats[side].pk
    return {
        "game": game,
        "ticket": offers.standing_in(snapshot.room, player_id),
        "next_room": game.is_over and queue.room_where_someone_waits.first(player_id),
        "seat": elsewhere.in_bots_rooms([player_id]).get(snapshot.room.pk),
    }
