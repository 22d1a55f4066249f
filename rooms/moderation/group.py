"""The Moderators group."""

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db.models import Q

NAME = "Moderators"
PERMISSIONS = {
    "admin": ["view_logentry"],
    "analysis": ["view_study"],
    "chat": ["view_message"],
    "events": ["view_event"],
    "games": ["view_game"],
    "moderation": [
        *("view_report", "dismiss_report", "close_room", "abort_game", "hide_message"),
        *("view_sanction", "reset_name", "mute_player", "ban_player", "undo_sanction"),
        *("close_event", "reset_event_names", "hide_study", "restore_study"),
    ],
    "players": ["view_player"],
    "rooms": ["view_room"],
    "trophies": ["view_award", "revoke_award"],
}


def keep_group() -> Group:
    """Make the group if it is missing, and give it these permissions and no others."""
    wanted = Q()
    for label, codenames in PERMISSIONS.items():
        # Django makes each app's permissions in turn, and some come after this one.
        create_permissions(apps.get_app_config(label), verbosity=0)
        wanted |= Q(content_type__app_label=label, codename__in=codenames)
    group, _ = Group.objects.get_or_create(name=NAME)
    group.permissions.set(Permission.objects.filter(wanted))
    return group
