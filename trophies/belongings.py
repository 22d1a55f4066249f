from typing import Any

from games.players.models import Player
from games.players.ownership import Belongings
from trophies import ledger
from trophies.models import Award, EventFact, Fact, Outcome, Standing


class Trophies(Belongings):
    by_hand = (Fact.player, Fact.opponent, EventFact.player, Award.player, Standing.player)

    def merge(self, guest: Player, member: Player) -> None:
        _merge_facts(guest, member)
        _merge_awards(guest, member)
        if Standing.objects.filter(player=guest).delete()[0]:
            ledger.recount(member)

    def delete(self, player: Player) -> None:
        player.facts.all().delete()
        player.event_facts.all().delete()
        player.awards.all().delete()
        Standing.objects.filter(player=player).delete()

    def export(self, player: Player) -> dict[str, Any]:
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
