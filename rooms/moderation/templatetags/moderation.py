from typing import Any

from django import template
from django.db.models import Model

from games.players.admin.lists import link_to
from games.players.models import FOR_GOOD, Player
from rooms.moderation import sanctions
from rooms.moderation.admin.acts import ACTS
from rooms.moderation.models import Report

register = template.Library()
register.simple_tag(link_to)

MOST_COUNTED = 99


@register.simple_tag(takes_context=True)
def act(context: Any, name: str, record: Model | None, report: Report | None = None) -> str:
    return ACTS[name].link(context["request"], record, report)


@register.simple_tag
def open_reports() -> str:
    """How many wait; empty if none do."""
    count = Report.objects.filter(state=Report.State.OPEN)[: MOST_COUNTED + 1].count()
    return f"{MOST_COUNTED}+" if count > MOST_COUNTED else str(count or "")


@register.inclusion_tag("moderation/standing.html")
def standing_sanctions(player: Player) -> dict[str, Any]:
    """What holds against a player now, and why, for their own eyes."""
    return {"sanctions": [(each, each.until >= FOR_GOOD) for each in sanctions.standing(player)]}
