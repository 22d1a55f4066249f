from django import template
from django.utils.safestring import SafeString, mark_safe

from rooms.lobby import panel

register = template.Library()


@register.simple_tag(takes_context=True)
def lobby_part(context: template.RequestContext, name: str) -> SafeString:
    """One of `panel.Parts`. A page's parts all come from one reading."""
    player, kept = context.get("visitor"), vars(context.request)
    if "lobby_parts" not in kept:
        kept["lobby_parts"] = panel.current().parts(player.pk if player else None)
    return mark_safe(getattr(kept["lobby_parts"], name))
