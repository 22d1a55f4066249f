from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from games.learn.analysis import answers, questions, queue
from games.learn.analysis.budget import within_budget
from games.lib.refusals import Invalid, Refusal
from games.play.fair_play import refuse_line
from games.players.addresses import request_address
from games.players.identity import visitor
from games.rules.rulesets import DEFAULT


class PageForm(forms.Form):
    page = forms.RegexField(r"^[0-9a-zA-Z]{8,32}\Z")
    serial = forms.IntegerField(min_value=0, max_value=2**31 - 1)


@require_POST
def engine(request: HttpRequest) -> HttpResponse:
    """static/js/engine.js is its client, and says what comes back."""
    sent = request.POST
    try:
        form = PageForm(sent)
        if not form.is_valid():
            raise Invalid("Send page, 8 to 32 letters or digits, and serial, a whole number.")
        page = queue.Page(form.cleaned_data["page"], form.cleaned_data["serial"])
        if "stop" in sent:
            queue.leave(page)
            return HttpResponse(status=204)
        paths = sent.get("moves", "").replace(",", " ").split()
        variant, free_capture = sent.get("variant", DEFAULT.key), sent.get("free_capture") == "on"
        with within_budget(request):
            start, state = questions.read(variant, free_capture, sent.get("fen", ""), paths)
        player = visitor(request)
        player_id = player.pk if player else None
        refuse_line(player_id, state.rules, start, paths)
        search = queue.ask(state, page, request_address(request), player_id)
    except Refusal as refusal:
        return refusal.applied_to(JsonResponse({"status": "refused", "message": refusal.message}))
    return JsonResponse(answers.describe(start, len(paths), state, search))
