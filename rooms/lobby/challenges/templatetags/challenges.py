"""The parts that challenges and rivalries add to other apps' pages."""

from collections.abc import Mapping
from typing import Any

from django import template

from games.players.blocks import blocked_with
from games.players.models import Player
from games.rules.rulesets import DEFAULT
from games.rules.sides import FIRST, SECOND, Side
from rooms.display import inbox
from rooms.display.partials import points_in_words
from rooms.display.snapshot import Snapshot
from rooms.lobby import online
from rooms.lobby.challenges import rivals
from rooms.lobby.challenges.models import KnownOnly
from rooms.notices import terms_of

register = template.Library()

RECENT_OPPONENTS = 6
GAMES_SHOWN = 5

register.filter("terms", terms_of)
register.filter("points", points_in_words)


@register.inclusion_tag("challenges/received.html", takes_context=True)
def challenges_received(context: template.Context) -> dict[str, Any]:
    player = context.get("visitor")
    rooms = inbox.received_by(player.pk).select_related("game", "host") if player else []
    return {"rooms": rooms, "csrf_token": context.get("csrf_token")}


@register.inclusion_tag("challenges/recent.html")
def recent_opponents(player: Player | None) -> dict[str, Any]:
    return {"opponents": rivals.recent_opponents(player, RECENT_OPPONENTS) if player else []}


@register.inclusion_tag("challenges/rivalry.html", takes_context=True)
def rivalry(context: template.Context, other: Player) -> dict[str, Any]:
    """The visitor's score and games against someone else. `?against=all` lists every game."""
    player = context.get("visitor")
    if not player or player.pk == other.pk:
        return {}
    seats = rivals.seats_against(player.pk, other.pk).select_related("game").order_by("-game_id")
    shows_all = context["request"].GET.get("against") == "all"
    return {
        "other": other,
        "score": rivals.score(player.pk, other.pk),
        "seats": seats if shows_all else seats[:GAMES_SHOWN],
    }


@register.inclusion_tag("challenges/again.html")
def challenge_again(players: Mapping[Side, Player], side: Side | None) -> dict[str, Any]:
    """For whoever sat on `side` in a finished game, a link to challenge the person opposite."""
    other = players.get(side.other) if side else None
    is_someone = side and other and other != players[side] and other.is_answerable
    return {"opponent": other if is_someone else None}


@register.simple_tag
def program_opposite(snapshot: Snapshot, side: Side | None) -> Player | None:
    other = snapshot.seats.get(side.other) if side else None
    return other if other and other.is_program and not other.is_banned else None


@register.filter
def is_online(bot: Player) -> bool:
    return online.bots().filter(pk=bot.pk).exists()


@register.inclusion_tag("programs/online.html", takes_context=True)
def bots_online(context: template.Context) -> dict[str, Any]:
    player, bots = context.get("visitor"), list(online.bots().order_by("pk"))
    avoided = blocked_with(player.pk) if player and bots else set()
    return {"bots": [bot for bot in bots if bot.pk not in avoided], "board": DEFAULT.board}


@register.simple_tag
def lifetime_score(snapshot: Snapshot) -> rivals.Score | None:
    """The first seat's against the second's, when two people sit there."""
    game, players = snapshot.live.game, snapshot.live.players
    if len(players) < 2 or game.one_device or game.bot_side:
        return None
    return snapshot.once("lifetime", lambda: rivals.score(players[FIRST], players[SECOND]))


@register.inclusion_tag("challenges/who_may.html", takes_context=True)
def who_may_challenge(context: template.Context) -> dict[str, Any]:
    player = context["visitor"]
    return {
        "visitor": player,
        "known_only": KnownOnly.objects.filter(player=player.pk).exists(),
        "csrf_token": context.get("csrf_token"),
    }
