"""Readers for environment variables, on environs. Each refuses a bad value by naming it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from django.core.exceptions import ImproperlyConfigured
from environs import Env, EnvError
from marshmallow.validate import OneOf, Range, Regexp
from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict


class _Env(Env):
    def _get_value(self, env_key: str, default: Any) -> Any:
        """A blank variable is an unset one, as compose and systemd pass them."""
        return os.environ.get(env_key, "").strip() or default


_env = _Env()


@contextmanager
def _must(name: str, requirement: str, *, secret: bool = False) -> Iterator[None]:
    try:
        yield
    except EnvError:
        given = "" if secret else f", not {text(name)!r}"
        raise ImproperlyConfigured(f"{name} must {requirement}{given}.") from None


def text(name: str) -> str:
    return _env.str(name, "")


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def number(name: str, default: int, minimum: int = 0) -> int:
    with _must(name, f"be a whole number from {minimum}"):
        return _env.int(name, default, validate=Range(minimum, 10**9, max_inclusive=False))


def seconds(name: str, default: float) -> float:
    with _must(name, "be a number of seconds"):
        return _env.float(name, default, validate=Range(0, 10**6, max_inclusive=False))


def switch(name: str, default: bool) -> bool:
    return choice(name, ["ON", "OFF"], "ON" if default else "OFF") == "ON"


def choice(name: str, choices: list[str], default: str) -> str:
    with _must(name, f"be one of {', '.join(choices)}"):
        return _env.str(name, default, validate=lambda value: OneOf(choices)(value.upper())).upper()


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
    with _must(name, "start with redis://, rediss:// or unix://", secret=True):
        return _env.str(name, default, validate=Regexp("(rediss?|unix)://"))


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
