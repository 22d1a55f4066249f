"""What every act of a moderator has: who did it and why, told to those affected and logged."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import Model

from games.lib.refusals import Invalid
from games.players.models import Player, User
from games.players.notices import NoticeKind
from rooms.moderation import notices


@dataclass(frozen=True)
class Ruling:
    by: User
    reason: str

    def __post_init__(self) -> None:
        if not self.reason.strip():
            raise Invalid("moderation-needs-reason", field="reason")

    def tell(self, people: Iterable[Player], kind: NoticeKind, **values: Any) -> None:
        for person in set(people):
            if person.is_guest or person.is_member:
                kind.send(person.pk, reason=self.reason, **values)
            elif person.owner_id:
                notices.ABOUT_A_BOT.send(
                    person.owner_id, about=person.pk, link="/account/bots/", reason=self.reason
                )

    def log(self, subject: Model, what: str) -> None:
        LogEntry.objects.log_actions(self.by.pk, [subject], CHANGE, f"{what}: {self.reason}")
