"""Who is opening a socket, and whether they may."""

from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.http.cookie import parse_cookie
from django.http.request import split_domain_port, validate_host

from games.board import render_board
from games.live import read
from games.players import limits
from games.players.addresses import client_address
from games.players.identity import player_of_session
from rooms.finding import find_room

Scope = dict[str, Any]


class Seated(NamedTuple):
    """A player's board, which is sent ahead of the panels so that they can move at once."""

    view: str
    version: int
    board: str


class Caller(NamedTuple):
    player_id: int | None
    address: str
    room_id: int
    game_id: int
    seat: Seated | None


def comes_from_our_page(scope: Scope) -> bool:
    """Browsers send cookies with any site's socket, so its origin must be this site."""
    origin, host = _header(scope, b"origin").lower(), _header(scope, b"host").lower()
    if origin and origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    try:
        same = urlsplit(origin).netloc == host
    except ValueError:
        return False
    return same and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)


def identify(scope: Scope) -> Caller:
    """Channels' own session middleware is not used: it would queue on Channels' one thread."""
    cookies = parse_cookie(_header(scope, b"cookie", "; "))
    player = player_of_session(cookies.get(settings.SESSION_COOKIE_NAME))
    player_id = player.pk if player else None
    peer = (scope.get("client") or [""])[0]
    address = client_address(peer, _header(scope, b"x-forwarded-for"))
    limits.SOCKETS.spend(address, player_id)
    room = find_room(scope["url_route"]["kwargs"].get("code") or "", address, player_id)
    return Caller(player_id, address, room.pk, room.game_id, _seat(room.game_id, player_id))


def _seat(game_id: int, player_id: int | None) -> Seated | None:
    live = read(game_id) if player_id else None
    if live and (side := live.seat_of(player_id)):
        return Seated(side.value, live.game.version, render_board(live, side.value))
    return None


def _header(scope: Scope, name: bytes, separator: str = ",") -> str:
    return separator.join(value.decode("latin1") for key, value in scope["headers"] if key == name)
