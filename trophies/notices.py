from django.utils.translation import gettext_noop

from games.players.notices import NoticeKind
from trophies.catalogue import CATALOGUE
from trophies.models import Award


def _earned(trophy: str) -> dict[str, object]:
    won = CATALOGUE[trophy]
    return {"trophy": won.name, "tier": won.tier.title(), "points": won.points, "needs": won.needs}


def _lost(trophy: str, reason: str = "") -> dict[str, str]:
    return {"trophy": str(Award(code=trophy)), "reason": reason}


EARNED = NoticeKind(
    "trophy-earned",
    "{trophy}",
    gettext_noop("{tier} trophy, {points} points. {needs}"),
    look_up=_earned,
)
LEVEL_REACHED = NoticeKind(
    "level-reached",
    gettext_noop("You reached level {level}"),
    gettext_noop("{points} trophy points so far."),
)
REVOKED = NoticeKind(
    "trophy-revoked",
    gettext_noop("A moderator revoked your trophy “{trophy}”"),
    "{reason}",
    style="warning",
    look_up=_lost,
)
TAKEN_BACK = NoticeKind(
    "trophy-taken-back",
    gettext_noop("You no longer hold “{trophy}”"),
    gettext_noop("It rested on a result that an organiser has corrected. You can earn it again."),
    look_up=_lost,
)
