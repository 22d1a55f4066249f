from django import template
from django.utils.safestring import SafeString, mark_safe

from rooms.lobby import panel

register = template.Library()


@register.simple_tag(takes_context=True)
def lobby_parts(context: template.Context) -> SafeString:
    player, lobby = context.get("visitor"), panel.current()
    return mark_safe(lobby.count_html() + lobby.listing.html(player.pk if player else None))
