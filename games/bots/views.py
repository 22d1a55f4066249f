from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from games.bots import hints
from games.bots.roster import face_url
from games.bots.strength import GENTLE, level_for, levels_beaten
from games.choices import CLOCKS
from games.engine.levels import LEVELS
from games.models import Game
from games.players.identity import acting_player, visitor
from games.players.models import MAX_NAME_LENGTH
from games.players.refusals import NotFound, Refusal, refusal_response
from games.rules.rulesets import DEFAULT, RULE_SETS

OPPONENTS = ("local", *(f"bot-{number}" for number in LEVELS))


@require_safe
@cache_control(private=True, no_cache=True)
def practice(request: HttpRequest) -> HttpResponse:
    """`?opponent=` and `?variant=` choose what is ticked at first."""
    return render_practice(request)


def render_practice(request: HttpRequest, *, error: str = "", status: int = 200) -> HttpResponse:
    """With an `error`, the page keeps the choices of the form that was refused."""
    player, chosen = visitor(request), request.POST if error else request.GET
    rules = RULE_SETS.get(chosen.get("variant", ""), DEFAULT)
    suited = level_for(player, rules.board) if player else GENTLE
    opponent = chosen.get("opponent")
    context = {
        "bots": [(level, f"bot-{number}", face_url(number)) for number, level in LEVELS.items()],
        "opponent": opponent if opponent in OPPONENTS else f"bot-{suited.number}",
        "beaten": levels_beaten(player) if player else set(),
        "rule_sets": RULE_SETS.values(),
        "chosen_rules": rules,
        "clocks": CLOCKS,
        "clock": chosen.get("clock") if chosen.get("clock") in CLOCKS else "none",
        "side": chosen.get("side"),
        "name": chosen.get("name", "")[: 4 * MAX_NAME_LENGTH] if error else player or "",
        "error": error,
        "longest_name": MAX_NAME_LENGTH,
    }
    return render(request, "bots/practice.html", context, status=status)


@require_POST
def hint(request: HttpRequest, public_id: str) -> HttpResponse:
    try:
        game = Game.objects.filter(public_id=public_id).first()
        if game is None:
            raise NotFound("There is no game at this address.")
        move = hints.ask(game, acting_player(request).pk, request.POST.get("turn", ""))
    except Refusal as refusal:
        return refusal_response(request, refusal, partial=True)
    return JsonResponse({"move": move}) if move else JsonResponse({}, status=202)
