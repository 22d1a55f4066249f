"""Starts and watches the processes of a site on one machine: Postgres, Redis, web and workers."""

from django.core.management import CommandError


class LaunchError(CommandError):
    """Something cannot start. The message is one line that says why."""
