from django.urls import path

from rooms.moderation import views

urlpatterns = [
    path("r/<str:code>/report/", views.report, name="report"),
    path("studies/<id:public_id>/report/", views.report_study, name="report-study"),
]
