from django.urls import path

from rooms.results import views

urlpatterns = [path("g/<id:public_id>/summary/", views.summary, name="game-summary")]
