"""The picture for a link to any page that has none of its own."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.board.picture import board_png
from games.rules.fen import parse_fen
from games.rules.rulesets import AMERICAN
from rooms.pages.views import DAY

POSITION = "B:W17,18,21,22,24,26,27,30,K7:B1,2,5,6,9,12,15,16"
WORDS = "Checkers, anyone? Your move.", "Play a friend, a stranger or a bot, with no sign-up."


@require_safe
@cache_control(public=True, max_age=DAY)
def preview(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_picture(), "image/png")


@cache
def _picture() -> bytes:
    return board_png(AMERICAN, parse_fen(AMERICAN, POSITION), *WORDS)
