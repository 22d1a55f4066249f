from django.urls import path

from games.learn.lessons import views

urlpatterns = [
    path("learn/", views.index, name="learn"),
    path("learn/<slug:course>/<slug:slug>/", views.lesson_page, name="lesson"),
    path("learn/<slug:course>/<slug:slug>/progress/", views.keep, name="lesson-progress"),
    path("learn/<slug:course>/<slug:slug>/playout/", views.play_out, name="lesson-playout"),
]
