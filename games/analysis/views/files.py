"""Annotated PDN, in and out."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.analysis import documents, files, studies
from games.analysis.models import MAX_TITLE_LENGTH
from games.analysis.opening import rules_of
from games.analysis.views.board import answering_json, render_board
from games.imports.forms import ImportForm, pasted
from games.players.identity import visitor
from games.players.ids import whole_number
from games.players.limits import Limit
from games.players.refusals import Invalid, Refusal
from games.replay.export import download_headers
from games.rules import pdn
from games.rules.pdn.decoding import decode
from games.rules.rulesets import RULE_SETS, rule_set

FILES = Limit("PDN files", per_player="100 per 10 minutes", per_address="600 per 10 minutes")
TOO_LARGE = "That is larger than 1 MB. Split the file, or paste only the game that you want."


@require_http_methods(["GET", "HEAD", "POST"])
@cache_control(private=True, no_cache=True)
def import_pdn(request: HttpRequest) -> HttpResponse:
    """Stores nothing. A file of several games comes back as a list, to be sent with a `game`."""
    context = {
        "rule_sets": RULE_SETS.values(),
        "variant": request.POST.get("variant", ""),
        "max_bytes": files.MAX_BYTES,
        "too_large": TOO_LARGE,
    }
    if request.method != "POST":
        return render(request, "analysis/import.html", context)
    text, index = pasted(request), whole_number(request.POST.get("game", "")) or 0
    extra: dict[str, object] = {"text": text.decode(errors="replace")}
    try:
        _spend(request)
        data, variant = _sent_file(request, text)
        try:
            titles = pdn.list_games(data)
            if len(titles) > 1:
                extra = {"text": decode(data), "titles": titles, "chosen": index}
                if "game" not in request.POST:
                    return render(request, "analysis/import.html", context | extra)
            opened = files.read(data, rule_set(variant) if variant else None, index)
        except pdn.PdnError as error:
            raise Invalid(str(error)) from None
    except Refusal as refusal:
        extra["refusal"] = refusal
        return refusal.applied_to(render(request, "analysis/import.html", context | extra))
    return render_board(request, opened)


@require_POST
@answering_json
def export(request: HttpRequest) -> HttpResponse:
    """What is on a page's board, saved or not."""
    _spend(request)
    sent = request.POST.dict()
    title = " ".join(sent.get("title", "").split())[:MAX_TITLE_LENGTH]
    text = files.write(documents.read(rules_of(sent), sent.get("tree", "")), title)
    return JsonResponse({"pdn": text, "name": f"crownhead-{slugify(title) or 'analysis'}.pdn"})


@require_safe
@cache_control(private=True, no_cache=True)
def study_pdn(request: HttpRequest, public_id: str) -> HttpResponse:
    study = studies.find(public_id, visitor(request))
    _spend(request)
    text = files.write(documents.tree_of(study.rules, study.document), study.title)
    return HttpResponse(text, headers=download_headers(study.title, public_id))


def _spend(request: HttpRequest) -> None:
    player = visitor(request)
    FILES.spend(request, player.pk if player else None)


def _sent_file(request: HttpRequest, text: bytes) -> tuple[bytes, str]:
    sizes = (len(text), *(each.size or 0 for each in request.FILES.getlist("file")))
    if max(sizes) > files.MAX_BYTES:
        raise Invalid(TOO_LARGE)
    form = ImportForm({"text": text, "variant": request.POST.get("variant")}, request.FILES)
    if not form.is_valid():
        raise Invalid(str(next(iter(form.errors.values()))[0]))
    return form.cleaned_data["data"], form.cleaned_data["variant"]
