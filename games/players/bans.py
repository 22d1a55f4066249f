"""How a ban or a mute is told."""

from datetime import datetime

from games.lib.refusals import Forbidden
from games.players.models import FOR_GOOD


class Banned(Forbidden):
    def __init__(self, until: datetime) -> None:
        super().__init__("banned-for-good" if until >= FOR_GOOD else "banned-until", until=until)


class Muted(Forbidden):
    def __init__(self, until: datetime) -> None:
        super().__init__("muted-for-good" if until >= FOR_GOOD else "muted-until", until=until)


def how_long(until: datetime) -> str:
    """For the admin and its log. Players are told in whole sentences."""
    return "for good" if until >= FOR_GOOD else f"until {until.day} {until:%B %Y, %H:%M} UTC"
