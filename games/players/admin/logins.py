"""Logins, of members and of staff."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest

from games.players.admin.lists import CheckedAdmin
from games.players.models import User


@admin.register(User)
class LoginAdmin(CheckedAdmin, UserAdmin):
    """For superusers alone, since whoever can edit a login can make one of themselves."""

    list_display = ["username", "is_staff", "is_superuser", "is_active", "last_login"]
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    filter_horizontal = ()
    readonly_fields = ["last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "password", "last_login", "date_joined"]}),
        (
            "Rights",
            {
                "description": "A moderator has staff status and the Moderators group.",
                "fields": ["is_active", "is_staff", "groups", "is_superuser"],
            },
        ),
    ]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return isinstance(request.user, User) and request.user.is_superuser

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_view_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Their entries in the log would go too. A login is switched off instead."""
        return False
