"""Making a report, and taking it off the queue."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.learn.analysis import studies
from games.learn.analysis.documents import words_of
from games.learn.analysis.models import Study
from games.lib.refusals import Conflict, Forbidden
from games.players.models import Player
from rooms.chat.models import Message
from rooms.chat.people import Target
from rooms.models import Room
from rooms.moderation import notices
from rooms.moderation.models import Report
from rooms.moderation.rulings import Ruling
from rooms.play import locks

LINES_KEPT = 20
NAMELESS = "A nameless spectator"


def report(
    room: Room, reporter: Player | None, target: Target, reason: str, details: str = ""
) -> Report:
    """Only an exact repeat of a waiting report adds nothing to the queue.

    New evidence makes a new report: added to the old, it could be dismissed unread.
    """
    accused, message = target
    with locks.holding(room.pk):
        complaint = {
            "room": room,
            "game_id": room.game_id,
            "reporter": reporter,
            "accused": accused,
            "accused_name": accused.name,
            "message": message,
            "quote": message.typed if message else "",
            "reason": reason,
            "details": details,
            "transcript": _transcript(room, target),
            "state": Report.State.OPEN,
        }
        return _file(complaint)


def report_study(public_id: str, reporter: Player | None, reason: str, details: str = "") -> Report:
    """Its title is the quote and its other words the transcript, so editing it hides nothing."""
    with transaction.atomic():
        Study.objects.select_for_update(no_key=True).filter(public_id=public_id).only("pk").first()
        study = studies.find(public_id, reporter)
        if study.owner == reporter:
            raise Forbidden("report-own-study")
        complaint = {
            "study": study,
            "reporter": reporter,
            "accused": study.owner,
            "accused_name": study.owner.name,
            "quote": study.title,
            "reason": reason,
            "details": details,
            "transcript": words_of(study.rules, study.document),
            "state": Report.State.OPEN,
        }
        return _file(complaint)


def dismiss_report(report: Report, ruling: Ruling) -> None:
    with transaction.atomic():
        if not _handle(report, ruling, Report.State.DISMISSED):
            raise Conflict("report-handled")
        ruling.log(report, "Dismissed the report")


def mark_acted_on(report: Report, ruling: Ruling) -> None:
    """Take a report off the queue, with any others of the same message, and thank their makers."""
    same = Report.objects.filter(message=report.message_id) if report.message_id else [report]
    with transaction.atomic():
        for each in clear(same, ruling):
            ruling.log(each, "Acted on the report")


def clear(reports: Iterable[Report], ruling: Ruling) -> list[Report]:
    """Mark those that still wait as acted on, thank their makers, and give them."""
    in_order = sorted(reports, key=lambda each: each.pk)
    cleared = [each for each in in_order if _handle(each, ruling, Report.State.ACTED)]
    # What was done, and why, is between the moderator and the accused.
    for maker in {each.reporter for each in cleared if each.reporter}:
        if maker.kind != Player.Kind.FORMER:
            notices.REPORT_ACTED_ON.send(maker.pk)
    return cleared


def _file(complaint: dict[str, Any]) -> Report:
    reporter = complaint["reporter"]
    return Report.objects.filter(**complaint).first() or Report.objects.create(
        **complaint, reporter_name=reporter.name if reporter else NAMELESS
    )


def _handle(report: Report, ruling: Ruling, state: Report.State) -> bool:
    waiting = Report.objects.filter(pk=report.pk, state=Report.State.OPEN)
    return bool(waiting.update(state=state, handled_by=ruling.by, handled_at=timezone.now()))


def _transcript(room: Room, target: Target) -> list[dict[str, Any]]:
    """The latest lines, the accused's own latest, and those that led up to a reported one."""
    latest = room.messages.select_related("author").order_by("-pk")
    kept = {*latest[:LINES_KEPT], *latest.filter(author=target.player)[:LINES_KEPT]}
    if target.message:
        kept |= set(latest.filter(pk__lte=target.message.pk)[:LINES_KEPT])
    return [_line(message, target) for message in sorted(kept, key=lambda each: each.pk)]


def _line(message: Message, target: Target) -> dict[str, Any]:
    return {
        "at": f"{message.created_at:%Y-%m-%d %H:%M}",
        "name": message.author.name,
        "typed": message.typed,
        "by_accused": message.author_id == target.player.pk,
        "reported": message == target.message,
    }
