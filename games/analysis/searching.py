"""The analysis lane: short rounds of search, so that a new position never waits for a deep one.

Each round builds on the hash table that the last one left. numba is imported by the first.
"""

from datetime import timedelta
from functools import cache
from typing import TYPE_CHECKING, Any

from django.db import transaction
from django.db.models import Case, When
from django.db.models.functions import Now

from games.analysis import questions
from games.analysis.asking import ROUNDS, awaited
from games.analysis.models import Asker, Search
from games.rules.moves import distinct
from games.rules.rulesets import rule_set
from games.rules.state import State

if TYPE_CHECKING:
    from games.engine.search import Analysis

FIRST_LOOK_MS = (8, 4, 4)
ROUND_MS = (70, 40, 40)
"""For the best line, the second and the third."""
EARLY_ROUNDS = 2
"""Every position gets these before any gets the rest."""
LEASE = timedelta(seconds=5)
PLIES_SHOWN = 12
KEPT_FOR = timedelta(days=1)
MOST_KEPT = 20_000

Line = dict[str, Any]


def search_next() -> bool:
    """Give the most pressing search one round, and say whether there was one."""
    Search.objects.filter(due_at__lte=Now()).exclude(key__in=awaited()).update(due_at=None)
    if not awaited().exists():
        return False
    _load_engine()
    search = _lease_next()
    if search is None:
        return False
    from games.engine import endgames

    state, first = questions.unpack(search.question), search.rounds_left == ROUNDS
    tables = len(endgames.look_for(state.rules))
    answer = _round(state, search.answer, FIRST_LOOK_MS if first else ROUND_MS)
    left = 0 if all(line["settled"] for line in answer["lines"]) else search.rounds_left - 1
    Search.objects.filter(key=search.key, rounds_left=search.rounds_left).update(
        answer=answer,
        rounds_left=left,
        tables=tables if first else search.tables,
        due_at=search.due_at if left else None,
    )
    return True


def prune() -> None:
    """Drop answers that are old, too many, or from before an endgame table was built."""
    Asker.objects.filter(seen_at__lt=Now() - timedelta(minutes=1)).delete()
    Search.objects.filter(created_at__lt=Now() - KEPT_FOR).delete()
    Search.objects.filter(key__in=Search.objects.order_by("-created_at")[MOST_KEPT:]).delete()
    answered = Search.objects.filter(rounds_left__lt=ROUNDS)
    for rules in answered.values_list("question__rules", flat=True).distinct():
        from games.engine import endgames

        tables = len(endgames.look_for(rule_set(*rules)))
        answered.filter(question__rules=rules, tables__lt=tables).delete()


@cache
def _load_engine() -> None:
    """Before any lease is taken, since a first start compiles for longer than one lasts."""
    from games.engine import search

    search.warm()


@transaction.atomic
def _lease_next() -> Search | None:
    """First looks come first. After the early rounds, one search is finished before the next."""
    urgency = Case(
        When(rounds_left=ROUNDS, then=0),
        When(rounds_left__gte=ROUNDS - EARLY_ROUNDS, then=1),
        default=2,
    )
    due = awaited().filter(due_at__lte=Now()).order_by(urgency, "due_at")
    search = due.select_for_update(skip_locked=True, no_key=True).first()
    if search:
        Search.objects.filter(key=search.key).update(due_at=Now() + LEASE)
    return search


def _round(state: State, before: dict[str, Any], budgets: tuple[int, ...]) -> dict[str, Any]:
    """The best move, then the best of the rest. `before` stands if it went deeper."""
    from games.engine.search import analyse

    earlier = {line["moves"][0]: line for line in before.get("lines", ())}
    rank = {move: place for place, move in enumerate(earlier)}
    moves = sorted(distinct(state.legal), key=lambda move: rank.get(str(move), len(rank)))
    lines: list[Line] = []
    for ms in budgets[: len(moves)]:
        found = analyse(state, ms=ms, only=moves)
        moves.remove(found.move)
        lines.append(_line(found, deepened=bool(before)))
    lines.sort(key=lambda line: -line["score"])
    if earlier and _depths(lines) < _depths(before["lines"]):
        return before
    return {"lines": lines, "known": found.known}


def _line(found: "Analysis", *, deepened: bool) -> Line:
    from games.engine.probing import KNOWN, SPOILT
    from games.engine.search import MATE, WIN

    # Inside the tables, a smaller score than theirs is a win that a rule turns into a draw.
    score = 0 if found.known and abs(found.score) <= SPOILT else found.score
    plies = MATE - abs(score) if abs(score) > WIN else None
    return {
        "moves": [str(move) for move in found.line[:PLIES_SHOWN]],
        "score": score,
        "depth": found.depth,
        "decided": abs(score) > 0.9 * KNOWN,
        "plies": plies,
        "settled": bool(found.known and deepened) or (plies is not None and plies <= found.depth),
    }


def _depths(lines: list[Line]) -> tuple[int, int]:
    """A line that is settled stops at a small depth, and is worth more than any that is not."""
    return sum(line["settled"] for line in lines), sum(line["depth"] for line in lines)
