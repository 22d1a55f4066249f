from django.urls import path

from games.people.programs import views

urlpatterns = [
    path("account/bots/", views.own_bots, name="account-bots"),
    path("account/bots/<slug:public_id>/token/", views.replace_token, name="bot-token"),
    path("account/bots/<slug:public_id>/revoke/", views.revoke_token, name="bot-revoke"),
    path("account/bots/<slug:public_id>/delete/", views.delete, name="bot-delete"),
]
