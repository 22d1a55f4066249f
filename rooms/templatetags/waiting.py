from django import template

from rooms.inbox import Waiting

register = template.Library()


@register.simple_tag(takes_context=True)
def waiting_count(context: template.Context) -> str:
    """The header's count. A view that has read `waiting_for_visitor` saves it the query."""
    player = context.get("visitor")
    if not player:
        return ""
    return (context.get("waiting_for_visitor") or Waiting.of(player.pk)).html()
