from django import template
from django.db.models import QuerySet

from games.learn.analysis.models import Study
from games.players.models import Player

register = template.Library()


@register.simple_tag
def studies_of(player: Player, own: bool) -> QuerySet[Study]:
    """The latest first. Those that a moderator hid are for their owner's eyes."""
    studies = player.studies.defer("document").order_by("-saved_at")
    return studies if own else studies.filter(hidden=False)
