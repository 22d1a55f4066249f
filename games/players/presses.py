"""One press of a button makes one thing, however many times the browser sends it.

A page's form carries a random `press`. Scripts send none, and each of their requests counts.
"""

import hashlib
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from games.players.models import Press

REPEATS_WITHIN = timedelta(seconds=30)


def once(request: HttpRequest, what: str, make: Callable[[], int]) -> int:
    """The id of what `make` makes; or of what it made, if this very form has just been sent."""
    if not request.POST.get("press"):
        return make()
    fields = sorted(item for item in request.POST.items() if item[0] != "csrfmiddlewaretoken")
    # The CSRF cookie is all that tells a first-time visitor's browser from another.
    parts = (what, request.META.get("CSRF_COOKIE"), request.path, fields)
    key = hashlib.sha256(ascii(parts).encode()).hexdigest()
    with transaction.atomic():
        # A repeat waits here, on the primary key, until the first has committed.
        press, _ = Press.objects.select_for_update().get_or_create(key=key)
        if press.made_id is None or press.made_at < timezone.now() - REPEATS_WITHIN:
            press.made_id, press.made_at = make(), timezone.now()
            press.save()
    return press.made_id
