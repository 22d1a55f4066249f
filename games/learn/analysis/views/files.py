"""Annotated PDN, in and out."""

from base64 import b64decode, b64encode
from itertools import islice
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.html import format_html_join
from django.utils.text import slugify
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.imports.forms import ImportForm, echo, pasted
from games.learn.analysis import documents, files, studies
from games.learn.analysis.forms import TreeForm
from games.learn.analysis.models import MAX_TITLE_LENGTH
from games.learn.analysis.sources import Opening
from games.learn.analysis.views.board import render_board
from games.learn.analysis.views.guards import answering_json, within_budget
from games.lib.downloads import file_stem
from games.lib.forms import valid, whole_number
from games.lib.refusals import Invalid, Refusal
from games.players.identity import visitor
from games.players.limits import Limit
from games.records.replay.export import download_headers
from games.rules import pdn
from games.rules.errors import Phrase
from games.rules.rulesets import RULE_SETS, rule_set

FILES = Limit(
    "too-many-pdn-files", per_player="100 per 10 minutes", per_address="600 per 10 minutes"
)


@require_http_methods(["GET", "HEAD", "POST"])
@cache_control(private=True, no_cache=True)
def import_pdn(request: HttpRequest) -> HttpResponse:
    """Stores nothing. The form comes back where there is a game, encoding or rule set to choose."""
    context: dict[str, Any] = {
        "rule_sets": RULE_SETS.values(),
        "variant": request.POST.get("variant", ""),
        "max_bytes": files.MAX_BYTES,
        "too_large": Invalid("analysis-file-large"),
    }
    if request.method != "POST":
        return render(request, "analysis/import.html", context)
    text = pasted(request)
    context |= echo(text, files.MAX_BYTES)
    try:
        _spend(request)
        with within_budget(request, "analysis-file-slow"):
            if opened := _open(request, text, context):
                return render_board(request, opened)
        return render(request, "analysis/import.html", context)
    except Refusal as refusal:
        context["refusal"] = refusal
        return refusal.applied_to(render(request, "analysis/import.html", context))


def _open(request: HttpRequest, text: bytes, context: dict[str, Any]) -> Opening | None:
    """The game that was asked for, or else nothing, with the choices put in `context`."""
    sent, file = request.POST, _sent_file(request, text)
    data, variant = file["data"], file["variant"]
    text_read, encoding = pdn.decode(data, file["encoding"])
    if encoding:
        # A page cannot fill in a file field, so the bytes come back in one of their own.
        unusual = (line[:80] for line in text_read.split("\n") if not line.isascii())
        context |= {"held": b64encode(data).decode(), "sample": list(islice(unusual, 5))}
        context |= {"encoding": encoding, "encodings": pdn.ENCODINGS}
    games, index = pdn.PdnFile(text_read), whole_number(sent.get("game", "")) or 0
    if len(games) > 1:
        context["text"] = "" if encoding else text_read
        context |= {"games": len(games), "options": _options(games, index)}
        if "game" not in sent:
            return None
    if encoding and ("preview" in sent or sent.get("encoding") == ""):
        return None
    opened = files.read(games, rule_set(variant) if variant else None, index)
    if encoding and "encoding" not in sent:
        opened.notes.insert(0, Phrase("pdn-note-encoding", encoding=encoding).message)
    if opened.also_fits and sent.get("variant") == "":
        context["text"] = "" if encoding else text_read
        context |= {"fitting": (opened.rules, *opened.also_fits), "variant": opened.rules.key}
        return None
    return opened


def _options(games: pdn.PdnFile, chosen: int) -> str:
    """Joined here, since a template's loop over 10,000 games would hold up a web process."""
    rows = ((n, " selected" * (n == chosen), games.title(n)) for n in range(len(games)))
    return format_html_join("", '<option value="{}"{}>{}</option>', rows)


@require_POST
@answering_json
def export(request: HttpRequest) -> HttpResponse:
    """What is on a page's board, saved or not."""
    _spend(request)
    sent = valid(TreeForm(request.POST)).cleaned_data
    title = sent["title"][:MAX_TITLE_LENGTH]
    with within_budget(request, "analysis-heavy"):
        text = files.write(documents.read(sent["rules"], sent["tree"]), title)
    return JsonResponse({"pdn": text, "name": f"{file_stem(slugify(title) or 'analysis')}.pdn"})


@require_safe
@cache_control(private=True, no_cache=True)
def study_pdn(request: HttpRequest, public_id: str) -> HttpResponse:
    study = studies.find(public_id, visitor(request))
    _spend(request)
    with within_budget(request, "analysis-heavy"):
        text = files.write(documents.tree_of(study.rules, study.document), study.title)
    return HttpResponse(text, headers=download_headers(study.title, public_id))


def _spend(request: HttpRequest) -> None:
    player = visitor(request)
    FILES.spend(request, player.pk if player else None)


def _sent_file(request: HttpRequest, text: bytes) -> dict[str, Any]:
    try:
        text = b64decode(request.POST.get("held", "")) or text
    except ValueError:
        raise Invalid("analysis-file-broken") from None
    sizes = (len(text), *(each.size or 0 for each in request.FILES.getlist("file")))
    if max(sizes) > files.MAX_BYTES:
        raise Invalid("analysis-file-large")
    return valid(ImportForm(request, text)).cleaned_data
