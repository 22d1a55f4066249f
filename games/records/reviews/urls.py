from django.urls import path

from games.records.reviews import views

urlpatterns = [path("g/<id:public_id>/review/", views.review, name="review")]
