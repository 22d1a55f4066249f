from django.urls import path

from games.learn.puzzles import views

urlpatterns = [
    path("puzzles/", views.next_puzzle, name="puzzles"),
    path("puzzles/daily/", views.daily_puzzle, name="daily-puzzle"),
    path("puzzles/mistakes/", views.next_mistake, name="mistakes"),
    path("puzzles/mistakes/<id:public_id>/<int:ply>/", views.mistake, name="mistake"),
    path("puzzles/<slug:puzzle_id>.png", views.picture, name="puzzle-picture"),
    path("puzzles/<slug:puzzle_id>/", views.puzzle, name="puzzle"),
]
