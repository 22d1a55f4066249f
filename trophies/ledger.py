"""Turning facts into awards, points and toasts. The caller holds the player's lock."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict

from django.urls import reverse
from django.utils import timezone

from games.play.earnings import EventRecord
from games.players.models import Player
from trophies import notices, tallies
from trophies.catalogue import CATALOGUE
from trophies.models import Award, EventFact, Fact, Standing


def record(fact: Fact) -> list[Award]:
    """Store a new fact and award what it earns, in a time that does not depend on the past."""
    fact.save()
    return _count(_standing(fact.player), [fact])


def replace(player: Player, old: Fact | None, new: Fact | None) -> list[Award]:
    """After a correction. A game that is called off has no fact."""
    if old and new:
        new.day = old.day
    if old:
        old.delete()
    if new:
        new.save()
    return recount(player, corrected=True)


def record_event(player: Player, record: EventRecord) -> list[Award]:
    """Store what they did in an event, in place of what a correction has made untrue."""
    old = player.event_facts.filter(event_id=record.event_id).first()
    player.event_facts.update_or_create(event_id=record.event_id, defaults=asdict(record))
    if old and (old.won, old.opponents) != (record.won, record.opponents):
        return recount(player, corrected=True)
    return _count(_standing(player), [], player.event_facts.order_by("finished_at"))


def record_learning(player: Player, learnt: Mapping[str, int]) -> list[Award]:
    """Take in the tallies of lessons and puzzles, as they now stand."""
    return _count(_standing(player), [], learnt=learnt)


def recount(player: Player, *, corrected: bool = False) -> list[Award]:
    """Add all the player's facts up again, and award what is missing.

    Nothing is taken away, except what rested on a result that has been `corrected`.
    """
    before = _standing(player)
    facts = player.facts.select_related("opponent").order_by("finished_at", "pk")
    events = player.event_facts.order_by("finished_at")
    standing, learnt = Standing(player=player, points=before.points), tallies.of_learning(player)
    doubted = _resting_on_results(player, before, learnt) if corrected else set()
    return _count(standing, facts, events, learnt, doubted)


def points_of(awards: Iterable[Award]) -> int:
    return sum(award.trophy.points for award in awards if award.trophy and not award.revoked_at)


def _standing(player: Player) -> Standing:
    return Standing.objects.filter(player=player).first() or Standing(player=player)


def _count(
    standing: Standing,
    facts: Iterable[Fact],
    events: Iterable[EventFact] = (),
    learnt: Mapping[str, int] = {},
    doubted: Collection[str] = (),
) -> list[Award]:
    """`facts` are added to the standing. `events`, if there are any, are all of the player's.

    The awards with the `doubted` codes must be earned again.
    """
    player, level = standing.player, standing.level.number
    awards = {award.code: award for award in player.awards.all()}
    earlier = [awards.pop(code) for code in doubted]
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

    for old in earlier:
        if again := awards.get(old.code):
            awards[old.code] = old
            if old.game_id != again.game_id:
                old.game_id, old.earned_at = again.game_id, again.earned_at
                old.save(update_fields=["game", "earned_at"])
        else:
            old.delete()
            notices.TAKEN_BACK.send(player.pk, trophy=old.code, link=player.get_absolute_url())

    Fact.objects.bulk_update(recounted, ["over_daily_limit"], batch_size=200)
    new = Award.objects.bulk_create(award for award in awards.values() if award.pk is None)
    standing.points = points_of(awards.values())
    standing.save()
    _announce(player, new)
    if standing.level.number > level:
        notices.LEVEL_REACHED.send(
            player.pk,
            level=standing.level.number,
            points=standing.points,
            link=player.get_absolute_url(),
            picture=reverse("avatar", args=[player.public_id]),
        )
    return new


def _resting_on_results(player: Player, before: Standing, learnt: Collection[str]) -> set[str]:
    """The codes of the held trophies that games and events have borne out until now."""
    held = [each.trophy for each in player.awards.filter(revoked_at=None) if each.trophy]
    tallied = {name: count for name, count in before.tallies.items() if name not in learnt}
    codes = {each.code for each in held if tallied.get(each.tally, 0) >= each.goal}
    return codes | {each.code for each in held if each.parts and codes.issuperset(each.parts)}


def _announce(player: Player, awards: list[Award]) -> None:
    for trophy in (CATALOGUE[award.code] for award in awards):
        notices.EARNED.send(
            player.pk,
            trophy=trophy.code,
            style=trophy.tier,
            link=f"{player.get_absolute_url()}#trophy-{trophy.code}",
            picture=reverse("trophy-art", args=[trophy.code]),
        )
