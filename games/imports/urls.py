from django.urls import path

from games.imports import views

urlpatterns = [
    path("import/", views.import_games, name="import"),
    path("import/<id:public_id>/", views.report, name="import-report"),
    path("import/<id:public_id>/encoding/", views.change_encoding, name="import-encoding"),
    path("import/<id:public_id>/rules/", views.change_rules, name="import-rules"),
    path("import/<id:public_id>/delete/", views.delete, name="import-delete"),
]
