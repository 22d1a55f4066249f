from django.urls import path

from games.records.replay import views

urlpatterns = [
    path("g/<id:public_id>/", views.replay, name="replay"),
    path("g/<id:public_id>.png", views.picture, name="game-picture"),
    path("g/<id:public_id>.pdn", views.game_pdn, name="game-pdn"),
    path("p/<id:public_id>/games.pdn", views.player_pdn, name="player-pdn"),
]
