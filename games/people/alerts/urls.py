from django.urls import path

from games.people.alerts import views

urlpatterns = [
    path("alerts/key/", views.key, name="alerts-key"),
    path("alerts/on/", views.subscribe, name="alerts-on"),
    path("alerts/off/", views.unsubscribe, name="alerts-off"),
    path("alerts/seen/", views.seen, name="alerts-seen"),
]
