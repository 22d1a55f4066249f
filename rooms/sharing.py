"""A room's link, for sending, for scanning and for a chat app's preview."""

from typing import NamedTuple

import segno
from django.http import HttpRequest

from games.models import Status
from games.rules.sides import Side
from games.templatetags.links import site_url
from rooms.snapshot import Snapshot


class Sharing(NamedTuple):
    link: str
    qr_svg: str
    image: str


def sharing_of(request: HttpRequest, snapshot: Snapshot) -> Sharing:
    site = site_url(request)
    link = site + snapshot.room.get_absolute_url()
    # Choosing the best of the eight masks would cost more than the rest of the page.
    code = segno.make_qr(link, error="m", mask=2)
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return Sharing(link, svg, f"{site}/g/{snapshot.live.game.public_id}.png")


def title_of(snapshot: Snapshot) -> str:
    game, seats = snapshot.live.game, snapshot.seats
    if game.one_device:
        return "Two players on one device"
    if len(seats) == 2:
        return " vs ".join(seats[side].name for side in Side)
    host = snapshot.members.get(snapshot.room.host_id or 0)
    if host and game.status == Status.WAITING:
        return f"{host.player.name} invites you to play"
    return f"Room {snapshot.room.code}"
