from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.crypto import salted_hmac

from games.people.alerts import keys

register = template.Library()


@register.simple_tag(takes_context=True)
def alerts_script(context: template.Context) -> str:
    """A subscription ends with its session, so the script renews it when `session` changes."""
    if not settings.PUSH_KEY:
        return ""
    who = f"{context['visitor'].pk} {context['request'].session.session_key}"
    values = {
        "key": keys.public_key(settings.PUSH_KEY),
        "session": salted_hmac("alerts", who, algorithm="sha256").hexdigest()[:12],
    }
    return render_to_string("alerts/script.html", values)


@register.simple_tag
def site_sends_alerts() -> bool:
    return bool(settings.PUSH_KEY)
