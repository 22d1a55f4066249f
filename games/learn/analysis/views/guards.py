"""What the views share: a budget of time, and one shape for a refusal that a script reads."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps

from django.http import HttpRequest, HttpResponse, JsonResponse

from games.lib.refusals import Invalid, Refusal, TooMany
from games.players.limits import Limit
from games.rules.budget import OverBudget, limited_to

SECONDS = 1.0
TENTHS = Limit("too-many-slow-requests", per_address="100 per minute")
POSITIONS = Limit("too-many-positions", per_address="6000 per minute")

View = Callable[..., HttpResponse]


@contextmanager
def within_budget(request: HttpRequest, code: str = "analysis-tangled") -> Iterator[None]:
    """Refuse work on the rules that takes too long, and charge the time to the sender's address."""
    TENTHS.check(request)
    began = time.thread_time()
    try:
        with limited_to(SECONDS):
            yield
    except OverBudget:
        raise Invalid(code) from None
    finally:
        if tenths := int((time.thread_time() - began) * 10):
            with suppress(TooMany):
                TENTHS.spend(request, cost=tenths)


def budgeted(view: View) -> View:
    @wraps(view)
    def answer(request: HttpRequest, **parts: str) -> HttpResponse:
        with within_budget(request):
            return view(request, **parts)

    return answer


def answering_json(view: View) -> View:
    """A refusal is `{status, code, message, field}`, with the `url` and `version` that it names."""

    @wraps(view)
    def answer(request: HttpRequest, **parts: str) -> HttpResponse:
        try:
            return view(request, **parts)
        except Refusal as refusal:
            said = {key: refusal.values[key] for key in refusal.values.keys() & {"url", "version"}}
            said |= {"code": refusal.code, "message": refusal.message, "field": refusal.field}
            return refusal.applied_to(JsonResponse({"status": "refused", **said}))

    return answer
