from django.urls import path

from games.analysis import engine_views

urlpatterns = [
    path("analysis/engine/", engine_views.engine, name="analysis-engine"),
]
