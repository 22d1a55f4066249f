from django.contrib import admin
from django.urls import include, path

from config import health, metrics

urlpatterns = [
    path("", include("rooms.urls")),
    path("", include("rooms.pages.urls")),
    path("", include("rooms.quick.urls")),
    path("", include("rooms.challenges.urls")),
    path("", include("rooms.chat.urls")),
    path("", include("rooms.events.urls")),
    path("", include("rooms.moderation.urls")),
    path("", include("games.players.urls")),
    path("", include("games.accounts.urls")),
    path("", include("games.alerts.urls")),
    path("", include("games.analysis.urls")),
    path("", include("games.bots.urls")),
    path("", include("games.puzzles.urls")),
    path("", include("games.ratings.urls")),
    path("", include("games.replay.urls")),
    path("", include("games.reviews.urls")),
    path("", include("games.imports.urls")),
    path("", include("games.lessons.urls")),
    path("", include("trophies.urls")),
    path("admin/", admin.site.urls),
    path("healthz", health.healthz),
    path("metrics", metrics.metrics),
]
