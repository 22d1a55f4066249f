"""Telling the trophies what each entrant did, after an event ends or is corrected."""

from django.db.models import Q

from games.lib.due import postpone
from games.models import Reason
from games.play.earnings import EventRecord, counts_as_played
from games.play.settlement import WAIT_FOR_A_BUSY_PLAYER
from games.players.models import Player
from rooms.events.models import Entrant, Pairing
from trophies import ledger


def report(entrant: Entrant) -> None:
    """Run under the entrant's lock. Waiting for the player's could deadlock with a merge."""
    free = Player.objects.select_for_update(skip_locked=True, no_key=True)
    player = free.filter(pk=entrant.player_id).first()
    if player is None:
        postpone(entrant, "honours_due_at", WAIT_FOR_A_BUSY_PLAYER)
        return
    if player.kind != Player.Kind.FORMER and entrant.state != Entrant.State.REMOVED:
        ledger.record_event(player, _record(entrant))
    Entrant.objects.filter(pk=entrant.pk).update(honours_due_at=None)


def _record(entrant: Entrant) -> EventRecord:
    event = entrant.event
    theirs = Pairing.objects.filter(Q(first=entrant) | Q(second=entrant), game__isnull=False)
    stopped = (Reason.ORGANISER, Reason.MODERATOR)
    opponents = {
        each.second_id if each.first_id == entrant.pk else each.first_id
        for each in theirs.select_related("game")
        if each.game and counts_as_played(each.game) and not each.game.one_device
        if (each.ended_by or each.game.reason) not in stopped
    }
    assert event.finished_at is not None
    won = entrant.place == 1
    return EventRecord(event.pk, event.finished_at, len(opponents), won)
