"""Everything that a moderator can do, and the links that lead to it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode

from games.learn.analysis.models import Study
from games.models import Game
from games.players.models import Player
from rooms.chat.models import Message
from rooms.events.models import Event
from rooms.models import Room
from rooms.moderation import interventions, reports, sanctions
from rooms.moderation.models import Report, Sanction


@dataclass(frozen=True)
class Act:
    label: str
    model: type[Model]
    run: Callable[..., object]
    """Takes a record and a `Ruling`, and `until` if it is `timed`. Its name is its permission's."""
    applies: Callable[[Any], bool]
    effect: str
    timed: bool = False
    as_named: bool = False
    """It judges the name that its page showed, so it is refused if that has changed."""

    @property
    def name(self) -> str:
        return self.run.__name__

    def is_allowed(self, request: HttpRequest) -> bool:
        return request.user.has_perm(f"moderation.{self.name}")

    def url(self, request: HttpRequest, keys: list[Any], report: Report | None = None) -> str:
        query: dict[str, Any] = {"id": keys, "next": request.get_full_path()}
        if report:
            query["report"] = report.pk
        return f"{reverse(f'admin:{self.name}')}?{urlencode(query, doseq=True)}"

    def link(self, request: HttpRequest, record: Model | None, report: Report | None = None) -> str:
        """Empty if this cannot be done to that record, or not by this user."""
        if record is None or not (self.applies(record) and self.is_allowed(request)):
            return ""
        url = self.url(request, [record.pk], report)
        return format_html('<a class="act" href="{}">{}</a>', url, self.label)


def _is_answerable(player: Player) -> bool:
    return player.is_answerable


_ALL = (
    Act(
        "Hide message",
        Message,
        interventions.hide_message,
        lambda message: not message.hidden,
        "It leaves every page at once. Its author is told why.",
    ),
    Act(
        "Hide study",
        Study,
        interventions.hide_study,
        lambda study: not study.hidden,
        "Only its owner can then see it, and they cannot change it. They are told why.",
    ),
    Act(
        "Restore study",
        Study,
        interventions.restore_study,
        lambda study: study.hidden,
        "Its link works again, and it returns to its owner's profile. They are told why.",
    ),
    Act(
        "Close room",
        Room,
        interventions.close_room,
        lambda room: not room.is_closed,
        "It closes for good, and a game that is not over is aborted. Everyone in it is told why.",
    ),
    Act(
        "Close event",
        Event,
        interventions.close_event,
        lambda event: event.ending != Event.Ending.MODERATOR,
        "It ends for good, with its chat, and leaves every profile. Games still going are aborted. "
        "Everyone in it is told why.",
    ),
    Act(
        "Reset names",
        Event,
        interventions.reset_event_names,
        lambda event: True,
        "It gets a plain title, and its players their own names back. The organiser is told why.",
    ),
    Act(
        "Abort game",
        Game,
        interventions.abort_game,
        lambda game: not game.is_over,
        "It ends and counts for nothing. The room stays open. Both players are told why.",
    ),
    Act(
        "Reset name",
        Player,
        sanctions.reset_name,
        _is_answerable,
        "They get a plain name, and cannot take this one again. They are told why.",
        as_named=True,
    ),
    Act(
        "Mute",
        Player,
        sanctions.mute_player,
        _is_answerable,
        "They can play, but cannot chat. They are told why.",
        timed=True,
    ),
    Act(
        "Ban",
        Player,
        sanctions.ban_player,
        _is_answerable,
        "They cannot play or chat, and forfeit their games in progress. So do any bots of theirs. "
        "They are told why.",
        timed=True,
    ),
    Act(
        "Undo",
        Sanction,
        sanctions.undo_sanction,
        lambda sanction: sanction.in_force,
        "It ends now, but any other sanction stays. The player is told why.",
    ),
    Act(
        "Dismiss",
        Report,
        reports.dismiss_report,
        lambda report: report.state == Report.State.OPEN,
        "It leaves the queue. The reason is only logged.",
    ),
)
ACTS = {act.name: act for act in _ALL}
