"""A moderator takes a trophy back."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction
from django.utils import timezone

from games.lib.refusals import Invalid
from games.play.settlement import hold
from games.players.models import User
from trophies import notices
from trophies.ledger import points_of
from trophies.models import Award, Standing


def revoke(award: Award, by: User, reason: str) -> bool:
    """Revoke an award for good, tell its holder and log it. False if it was no longer held."""
    if not (reason := reason.strip()):
        raise Invalid("Give a reason for revoking the trophy.", field="reason")
    player = award.player
    with transaction.atomic():
        hold(player)
        held = player.awards.filter(pk=award.pk, revoked_at=None)
        if not held.update(revoked_at=timezone.now(), revoked_by=by, revoked_for=reason):
            return False
        award.refresh_from_db()
        Standing.objects.filter(player=player).update(points=points_of(player.awards.all()))
        notices.REVOKED.send(player.pk, trophy=award.code, reason=reason)
        LogEntry.objects.log_actions(by.pk, [award], CHANGE, f"Revoked from {player}: {reason}")
    return True
