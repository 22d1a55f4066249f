"""Readers for environment variables. Each refuses a bad value by naming its variable."""

import os
import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def number(name: str, default: int, minimum: int = 0) -> int:
    value = text(name) or str(default)
    if not (value.isascii() and value.isdigit() and len(value) < 10 and int(value) >= minimum):
        raise ImproperlyConfigured(f"{name} must be a whole number from {minimum}, not {value!r}.")
    return int(value)


def seconds(name: str, default: float) -> float:
    value = text(name) or str(default)
    if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", value):
        raise ImproperlyConfigured(f"{name} must be a number of seconds, not {value!r}.")
    return float(value)


def switch(name: str, default: bool) -> bool:
    return choice(name, ["ON", "OFF"], "ON" if default else "OFF") == "ON"


def choice(name: str, choices: list[str], default: str) -> str:
    value = text(name).upper() or default
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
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
    try:
        parts = urlsplit(value)
        if parts.hostname and parts.port != 0 and parts.username is None:
            for scheme, usual_port in (("http", ":80"), ("https", ":443")):
                if value == f"{scheme}://{parts.netloc}":
                    return value.removesuffix(usual_port)
    except ValueError:
        pass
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
