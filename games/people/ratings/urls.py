from django.urls import path

from games.people.ratings import views

urlpatterns = [
    path("leaderboards/<slug:board>/", views.ratings_leaderboard, name="ratings-leaderboard"),
    path(
        "leaderboards/<slug:board>/bots/",
        views.ratings_leaderboard,
        {"of_bots": True},
        name="bots-leaderboard",
    ),
]
