from django.contrib import admin
from django.urls import include, path

from config import about
from config.server import health
from rooms.lobby import start

urlpatterns = [
    path("", include("rooms.urls")),
    path("", include("rooms.pages.urls")),
    path("", include("rooms.lobby.urls")),
    path("", include("rooms.lobby.quick.urls")),
    path("", include("rooms.lobby.challenges.urls")),
    path("", include("rooms.api.urls")),
    path("", include("rooms.chat.urls")),
    path("", include("rooms.events.urls")),
    path("", include("rooms.moderation.urls")),
    path("", include("rooms.results.urls")),
    path("", include("games.players.urls")),
    path("", include("games.people.accounts.urls")),
    path("", include("games.people.alerts.urls")),
    path("", include("games.people.programs.urls")),
    path("", include("games.learn.analysis.urls")),
    path("", include("games.bots.urls")),
    path("", include("games.learn.puzzles.urls")),
    path("", include("games.people.ratings.urls")),
    path("", include("games.records.replay.urls")),
    path("", include("games.records.reviews.urls")),
    path("", include("games.imports.urls")),
    path("", include("games.learn.lessons.urls")),
    path("", include("trophies.urls")),
    path("play/", start.play, name="play"),
    path("about/", about.about, name="about"),
    path("privacy/", about.privacy, name="privacy"),
    path("admin/", admin.site.urls),
    path("healthz", health.healthz),
    path("metrics", health.metrics),
]
