"""Turning facts into awards, points and toasts. The caller holds the player's lock."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict

from django.urls import reverse
from django.utils import timezone

from games.counting import EventRecord
from games.players.models import Player
from games.players.notices import notify
from trophies import learning, tallies
from trophies.catalogue import CATALOGUE
from trophies.models import Award, EventFact, Fact, Standing


def record(fact: Fact) -> list[Award]:
    """Store a new fact and award what it earns, in a time that does not depend on the past."""
    fact.save()
    standing = Standing.objects.filter(player=fact.player).first() or Standing(player=fact.player)
    return _count(standing, [fact])


def record_event(player: Player, record: EventRecord) -> list[Award]:
    """Store what they did in an event, in place of what a correction has made untrue."""
    player.event_facts.update_or_create(event_id=record.event_id, defaults=asdict(record))
    standing = Standing.objects.filter(player=player).first() or Standing(player=player)
    return _count(standing, [], player.event_facts.order_by("finished_at"))


def record_learning(player: Player, learnt: Mapping[str, int]) -> list[Award]:
    """Take in some of the tallies of `trophies.learning`, as they now stand."""
    standing = Standing.objects.filter(player=player).first() or Standing(player=player)
    return _count(standing, [], learnt=learnt)


def recount(player: Player) -> list[Award]:
    """Add all the player's facts up again, and award what is missing. Nothing is taken away."""
    points = Standing.objects.filter(player=player).values_list("points", flat=True).first()
    facts = player.facts.select_related("opponent").order_by("finished_at", "pk")
    events = player.event_facts.order_by("finished_at")
    standing = Standing(player=player, points=points or 0)
    return _count(standing, facts, events, learning.tallies_of(player))


def points_of(awards: Iterable[Award]) -> int:
    return sum(award.trophy.points for award in awards if award.trophy and not award.revoked_at)


def _count(
    standing: Standing,
    facts: Iterable[Fact],
    events: Iterable[EventFact] = (),
    learnt: Mapping[str, int] = {},
) -> list[Award]:
    """`facts` are added to the standing. `events`, if there are any, are all of the player's."""
    player, level = standing.player, standing.level.number
    awards = {award.code: award for award in player.awards.all()}
    open_trophies = [trophy for trophy in CATALOGUE.values() if trophy.code not in awards]
    recounted = []
    for fact in facts:
        was_over = fact.over_daily_limit
        tallies.add(standing, fact)
        if fact.over_daily_limit != was_over:
            recounted.append(fact)
        for trophy in open_trophies:
            if standing.tallies.get(trophy.tally, 0) >= trophy.goal and trophy.code not in awards:
                awards[trophy.code] = Award(
                    player=player,
                    code=trophy.code,
                    game_id=fact.game_id,
                    earned_at=fact.finished_at,
                )
    counted = tallies.of_events(events) if (events := list(events)) else {}
    standing.tallies |= {tally: len(those) for tally, those in counted.items()}
    for trophy in open_trophies:
        if len(those := counted.get(trophy.tally, [])) >= trophy.goal:
            earned_at = those[trophy.goal - 1].finished_at
            awards[trophy.code] = Award(player=player, code=trophy.code, earned_at=earned_at)
    standing.tallies |= learnt
    for trophy in open_trophies:
        if learnt.get(trophy.tally, 0) >= trophy.goal:
            awards[trophy.code] = Award(player=player, code=trophy.code, earned_at=timezone.now())
    for trophy in open_trophies:
        parts = [awards[code] for code in trophy.parts if code in awards]
        if parts and len(parts) == len(trophy.parts) and not any(p.revoked_at for p in parts):
            last = max(parts, key=lambda part: part.earned_at)
            awards[trophy.code] = Award(
                player=player, code=trophy.code, game_id=last.game_id, earned_at=last.earned_at
            )

    Fact.objects.bulk_update(recounted, ["over_daily_limit"], batch_size=200)
    new = Award.objects.bulk_create(award for award in awards.values() if award.pk is None)
    standing.points = points_of(awards.values())
    standing.save()
    _announce(player, new)
    if standing.level.number > level:
        notify(
            player.pk,
            f"You reached level {standing.level.number}",
            f"{standing.points} trophy points so far.",
            link=player.get_absolute_url(),
            picture=reverse("avatar", args=[player.public_id]),
        )
    return new


def _announce(player: Player, awards: list[Award]) -> None:
    for trophy in (CATALOGUE[award.code] for award in awards):
        notify(
            player.pk,
            trophy.name,
            f"{trophy.tier.title()} trophy, {trophy.points} points. {trophy.needs}",
            style=trophy.tier,
            link=f"{player.get_absolute_url()}#trophy-{trophy.code}",
            picture=reverse("trophy-art", args=[trophy.code]),
        )
