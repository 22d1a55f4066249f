"""Asking the engine, from a web process.

A page repeats its question until the answer is complete. That fetches the answer so far, and shows
the lane that somebody still waits for it.
"""

import hashlib
import json
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import Exists, Q, QuerySet
from django.db.models.functions import Now

from games.learn.analysis.models import Asker, Search
from games.lib.refusals import Conflict
from games.players.limits import Limit
from games.rules.fen import format_fen, parse_fen
from games.rules.rulesets import rule_set
from games.rules.state import State

Question = dict[str, Any]

BUDGETS = ((20_000, 8_000, 8_000), (90_000, 35_000, 35_000), (3_000_000, 1_500_000, 1_500_000))
"""Nodes for the three lines, in the first look and in each round that deepens it."""
GONE_AFTER = timedelta(seconds=4)
AWAY_AFTER = timedelta(seconds=10)
"""No queue is this long: a first look takes some hundredths of a second."""
POSITIONS = Limit(
    "too-many-engine-positions", per_player="120 per minute", per_address="1200 per minute"
)


@dataclass(frozen=True)
class Page:
    token: str
    serial: int


def pack(state: State) -> Question:
    """Equal for any two ways to a position that leave the same draws within reach."""
    rules = state.rules
    return {
        "rules": [rules.key, rules.free_capture, rules.movement.jumps],
        "fens": [format_fen(rules, each) for each in (*state.earlier, state.position)],
        "counts": [state.quiet_plies, *state.limit_plies],
    }


def unpack(question: Question) -> State:
    rules, (quiet, *counts) = rule_set(*question["rules"]), question["counts"]
    *earlier, position = (parse_fen(rules, fen) for fen in question["fens"])
    return State(rules, position, quiet, tuple(counts), tuple(earlier))


def key_of(question: Question) -> str:
    return hashlib.blake2b(json.dumps(question).encode(), digest_size=16).hexdigest()


def ask(state: State, page: Page, address: str, player_id: int | None) -> Search | None:
    """The position's search as it stands, queued if it is unfinished. A finished game has none."""
    question = pack(state)
    key = key_of(question)
    search = Search.objects.filter(key=key).first()
    if state.outcome or (search and not search.rounds_left):
        _not_after(page).update(serial=page.serial, key="")
        return search
    if not _not_after(page).filter(key=key).update(serial=page.serial, seen_at=Now()):
        POSITIONS.spend(address, player_id)
        _wait_for(page, key)
    if search is None:
        search = Search(key=key, question=question, rounds_left=len(BUDGETS), due_at=Now())
        Search.objects.bulk_create([search], ignore_conflicts=True)
    elif search.due_at is None:
        Search.objects.filter(key=key, due_at=None, rounds_left__gt=0).update(due_at=Now())
    return search


def leave(page: Page) -> None:
    _not_after(page).update(serial=page.serial, key="")


def awaited() -> QuerySet[Search]:
    """The queued searches for which a page still waits."""
    keys = Asker.objects.filter(seen_at__gt=Now() - GONE_AFTER).values("key")
    return Search.objects.filter(due_at__isnull=False, key__in=keys)


def ahead_of(search: Search) -> int:
    """How many positions are being searched, or get their first look, before this one."""
    own = Search.objects.filter(key=search.key, due_at__lte=Now()).values("due_at")
    leased, earlier = Q(due_at__gt=Now()), Q(rounds_left=len(BUDGETS), due_at__lt=own)
    return awaited().filter(Exists(own), leased | earlier).count()


def is_away() -> bool:
    """Whether the lane is down. One that runs answers a position, or takes it off the queue."""
    return Search.objects.filter(rounds_left=len(BUDGETS), due_at__lt=Now() - AWAY_AFTER).exists()


def _wait_for(page: Page, key: str) -> None:
    asker = Asker(token=page.token, serial=page.serial, key=key, seen_at=Now())
    Asker.objects.bulk_create([asker], ignore_conflicts=True)
    if not _not_after(page).update(serial=page.serial, key=key, seen_at=Now()):
        raise Conflict("engine-overtaken")


def _not_after(page: Page) -> QuerySet[Asker]:
    """The page's row, unless a later question has overtaken this one."""
    return Asker.objects.filter(token=page.token, serial__lte=page.serial)
