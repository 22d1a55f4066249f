from django.apps import AppConfig


class ChatConfig(AppConfig):
    name = "rooms.chat"

    def ready(self) -> None:
        from rooms import partials
        from rooms.chat.log import render_chat

        partials.register("chat", render_chat)
