"""The analysis board, the moves that it may make, and the editor that sets it up."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.http import urlencode
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.board.partial import pieces_html
from games.engine.levels import LEVELS
from games.learn.analysis import positions, sources
from games.learn.analysis.budget import within_budget
from games.learn.analysis.documents import LIMITS
from games.learn.analysis.models import MAX_TITLE_LENGTH
from games.learn.analysis.sources import Opening, fields_of, is_free, rules_of
from games.lib.refusals import Invalid, Refusal
from games.players.identity import visitor
from games.players.ids import whole_number
from games.players.limits import Limit
from games.players.models import Reason
from games.records.record import find_game
from games.rules.errors import FenError
from games.rules.fen import MAX_LENGTH, format_fen, parse_fen, parse_start
from games.rules.position import starting_position
from games.rules.rulesets import RULE_SETS, RuleSet, rule_set
from games.rules.sides import Side
from games.rules.steps import positions as positions_along
from games.templatetags.links import site_url

POSITIONS = Limit("too-many-positions", per_address="6000 per minute")
MOVES_KEPT_SECONDS = 24 * 3600
MARKS = {
    "!": "good move",
    "!!": "brilliant move",
    "!?": "interesting move",
    "?!": "doubtful move",
    "?": "mistake",
    "??": "blunder",
}

MODULES = (
    "analysis",
    "drafts",
    "lines",
    "notation",
    "notes",
    "page",
    "saving",
    "sharing",
    "tree",
    "turns",
)
ROUTES = {
    "analysis": "analysis",
    "moves": "analysis-moves",
    "editor": "analysis-editor",
    "check": "analysis-check",
    "export": "analysis-export",
    "studies": "study-create",
}
"""Those that the pages' scripts call."""

View = Callable[..., HttpResponse]


def answering_json(view: View) -> View:
    """For a view that a script calls: a refusal is `{message, field}`."""

    @wraps(view)
    def answer(request: HttpRequest, **parts: str) -> HttpResponse:
        try:
            return view(request, **parts)
        except Refusal as refusal:
            said = {"message": refusal.message, "field": refusal.field}
            return refusal.applied_to(JsonResponse(said))

    return answer


def budgeted(view: View) -> View:
    @wraps(view)
    def answer(request: HttpRequest, **parts: str) -> HttpResponse:
        with within_budget(request):
            return view(request, **parts)

    return answer


@require_safe
@cache_control(private=True, no_cache=True)
@budgeted
def analysis(request: HttpRequest) -> HttpResponse:
    """A position that cannot be analysed opens in the editor, which says why."""
    asked = request.GET.dict()
    if game_id := asked.get("game"):
        game = find_game(game_id.replace("\0", ""))
        return render_board(request, sources.of_game(game, visitor(request), site_url(request)))
    rules, fen = rules_of(asked), asked.get("fen", "").strip()
    try:
        start = parse_start(rules, fen) if fen else starting_position(rules)
    except FenError as error:
        return Invalid(str(error)).applied_to(_editor(request))
    return render_board(request, sources.of_moves(rules, start, asked.get("moves", "")))


@require_safe
@answering_json
@budgeted
def moves(request: HttpRequest) -> HttpResponse:
    POSITIONS.spend(request)
    rules = rules_of(request.GET.dict())
    try:
        position = parse_start(rules, request.GET.get("fen", ""))
    except FenError as error:
        raise Invalid(str(error), field="fen") from None
    response = JsonResponse(positions.turns_from(rules, position))
    patch_cache_control(response, private=True, max_age=MOVES_KEPT_SECONDS)
    return response


@require_safe
@cache_control(private=True, no_cache=True)
@budgeted
def editor(request: HttpRequest) -> HttpResponse:
    return _editor(request)


def _editor(request: HttpRequest) -> HttpResponse:
    rules, typed = rules_of(request.GET.dict()), request.GET.get("fen", "")
    setup, usual = positions.judge(rules, typed), starting_position(rules)
    position = setup.position or usual
    fen = format_fen(rules, position)
    context = {
        **_frame_context(rules, request.GET.get("side", "")),
        "setup": setup,
        "pieces": pieces_html(position, []),
        "fen": fen,
        "typed": fen if setup.position else typed[:MAX_LENGTH],
        "side": position.turn,
        "sides": {side: rules.colour(side) for side in Side},
        "script_data": {
            **_script_data(rules),
            "fen": fen,
            "usual": format_fen(rules, usual),
            "setup": _verdict(rules, setup),
        },
    }
    return render(request, "analysis/editor.html", context)


@require_safe
@answering_json
@budgeted
def check(request: HttpRequest) -> HttpResponse:
    POSITIONS.spend(request)
    rules = rules_of(request.GET.dict())
    return JsonResponse(_verdict(rules, positions.judge(rules, request.GET.get("fen", ""))))


def render_board(request: HttpRequest, opened: Opening) -> HttpResponse:
    rules, study, nodes = opened.rules, opened.study, opened.document["nodes"]
    asked = whole_number(request.GET.get("ply", ""))
    at = opened.at if asked is None else min(asked, _main_line_length(nodes))
    paths = [node["move"] for node in nodes[:at]]
    position = positions_along(rules, parse_fen(rules, opened.document["start"]), paths)[-1]
    is_own = bool(study and study.owner == visitor(request))
    can_change = bool(study and is_own and not study.hidden)
    context = {
        **_frame_context(rules, request.GET.get("side", "") or opened.side),
        "opened": opened,
        "study": study,
        "is_own": is_own,
        "can_change": can_change,
        "pieces": pieces_html(position, paths),
        "fen": format_fen(rules, position),
        "side": position.turn,
        "marks": MARKS,
        "reasons": [(each.value, each.label) for each in Reason if each is not Reason.CHEATING],
        "limits": LIMITS,
        "longest_title": MAX_TITLE_LENGTH,
        "modules": ["js/engine.js", *(f"js/analysis/{name}.js" for name in MODULES)],
        "script_data": {
            **_script_data(rules),
            "document": opened.document,
            "title": opened.title,
            "notes": opened.notes,
            "at": at,
            "turns": positions.turns_from(rules, position),
            "study": study and {"url": study.get_absolute_url(), "version": study.version},
            "canChange": can_change,
            "isHidden": bool(study and study.hidden),
            "isImported": opened.is_imported,
            "marks": MARKS,
            "limits": LIMITS,
        },
    }
    return render(request, "analysis/board.html", context)


def _verdict(rules: RuleSet, setup: positions.Setup) -> dict[str, str | None]:
    fen = format_fen(rules, setup.position) if setup.position else None
    return {"fen": fen, "problem": setup.problem, "remark": setup.remark}


def _script_data(rules: RuleSet) -> dict[str, Any]:
    urls = {name: reverse(route) for name, route in ROUTES.items()}
    return {"fields": fields_of(rules), "urls": urls}


def _main_line_length(nodes: list[dict[str, Any]]) -> int:
    """A document lists its main line first."""
    return next((at for at, node in enumerate(nodes) if node["parent"] != at - 1), len(nodes))


def _frame_context(rules: RuleSet, side: str) -> dict[str, Any]:
    """What both pages need for their board, their choice of rules and "Play from here"."""
    choices = dict.fromkeys(rule_set(key, free) for key in RULE_SETS for free in (False, True))
    return {
        "rules": rules,
        "rules_name": _name(rules),
        "rules_query": urlencode(fields_of(rules)),
        "rule_sets": [(each, _name(each), urlencode(fields_of(each))) for each in choices],
        "bottom": side if side in tuple(Side) else rules.spectator_side,
        "variant": rules.key,
        "free_capture": is_free(rules),
        "levels": LEVELS.values(),
    }


def _name(rules: RuleSet) -> str:
    return f"{rules.name}, free capture" if is_free(rules) else rules.name
