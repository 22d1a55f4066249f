"""No request may hold a web process for long, however its text or position is shaped."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.http import HttpRequest

from games.lib.refusals import Invalid, TooMany
from games.players.limits import Limit
from games.rules.budget import OverBudget, limited_to

SECONDS = 1.0
TENTHS = Limit("too-many-slow-requests", per_address="100 per minute")
TOO_TANGLED = "There are too many possible captures here to work out. Take some pieces off."


@contextmanager
def within_budget(request: HttpRequest, refusal: str = TOO_TANGLED) -> Iterator[None]:
    """Refuse work on the rules that takes too long, and charge the time to the sender's address."""
    TENTHS.check(request)
    began = time.thread_time()
    try:
        with limited_to(SECONDS):
            yield
    except OverBudget:
        raise Invalid(refusal) from None
    finally:
        if tenths := int((time.thread_time() - began) * 10):
            with suppress(TooMany):
                TENTHS.spend(request, cost=tenths)
