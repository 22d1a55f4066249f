from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        # Every app keeps its signal receivers in a `receivers` module.
        autodiscover_modules("receivers")
