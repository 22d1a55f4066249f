from django.urls import path

from games.bots import views

urlpatterns = [
    path("practice/", views.practice, name="practice"),
    path("g/<id:public_id>/hint/", views.hint, name="hint"),
]
