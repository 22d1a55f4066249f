from django.apps import AppConfig


class ChatConfig(AppConfig):
    name = "rooms.chat"

    def ready(self) -> None:
        from rooms.chat.log import render_chat
        from rooms.display import partials

        partials.register("chat", render_chat)
