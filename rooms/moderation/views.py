"""Reporting someone. The moderators' own pages are in `admin`."""

from django.http import HttpRequest

from games.players import limits
from games.players.models import Player
from rooms.actions import room_action
from rooms.chat.messages import clean_text
from rooms.chat.people import read_reason, read_target
from rooms.models import Room
from rooms.moderation import reports
from rooms.snapshot import Snapshot


@room_action
def report(request: HttpRequest, room: Room, player: Player) -> None:
    snapshot = Snapshot.of(room.pk)
    target = read_target(snapshot, snapshot.admit(player.pk), request.POST)
    reason = read_reason(request.POST, required=True)
    details = clean_text(request.POST.get("details", ""), "A report's note", "details")
    limits.REPORTS.spend(request, player.pk)
    reports.report(snapshot.room, player, target, reason, details)
