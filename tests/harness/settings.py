"""The real settings, less a cost that each test would pay. A `Site` runs without this."""

from config.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
