from django.conf import settings
from django.utils.text import slugify


def file_stem(*parts: str) -> str:
    """A download's name, less its extension: the site's own, then the parts that are not empty."""
    return "-".join(filter(None, (slugify(settings.SITE_NAME, allow_unicode=True), *parts)))
