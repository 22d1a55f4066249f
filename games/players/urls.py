from django.urls import path

from games.players import notices

urlpatterns = [
    path("notices/", notices.collect, name="notices"),
    path("notices/dismiss/", notices.dismiss, name="dismiss-notice"),
]
