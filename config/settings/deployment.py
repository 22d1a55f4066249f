"""Where the site runs, from the environment. docs/operators/deployment.md lists every variable.

Importing this module creates no file and opens no connection.
"""

import logging
import re
import secrets
from hashlib import sha256

from django.core.exceptions import ImproperlyConfigured

from config.datadir import PUSH_KEY_FILE, SECRET_KEY_FILE, DataDir
from config.settings import environment

DEBUG = False

_data = DataDir.from_environment()
DATA_DIR = _data.path

# A key left by a trial of `serve` must not stand in for one that a deployment forgot to set.
_uses_data_dir = bool(
    environment.text("CROWNHEAD_DATA_DIR") or not environment.text("DATABASE_URL")
)
_generated_key = _data.read_key(SECRET_KEY_FILE) if _uses_data_dir else ""
_key = environment.text("CROWNHEAD_SECRET_KEY") or _generated_key
# The throwaway key is for commands that sign nothing; `web` and `worker` refuse to start on it.
SECRET_KEY = _key or secrets.token_urlsafe(50)
SECRET_KEY_FALLBACKS = environment.words("CROWNHEAD_OLD_SECRET_KEYS")
HAS_SECRET_KEY = bool(_key)
IS_LOCAL_SITE = bool(_generated_key)

PUBLIC_URL = environment.origin("CROWNHEAD_PUBLIC_URL")
NETWORK_URL = environment.origin("CROWNHEAD_NETWORK_URL")
_urls = [url for url in (PUBLIC_URL, NETWORK_URL) if url]
HOST_NAMES = [*map(environment.host_of, _urls), *environment.words("CROWNHEAD_ALLOWED_HOSTS")]
ALLOWED_HOSTS = [*HOST_NAMES, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = _urls

TRUSTED_PROXIES = environment.networks("CROWNHEAD_TRUSTED_PROXIES")
if TRUSTED_PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")

# Only a proxy can say that a request came over HTTPS; with none, the redirect would never end.
if TRUSTED_PROXIES and PUBLIC_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = True
    CSRF_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
    SECURE_HSTS_SECONDS = environment.number("CROWNHEAD_HSTS_SECONDS", 30 * 24 * 60 * 60)
    # These ask HSTS to claim subdomains and preloading, but other hosts are not this site's.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# With no key, the site offers no alerts.
PUSH_KEY = environment.text("CROWNHEAD_PUSH_KEY") or (
    _data.read_key(PUSH_KEY_FILE) if _uses_data_dir else ""
)
if not re.fullmatch("([A-Za-z0-9_-]{43})?", PUSH_KEY):
    raise ImproperlyConfigured("CROWNHEAD_PUSH_KEY must be 43 characters of URL-safe Base64.")
# Those of Chrome, Chromium, Firefox, Safari and Edge. A leading dot takes in subdomains.
PUSH_SERVICES = environment.words("CROWNHEAD_PUSH_SERVICES") or [
    "fcm.googleapis.com",
    "jmt17.google.com",
    ".push.services.mozilla.com",
    ".push.apple.com",
    ".notify.windows.com",
]

METRICS_TOKEN = environment.text("CROWNHEAD_METRICS_TOKEN")

_database = environment.database(environment.text("DATABASE_URL") or _data.database_url)
DATABASES = {
    "default": {
        **_database,
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {
            "application_name": "crownhead",
            "connect_timeout": 3,
            **_database["OPTIONS"],
            # Together these give the move path prepared statements.
            "server_side_binding": True,
            "prepare_threshold": 2,
            "pool": {
                "min_size": 1,
                "max_size": environment.number("CROWNHEAD_DATABASE_POOL", 20, minimum=2),
                "timeout": 5,
                # The pool doubles its wait after each failed attempt. Giving up early lets the
                # next request try at once when Postgres is back.
                "reconnect_timeout": 2,
            },
        },
    }
}

REDIS_URL = environment.redis_url("REDIS_URL", _data.redis_url)
# Channels ignore the database number, so every name in Redis says which site it belongs to.
_site = sha256(f"{environment.redis_database(REDIS_URL)} {_key}".encode()).hexdigest()
REDIS_PREFIX = f"crownhead-{_site[:12]}"
CHANNEL_LAYERS = {
    "default": {
        "BACKEND": "rooms.sockets.layer.SteadyChannelLayer",
        "CONFIG": {
            "hosts": [{"address": REDIS_URL, "socket_connect_timeout": 1}],
            "prefix": REDIS_PREFIX,
        },
    }
}
# Heals lost broadcasts. It would hide a broken one too, so a test turns it off.
VERSION_POLL = True

STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "config.server.staticfiles.VersionedStorage"},
}


def _shorten_wrong_host(record: logging.LogRecord) -> bool:
    """Scanners try wrong host names all day, so each gets a line and no traceback."""
    record.msg = record.getMessage().replace("to ALLOWED_HOSTS", "to CROWNHEAD_ALLOWED_HOSTS")
    record.args, record.exc_info = (), None
    return True


_level = environment.choice("CROWNHEAD_LOG_LEVEL", ["DEBUG", "INFO", "WARNING", "ERROR"], "INFO")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        **{name: {"level": _level} for name in ("config", "games", "rooms", "trophies")},
        "django": {"handlers": [], "level": "WARNING"},
        # A 404 or a refused move is a visitor's business, not the operator's.
        "django.request": {"level": "DEBUG" if _level == "DEBUG" else "ERROR"},
        "django.security.DisallowedHost": {"filters": [_shorten_wrong_host]},
    },
}
