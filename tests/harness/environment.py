"""Gives this Python process, and its children, a site of their own to find."""

import os
import secrets
from pathlib import Path

import django

from config.datadir import DataDir, cache_dir

SECRET_KEY = "a key for tests only, shared so that they can make sessions for a running site"

# These choose tools, not a site.
KEPT = {"CROWNHEAD_CACHE_DIR", "CROWNHEAD_CHROMIUM", "CROWNHEAD_SERVERS"}


def scratch_data_dir():
    """A data folder that does not exist yet, with a path short enough for sockets."""
    return DataDir(Path("/tmp").resolve() / f"crownhead-test-{secrets.token_hex(6)}")


def clean_environment():
    """Our environment, less every setting of a site."""
    return {
        name: value
        for name, value in os.environ.items()
        if name in KEPT
        or not name.startswith(("CROWNHEAD_", "DATABASE_URL", "REDIS_URL", "DJANGO_"))
    }


def set_up_django():
    """Set Django up on a scratch data folder, never on the developer's own, and give it."""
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
    django.setup()
    # A child that runs `crownhead` gets the real settings.
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    return data
