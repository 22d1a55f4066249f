from django.urls import path

from rooms.lobby import views

urlpatterns = [
    path("lobby/", views.lobby, name="lobby"),
    path("lobby/sit/", views.sit, name="lobby-sit"),
]
