from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.learn.analysis import documents, sources, studies
from games.learn.analysis.budget import within_budget
from games.learn.analysis.views.board import answering_json, budgeted, render_board
from games.lib.refusals import Forbidden
from games.players.identity import player_or_guest, visitor
from games.players.ids import whole_number
from games.players.limits import Limit
from games.rules.sides import Side

SAVES = Limit("too-many-saves", per_player="120 per 10 minutes", per_address="1800 per 10 minutes")
LONGEST_KEY = 64


@require_safe
@never_cache
@budgeted
def study(request: HttpRequest, public_id: str) -> HttpResponse:
    """Never stored, or Back would show it as it was before its latest save."""
    return render_board(request, sources.of_study(studies.find(public_id, visitor(request))))


@require_POST
@answering_json
def save(request: HttpRequest, public_id: str = "") -> HttpResponse:
    """Without an id it makes a study, and a guest to own it if the visitor has no player yet."""
    sent, known = request.POST.dict(), visitor(request)
    if known:
        studies.require_may_publish(known)
    SAVES.spend(request, known.pk if known else None)
    rules, title = sources.rules_of(sent), studies.clean_title(sent.get("title", ""))
    with within_budget(request, documents.TOO_HEAVY):
        tree = documents.read(rules, sent.get("tree", ""))
    side = Side(sent["side"]) if sent.get("side") in tuple(Side) else rules.spectator_side
    try:
        if not public_id:
            key = "".join(filter(str.isalnum, sent.get("press", "")))[:LONGEST_KEY]
            saved = studies.create(player_or_guest(request), tree, title, side, key)
        elif known:
            version = whole_number(sent.get("version", "")) or 0
            saved = studies.update(public_id, known, tree, title, side, version)
        else:
            raise studies.NotOwner
    except studies.Outdated as clash:
        theirs = {"url": clash.study.get_absolute_url(), "version": clash.study.version}
        return clash.applied_to(JsonResponse({"message": clash.message, **theirs}))
    return JsonResponse(
        {"url": saved.get_absolute_url(), "version": saved.version, "title": saved.title}
    )


@require_POST
def delete(request: HttpRequest, public_id: str) -> HttpResponse:
    """Someone who is banned can still take back what they wrote."""
    player = visitor(request)
    if player is None:
        raise Forbidden("Only its owner can delete a study.")
    studies.delete(public_id, player)
    messages.success(request, "The study is deleted.")
    return redirect(player)
