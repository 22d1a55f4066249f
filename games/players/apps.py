from django.apps import AppConfig
from django.urls import register_converter
from django.utils.module_loading import autodiscover_modules

from games.players.ids import PublicIdConverter


class PlayersConfig(AppConfig):
    name = "games.players"

    def ready(self) -> None:
        register_converter(PublicIdConverter, "id")
        autodiscover_modules("notices")
