from django.urls import path

from rooms.lobby.quick import views

urlpatterns = [
    path("quick/", views.quick, name="quick"),
    path("quick/poll/", views.poll, name="quick-poll"),
    path("quick/bot/", views.bot_now, name="quick-bot"),
    path("quick/wait/", views.keep_waiting, name="quick-wait"),
    path("quick/away/", views.away, name="quick-away"),
    path("quick/cancel/", views.cancel, name="quick-cancel"),
    path("quick/accept/", views.accept, name="quick-accept"),
    path("quick/decline/", views.decline, name="quick-decline"),
]
