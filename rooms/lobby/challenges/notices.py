from django.utils.translation import gettext_noop

from games.models import Game
from games.players.notices import NoticeKind
from rooms.lobby.challenges.terms import terms_of
from rooms.models import Room

_TERMS = ("variant", "clock", "rated", "ballot_number", "start_fen", "free_capture")


def tell(kind: NoticeKind, player_id: int, about: int, room: Room) -> None:
    terms = {name: getattr(room.game, name) for name in _TERMS}
    kind.send(player_id, about=about, link=room.get_absolute_url(), **terms)


def _kind(code: str, title: str) -> NoticeKind:
    return NoticeKind(code, title, "{terms}", look_up=lambda **of: {"terms": terms_of(Game(**of))})


CHALLENGED = _kind("challenged", gettext_noop("{name} challenges you"))
ACCEPTED = _kind("challenge-accepted", gettext_noop("{name} accepted your challenge"))
DECLINED = _kind("challenge-declined", gettext_noop("{name} declined your challenge"))
EXPIRED = _kind("challenge-expired", gettext_noop("Your challenge to {name} has expired"))
LEFT = NoticeKind("challenged-left", gettext_noop("Someone you challenged has left the site"))
