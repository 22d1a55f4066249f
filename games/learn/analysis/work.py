"""The analysis lane. Every position gets a quick first look before any is searched deeper.

Budgets are in nodes, so an answer that a busy machine caches is as good as an idle one's.
"""

import time
from datetime import timedelta
from functools import cache
from typing import TYPE_CHECKING

from django.db.models import QuerySet
from django.db.models.functions import Now

from games.learn.analysis.models import Asker, Search
from games.learn.analysis.queue import BUDGETS, awaited, unpack
from games.lib.due import Chore, Queue, lease
from games.lib.slices import lower_priority
from games.rules.rulesets import rule_set

if TYPE_CHECKING:
    from games.learn.analysis.thinker import Thinker

UNDISTURBED_SECONDS = 0.15
"""Time for a second round, so that a crowd gets more than first looks."""
LEASE = timedelta(seconds=8)
"""Should it run out, the worst is that two workers find the same answer."""
KEPT_FOR = timedelta(days=1)
MOST_KEPT = 20_000


def search_next() -> bool:
    """Give the most pressing search one round, and say whether there was one."""
    Search.objects.filter(due_at__lte=Now()).exclude(key__in=awaited()).update(due_at=None)
    if not _due().exists():
        return False
    thinker, search = _thinker(), _lease_next()
    if search is None:
        return False
    from games.engine.tablebase import endgames

    state, began = unpack(search.question), time.monotonic()
    tables, first = len(endgames.look_for(state.rules)), not search.answer

    def must_stop() -> bool:
        if not awaited().filter(key=search.key).exists():
            return True
        more_pressing = _due().filter(rounds_left__gt=search.rounds_left)
        return time.monotonic() - began > UNDISTURBED_SECONDS and more_pressing.exists()

    row = Search.objects.filter(key=search.key, rounds_left=search.rounds_left)
    if answer := thinker.think(state, BUDGETS[-search.rounds_left], must_stop):
        # The tables leave nothing for the longest round to find.
        left = 0 if answer["settled"] or (answer["known"] and not first) else search.rounds_left - 1
        due_at = search.due_at if left else None
        row.update(answer=answer, rounds_left=left, tables=tables, due_at=due_at)
    else:
        row.update(due_at=search.due_at)
    return True


def prune() -> None:
    """Drop answers that are old, too many, or from before an endgame table was built."""
    Asker.objects.filter(seen_at__lt=Now() - timedelta(minutes=1)).delete()
    Search.objects.filter(created_at__lt=Now() - KEPT_FOR).delete()
    Search.objects.filter(key__in=Search.objects.order_by("-created_at")[MOST_KEPT:]).delete()
    answered = Search.objects.filter(rounds_left__lt=len(BUDGETS))
    for rules in answered.values_list("question__rules", flat=True).distinct():
        from games.engine.tablebase import endgames

        tables = len(endgames.look_for(rule_set(*rules)))
        answered.filter(question__rules=rules, tables__lt=tables).delete()


@cache
def _thinker() -> "Thinker":
    """Made at the first question, so that a site where nobody analyses does not pay its memory."""
    from games.learn.analysis.thinker import Thinker

    return Thinker()


def _due() -> QuerySet[Search]:
    return awaited().filter(due_at__lte=Now())


def _lease_next() -> Search | None:
    return lease(awaited().order_by("-rounds_left"), "due_at", LEASE)


JOBS = [
    Queue("analysis", "analysis", Search, "due_at", search_next, prepare=lower_priority),
    Chore("old-analysis", "analysis", timedelta(seconds=30), prune),
]
