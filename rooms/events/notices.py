from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext_noop

from games.players.notices import NoticeKind


def _placed(event: str, place: int) -> dict[str, object]:
    return {"event": event, "place": ordinal(place)}


PLACED = NoticeKind(
    "event-placed",
    gettext_noop("{event} is over"),
    gettext_noop("You finished {place}."),
    look_up=_placed,
)
NO_WINNER = NoticeKind(
    "event-no-winner", gettext_noop("{event} is over"), gettext_noop("It has no winner.")
)
REMOVED = NoticeKind("event-removed", gettext_noop("The organiser removed you"), "{event}")
CORRECTED = NoticeKind(
    "event-corrected",
    gettext_noop("The organiser corrected your result"),
    gettext_noop("{event}, round {round}."),
)
