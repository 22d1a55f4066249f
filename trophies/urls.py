from django.urls import path

from trophies import views
from trophies.profile import views as profile

urlpatterns = [
    path("me/", profile.me, name="me"),
    path("p/<id:public_id>/", profile.profile, name="profile"),
    path("p/<id:public_id>/avatar.svg", profile.avatar, name="avatar"),
    path("p/<id:public_id>/card.png", profile.card, name="profile-card"),
    path("trophies/", views.catalogue, name="trophies"),
    path("trophies/<slug:code>.svg", views.picture, name="trophy-art"),
    path("leaderboards/", views.points_leaderboard, name="points-leaderboard"),
]
