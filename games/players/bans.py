"""How a ban or a mute is told."""

from datetime import datetime

from games.lib.refusals import Forbidden
from games.players.models import FOR_GOOD


class Banned(Forbidden):
    def __init__(self, until: datetime) -> None:
        super().__init__("banned-for-good" if until >= FOR_GOOD else "banned-until", until=until)


def how_long(until: datetime) -> str:
    return "for good" if until >= FOR_GOOD else f"until {until.day} {until:%B %Y, %H:%M} UTC"
