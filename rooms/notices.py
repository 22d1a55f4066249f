from django.utils.translation import gettext_noop

from games.board.words import headline, why_it_ended
from games.models import Game
from games.players.notices import NoticeKind
from games.rules.clocks import parse_clock


def _outcome(side: str, **ending: str) -> dict[str, str]:
    game = Game(**ending)
    return {"headline": headline(game, side), "why": why_it_ended(game)}


def _clock(clock: str) -> dict[str, str]:
    return {"clock": parse_clock(clock).label}


REMOVED = NoticeKind(
    "room-removed", gettext_noop("The host removed you from room {room}"), style="warning"
)
GAME_ENDED = NoticeKind(
    "game-ended",
    gettext_noop("Your game with {name} has ended"),
    "{headline}. {why}",
    look_up=_outcome,
)
REMATCH_OFFERED = NoticeKind(
    "rematch-offered", gettext_noop("{name} offered a rematch"), "{clock}", look_up=_clock
)
