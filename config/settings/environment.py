"""Readers for environment variables. Each refuses a bad value by naming it."""

import os
import re
import unicodedata
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.validators import URLValidator, validate_email
from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict

# Control characters, those that turn the text after them round, and bytes that are not UTF-8.
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def text(name: str) -> str:
    """A blank variable is an unset one, as compose and systemd pass them."""
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def _not(name: str, wanted: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} must be {wanted}, not {text(name)!r}.")


def line(name: str, longest: int, default: str = "") -> str:
    """Words for people to read, on one line."""
    value = unicodedata.normalize("NFC", " ".join(text(name).split()))
    if _NOT_TEXT.search(value):
        raise _not(name, "plain text in UTF-8, with no control characters")
    if len(value) > longest:
        raise ImproperlyConfigured(
            f"{name} must be at most {longest} characters long, and it has {len(value)}."
        )
    if value and not any(map(str.isalnum, value)):
        raise _not(name, "text with a letter or a digit in it")
    return value or default


def contact(name: str) -> str:
    """An email address or a web page's; or ""."""
    if not (value := line(name, 200)):
        return ""
    with suppress(ValidationError):
        (URLValidator(["http", "https"]) if "://" in value else validate_email)(value)
        return value
    raise _not(name, "an email address, or a page such as https://example.org/contact")


def number(name: str, default: int, minimum: int = 0) -> int:
    with suppress(ValueError):
        if minimum <= (value := int(text(name) or default)) < 10**9:
            return value
    raise _not(name, f"a whole number from {minimum}")


def seconds(name: str, default: float) -> float:
    with suppress(ValueError):
        if 0 <= (value := float(text(name) or default)) < 10**6:
            return value
    raise _not(name, "a number of seconds")


def switch(name: str, default: bool) -> bool:
    return choice(name, ["ON", "OFF"], "ON" if default else "OFF") == "ON"


def choice(name: str, choices: list[str], default: str) -> str:
    if (value := text(name).upper() or default) not in choices:
        raise _not(name, f"one of {', '.join(choices)}")
    return value


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(word, strict=False) for word in words(name)]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} must list addresses or networks: {error}.") from None


def origin(name: str) -> str:
    """A scheme, a host and perhaps a port, with no trailing slash; or ""."""
    value = text(name).rstrip("/").lower()
    if not value:
        return ""
    with suppress(ValueError):
        parts = urlsplit(value)
        if parts.hostname and parts.port != 0 and parts.username is None:
            for scheme, usual_port in (("http", ":80"), ("https", ":443")):
                if value == f"{scheme}://{parts.netloc}":
                    return value.removesuffix(usual_port)
    raise ImproperlyConfigured(f"{name} must look like https://play.example.com, not {value!r}.")


def host_of(url: str) -> str:
    """The host of `url`, spelled as ALLOWED_HOSTS wants it."""
    host = urlsplit(url).hostname or ""
    return f"[{host}]" if ":" in host else host


def redis_url(name: str, default: str) -> str:
    url = text(name) or default
    if not url.startswith(("redis://", "rediss://", "unix://")):
        raise ImproperlyConfigured(f"{name} must start with redis://, rediss:// or unix://.")
    return url


def redis_database(url: str) -> str:
    """The database number, which is the URL's `db` option or else its path."""
    parts = urlsplit(url)
    in_path = "" if parts.scheme == "unix" else parts.path.strip("/")
    return dict(parse_qsl(parts.query)).get("db") or in_path or "0"


def database(url: str) -> dict[str, Any]:
    """Django's connection settings for `url`, read by libpq so that it means what psql means."""
    try:
        options = conninfo_to_dict(url)
    except ProgrammingError:
        options = {}  # libpq's message may quote the password.
    if not options.get("dbname"):
        raise ImproperlyConfigured("DATABASE_URL must look like postgresql://USER@HOST/NAME.")
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": options.pop("dbname"),
        **{key.upper(): options.pop(key, "") for key in ("user", "password", "host", "port")},
        "OPTIONS": options,
    }
