"""What the operator calls the site. These are built-in tags, as some pages have no request."""

from django import template
from django.conf import settings

from games.lib.downloads import file_stem

register = template.Library()
register.simple_tag(file_stem)


@register.simple_tag
def site_name() -> str:
    return settings.SITE_NAME


@register.simple_tag
def site_welcome() -> str:
    return settings.SITE_WELCOME
