from typing import Any

from django.dispatch import receiver

from games.learn.lessons.signals import lesson_finished
from games.learn.puzzles.signals import puzzle_solved
from games.models import Game
from games.play.earnings import Earnings, EventRecord
from games.play.settlement import hold, seated_players
from games.players.models import Player
from games.players.signals import data_requested, player_deleted, players_merged
from games.signals import earnings_requested, event_played, game_finished
from trophies import learning, ledger
from trophies.facts import facts_of
from trophies.models import Fact, Outcome, Standing


@receiver(game_finished)
def award_trophies(game: Game, **_: Any) -> None:
    players = seated_players(game)
    recorded = {fact.player_id: fact for fact in Fact.objects.filter(game=game)}
    facts = {fact.player_id: fact for fact in facts_of(game, players)}
    for player in dict.fromkeys(players.values()):
        old, new = recorded.get(player.pk), facts.get(player.pk)
        # A game that is given its result back belongs before those played since.
        later = player.facts.filter(finished_at__gt=game.finished_at)
        if game.binding and (old or (new and later.exists())):
            ledger.replace(player, old, new)
        elif new and not old:
            ledger.record(new)


@receiver(event_played)
def award_event_trophies(player: Player, record: EventRecord, **_: Any) -> None:
    ledger.record_event(player, record)


@receiver(lesson_finished)
def award_lesson_trophies(player: Player, **_: Any) -> None:
    ledger.record_learning(player, learning.of_lessons(player))


@receiver(puzzle_solved)
def award_puzzle_trophies(player: Player, **_: Any) -> None:
    ledger.record_learning(player, learning.of_puzzles(player))


@receiver(earnings_requested)
def tell_of_the_daily_limit(game: Game, earnings: Earnings, **_: Any) -> None:
    if game.winner:
        earnings.over_daily_limit = Fact.objects.filter(game=game, over_daily_limit=True).exists()


@receiver(players_merged)
def merge_trophies(guest: Player, member: Player, **_: Any) -> None:
    hold(guest, member)
    _merge_facts(guest, member)
    _merge_awards(guest, member)
    # The lessons and puzzles have moved already: their apps are installed before this one.
    if Standing.objects.filter(player=guest).delete()[0]:
        ledger.recount(member)


def _merge_facts(guest: Player, member: Player) -> None:
    # A game between the two becomes one game with the same person in both seats.
    guest.facts.filter(opponent=member).delete()
    member.facts.filter(opponent=guest).update(outcome=Outcome.BOTH, opponent=None, feats={})
    guest.facts.update(player=member)
    Fact.objects.filter(opponent=guest).update(opponent=member)
    # An event that both were in counts once, as the member played it.
    guest.event_facts.filter(event_id__in=member.event_facts.values("event_id")).delete()
    guest.event_facts.update(player=member)


def _merge_awards(guest: Player, member: Player) -> None:
    """Of a trophy that both have, the member's stays, held or revoked, with the earlier date."""
    kept = {award.code: award for award in member.awards.all()}
    twins = guest.awards.filter(code__in=kept)
    for twin in twins.filter(revoked_at=None):
        award = kept[twin.code]
        if twin.earned_at < award.earned_at:
            award.earned_at, award.game_id = twin.earned_at, twin.game_id
            award.save(update_fields=["earned_at", "game"])
    twins.delete()
    guest.awards.update(player=member)


@receiver(player_deleted)
def forget_trophies(player: Player, **_: Any) -> None:
    hold(player)
    player.facts.all().delete()
    player.event_facts.all().delete()
    player.awards.all().delete()
    Standing.objects.filter(player=player).delete()


@receiver(data_requested)
def export_trophies(player: Player, **_: Any) -> dict[str, Any]:
    awards = player.awards.select_related("game").order_by("earned_at", "pk")
    standing = Standing.objects.filter(player=player).first() or Standing()
    return {
        "trophy_points": standing.points,
        "level": standing.level.number,
        "trophies": [
            {
                "code": award.code,
                "name": str(award),
                "game": award.game and award.game.public_id,
                "earned_at": award.earned_at.isoformat(),
                "revoked_at": award.revoked_at and award.revoked_at.isoformat(),
                "revoked_for": award.revoked_for,
            }
            for award in awards
        ],
        # The other tallies are named for feats, and would give the secret ones away.
        "record": {
            name.removeprefix("record."): count
            for name, count in standing.tallies.items()
            if name.startswith("record.")
        },
    }
