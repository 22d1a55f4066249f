from django.urls import path

from rooms.events.consumers import EventConsumer

websocket_urlpatterns = [
    path("ws/e/<str:code>/", EventConsumer.as_asgi(), {"page": "event"}),
    path("ws/e/<str:code>/screen/", EventConsumer.as_asgi(), {"page": "screen"}),
]
