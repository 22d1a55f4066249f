from django.urls import path

from trophies.profile import views as profile

urlpatterns = [
    path("p/<id:public_id>/avatar.svg", profile.avatar, name="avatar"),
]
