"""Whom a mute, a block or a report is about."""

from collections.abc import Mapping
from typing import NamedTuple

from games.lib.forms import whole_number
from games.lib.refusals import Invalid
from games.players.models import Player
from rooms.chat.log import hears_spectators
from rooms.chat.models import Message
from rooms.display.snapshot import Snapshot, Viewer


class Target(NamedTuple):
    player: Player
    message: Message | None = None


def people_in(snapshot: Snapshot, viewer: Viewer) -> list[Player]:
    """Everyone else who has joined: the players first."""
    people = [*snapshot.seats.values(), *(member.player for member in snapshot.members.values())]
    return [each for each in dict.fromkeys(people) if _is_someone_else(each, viewer)]


def read_target(snapshot: Snapshot, viewer: Viewer, fields: Mapping[str, object]) -> Target:
    """From a `message` by its number, or else from a `player` by their public id."""
    if number := str(fields.get("message", "")):
        message = _readable_message(snapshot, viewer, number)
        if not _is_someone_else(message.author, viewer):
            raise Invalid("chat-own-message")
        return Target(message.author, message)
    for person in people_in(snapshot, viewer):
        if person.public_id == fields.get("player"):
            return Target(person)
    raise Invalid("chat-no-such-person")


def _readable_message(snapshot: Snapshot, viewer: Viewer, number: str) -> Message:
    messages = snapshot.room.messages.select_related("author")
    if not hears_spectators(snapshot, viewer):
        messages = messages.filter(author__in=snapshot.live.players.values())
    if message := messages.filter(pk=whole_number(number) or 0).first():
        return message
    raise Invalid("chat-no-such-message")


def _is_someone_else(person: Player, viewer: Viewer) -> bool:
    return person.pk != viewer.player_id and person.is_answerable
