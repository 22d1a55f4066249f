from django.utils.translation import gettext_noop

from games.players.notices import NoticeKind

WAITING = NoticeKind(
    "bot-waiting",
    gettext_noop("{name} is waiting"),
    gettext_noop(
        "You are playing a person from this position, so the engine cannot help with it. "
        "Finish that game first."
    ),
)
DRAW_DECLINED = NoticeKind(
    "bot-declined-draw",
    gettext_noop("{name} declines the draw"),
    gettext_noop("It would like to play on."),
)
