from django.urls import path, re_path
from django.views.generic import RedirectView

from games.players.ids import PATTERN
from games.records.replay.views import game_pdn
from rooms.api import views

urlpatterns = [
    path("api/account", views.account),
    path("api/account/playing", views.playing),
    path("api/bot/account/upgrade", views.upgrade),
    path("api/users/status", views.status),
    path("api/challenge/<str:whom>", views.challenge),
    path("api/challenge/<id:public_id>/accept", views.accept),
    path("api/challenge/<id:public_id>/decline", views.decline),
    path("api/challenge/<id:public_id>/cancel", views.cancel),
    path("api/bot/game/<id:public_id>", views.game),
    path("api/bot/game/<id:public_id>/abort", views.abort),
    path("api/bot/game/<id:public_id>/resign", views.resign),
    path("api/bot/game/<id:public_id>/chat", views.talk),
    re_path(
        f"^api/bot/game/(?P<public_id>{PATTERN})/draw/(?P<answer>yes|true|no|false)$", views.draw
    ),
    re_path("^api/", views.unknown),
    path("game/export/<id:public_id>", game_pdn),
    # Where clients tell their owners to watch.
    re_path(f"^(?P<game>{PATTERN})/(?:white|black)$", RedirectView.as_view(url="/g/%(game)s/")),
]
