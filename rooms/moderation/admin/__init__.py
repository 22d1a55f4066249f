"""The moderators' admin. Its records are read-only, and change only through `acts`."""

from django.conf import settings
from django.contrib import admin

from rooms.moderation.admin import events, players, reports, rooms, studies  # noqa: F401

admin.site.site_header = admin.site.site_title = f"{settings.SITE_NAME} admin"
admin.site.index_title = "Moderation"
admin.site.enable_nav_sidebar = False
