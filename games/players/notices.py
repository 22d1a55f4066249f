"""Toasts: shown at once on an open page, and otherwise on the player's next one."""

from http import HTTPStatus

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from games.players.identity import visitor
from games.players.ids import whole_number
from games.players.models import Notice
from games.players.refusals import Invalid
from games.players.signals import notice_waiting


def notify(
    player_id: int,
    title: str,
    body: str = "",
    *,
    style: str = "",
    link: str = "",
    picture: str = "",
) -> None:
    """Store a notice. It commits, or rolls back, with the caller's transaction."""
    Notice.objects.create(
        player_id=player_id, title=title, body=body, style=style, link=link, picture=picture
    )
    notice_waiting.send(Notice, player_id=player_id)


@require_POST
def collect(request: HttpRequest) -> HttpResponse:
    """Hand over the visitor's notices. Every tab gets those that are kept, and one the others."""
    player = visitor(request)
    with transaction.atomic():
        mine = Notice.objects.filter(player=player) if player else Notice.objects.none()
        notices = list(mine.select_for_update().order_by("pk"))
        mine.filter(pk__in=[notice.pk for notice in notices if not notice.is_kept]).delete()
        return render(request, "players/toasts.html", {"notices": notices})


@require_POST
def dismiss(request: HttpRequest) -> HttpResponse:
    """Forget the visitor's `notice`, unless another tab has done so."""
    number = whole_number(request.POST.get("notice", ""))
    if number is None:
        raise Invalid("Name the notice by its number.", field="notice")
    if player := visitor(request):
        player.notices.filter(pk=number).delete()
    return HttpResponse(status=HTTPStatus.NO_CONTENT)
