from datetime import datetime

from django.utils.translation import gettext_noop

from games.players.bans import how_long
from games.players.notices import NoticeKind


def _warning(code: str, title: str, body: str = "{reason}") -> NoticeKind:
    return NoticeKind(code, title, body, style="warning", look_up=_with_how_long)


def _with_how_long(until: str | None = None, **values: str) -> dict[str, str]:
    return values | {"how_long": how_long(datetime.fromisoformat(until))} if until else values


ROOM_CLOSED = _warning("room-closed", gettext_noop("A moderator closed room {room}"))
EVENT_CLOSED = _warning("event-closed", gettext_noop("A moderator closed event {event}"))
EVENT_NAMES_RESET = _warning(
    "event-names-reset", gettext_noop("A moderator reset the names in {event}")
)
GAME_ABORTED = _warning("game-aborted", gettext_noop("A moderator aborted your game"))
MESSAGE_HIDDEN = _warning("message-hidden", gettext_noop("A moderator hid your message"))
STUDY_HIDDEN = _warning("study-hidden", gettext_noop("A moderator hid one of your studies"))
STUDY_RESTORED = _warning("study-restored", gettext_noop("A moderator restored your study"))
MUTED = _warning("muted", gettext_noop("A moderator has muted you {how_long}"))
BANNED = _warning("banned", gettext_noop("A moderator has banned you {how_long}"))
NAME_RESET = _warning("name-reset", gettext_noop("A moderator changed your name to {new_name}"))
NAME_FREED = _warning("name-freed", gettext_noop("You may call yourself {old_name} again"))
MUTE_LIFTED = _warning("mute-lifted", gettext_noop("A moderator lifted your mute"))
BAN_LIFTED = _warning("ban-lifted", gettext_noop("A moderator lifted your ban"))
MUTE_SHORTENED = _warning(
    "mute-shortened", gettext_noop("A moderator lifted one mute; another holds {how_long}")
)
BAN_SHORTENED = _warning(
    "ban-shortened", gettext_noop("A moderator lifted one ban; another holds {how_long}")
)
REPORT_ACTED_ON = _warning(
    "report-acted-on",
    gettext_noop("A moderator acted on your report"),
    gettext_noop("Thank you for telling us."),
)
_OPPONENT_REMOVED = gettext_noop("A moderator removed your opponent")
WON_BY_BAN = _warning("won-by-ban", _OPPONENT_REMOVED, gettext_noop("The win is yours."))
CALLED_OFF_BY_BAN = _warning(
    "called-off-by-ban", _OPPONENT_REMOVED, gettext_noop("The game does not count.")
)
