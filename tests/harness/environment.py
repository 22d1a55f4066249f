"""Gives this Python process, and its children, a site of their own to find."""

import gc
import importlib
import os
import secrets
from functools import cache
from pathlib import Path

import django
from django.conf import settings
from django.db import connection

from config.datadir import DataDir, cache_dir

SECRET_KEY = "a key for tests only, shared so that they can make sessions for a running site"

# These choose tools, not a site.
KEPT = {"CROWNHEAD_CACHE_DIR", "CROWNHEAD_CHROMIUM", "CROWNHEAD_SERVERS", "CROWNHEAD_TABLE_PIECES"}


def scratch_data_dir():
    """A data folder that does not exist yet, with a path short enough for sockets."""
    return DataDir(Path("/tmp").resolve() / f"crownhead-test-{secrets.token_hex(6)}")


def clean_environment():
    """Our environment, less every setting of a site."""
    # A site would spend minutes on endgame tables, and play differently once they were there.
    return {"CROWNHEAD_TABLE_PIECES": "0"} | {
        name: value
        for name, value in os.environ.items()
        if name in KEPT
        or not name.startswith(("CROWNHEAD_", "DATABASE_URL", "REDIS_URL", "DJANGO_"))
    }


@cache
def set_up_django():
    """Set Django up once, on a scratch data folder, never on the developer's own, and give it."""
    data = scratch_data_dir()
    environment = clean_environment()
    os.environ.clear()
    os.environ.update(
        environment,
        DJANGO_SETTINGS_MODULE="tests.harness.settings",
        CROWNHEAD_DATA_DIR=str(data.path),
        CROWNHEAD_SECRET_KEY=SECRET_KEY,
        CROWNHEAD_RATE_LIMITS="off",
    )
    os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_dir() / "numba"))
    _read_settings_again()
    gc.set_threshold(50_000)  # As the `crownhead` command does.
    django.setup()
    assert connection.settings_dict["HOST"] == str(data.sockets)
    # Children choose their own: `crownhead` the real settings, and an xdist worker these.
    del os.environ["DJANGO_SETTINGS_MODULE"]
    return data


def _read_settings_again():
    """Whatever imported the settings before now saw the developer's environment."""
    for name in ("config.settings.application", "config.settings.deployment", "config.settings"):
        importlib.reload(importlib.import_module(name))
    # pytest-django has even set Django up, if the shell names a settings module.
    if settings.configured:
        fresh = importlib.import_module(os.environ["DJANGO_SETTINGS_MODULE"])
        connection.settings_dict.update(fresh.DATABASES["default"])
        for name, value in vars(fresh).items():
            if name.isupper() and name != "DATABASES":
                setattr(settings, name, value)
