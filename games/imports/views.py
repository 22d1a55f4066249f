from django.contrib import messages
from django.core.exceptions import RequestDataTooBig
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.imports import accepting, keeping
from games.imports.models import KEPT_FOR, Import
from games.players.refusals import Forbidden, Invalid, NotFound, Refusal
from games.replay.record import Record
from games.rules import pdn
from games.rules.rulesets import RULE_SETS

IMPORTS_A_PAGE = 20
GAMES_A_PAGE = 50


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
@cache_control(private=True, no_cache=True)
def import_games(request: HttpRequest) -> HttpResponse:
    """The CSRF check comes a step later, as it reads the form and could not explain its size."""
    try:
        _ = request.POST
    except RequestDataTooBig:
        why = "That is too long to paste without JavaScript. Go back, and upload it as a file."
        raise Invalid(why) from None
    return _submit(request) if request.method == "POST" else _form(request)


@require_safe
@cache_control(private=True, no_cache=True)
def report(request: HttpRequest, public_id: str) -> HttpResponse:
    source = _find(public_id)
    entries = source.entries.select_related("game").defer("clocks", "game__paths")
    only_problems = request.GET.get("show") == "problems"
    if only_problems:
        entries = entries.filter(game=None)
    page = Paginator(entries.order_by("number"), GAMES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "source": source,
        "page": page,
        "rows": [(entry, entry.game and Record(entry.game, entry=entry)) for entry in page],
        "only_problems": only_problems,
        "is_own": keeping.imports_of(request).filter(pk=source.pk).exists(),
    }
    return render(request, "imports/report.html", context)


@require_POST
def delete(request: HttpRequest, public_id: str) -> HttpResponse:
    own = keeping.imports_of(request).filter(pk=_find(public_id).pk)
    if not own.exists():
        raise Forbidden("Only whoever imported these games can delete them.")
    keeping.discard(own)
    messages.success(request, "The import and its games are deleted.")
    return redirect("import")


@csrf_protect
def _submit(request: HttpRequest) -> HttpResponse:
    text = accepting.pasted(request)
    try:
        return redirect(accepting.accept(request, text))
    except Refusal as refusal:
        return _form(request, refusal, text.decode(errors="replace"))


def _form(request: HttpRequest, refusal: Refusal | None = None, text: str = "") -> HttpResponse:
    imports = Paginator(keeping.imports_of(request), IMPORTS_A_PAGE)
    context = {
        "page": imports.get_page(request.GET.get("page")),
        "refusal": refusal,
        "text": text,
        "variant": request.POST.get("variant", ""),
        "rule_sets": RULE_SETS.values(),
        "max_bytes": pdn.MAX_BYTES,
        "max_megabytes": pdn.MAX_BYTES // accepting.MEGABYTE,
        "max_games": f"{pdn.MAX_GAMES:,}",
        "max_plies": f"{pdn.MAX_PLIES:,}",
        "too_large": accepting.TOO_LARGE,
        "days": KEPT_FOR.days,
    }
    response = render(request, "imports/form.html", context)
    return refusal.applied_to(response) if refusal else response


def _find(public_id: str) -> Import:
    source = keeping.kept().filter(public_id=public_id).first()
    if source is None:
        raise NotFound(
            f"There is no import at this address. Each is kept for {KEPT_FOR.days} days."
        )
    return source
