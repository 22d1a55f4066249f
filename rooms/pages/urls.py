from django.urls import path

from rooms.pages import preview, views

urlpatterns = [
    path("", views.home, name="home"),
    path("yours/", views.yours, name="yours"),
    path("rules/", views.rules_index, name="rules-index"),
    path("rules/<slug:key>/", views.rules_page, name="rules"),
    path("robots.txt", views.robots),
    path("favicon.ico", views.favicon),
    path("preview.png", preview.preview, name="preview"),
    path("site.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.service_worker),
]
