"""How many of the players who have any trophy hold each one."""

from django.core.cache import cache
from django.db.models import Count

from trophies.models import Award, Standing

MANY_PLAYERS = 1000
"""From here on, one more award does not move a figure, and counting is worth saving."""
KEPT_SECONDS = 300


def shares() -> dict[str, float]:
    """A percentage for each code that somebody holds."""
    if (known := cache.get("trophy-rarity")) is not None:
        return known
    held = Award.objects.filter(revoked_at=None)
    holders = held.values_list("code").annotate(holders=Count("code"))
    players = Standing.objects.filter(points__gt=0).count()
    found = {code: 100 * count / max(players, count) for code, count in holders}
    if players >= MANY_PLAYERS:
        cache.set("trophy-rarity", found, KEPT_SECONDS)
    return found
