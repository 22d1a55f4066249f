from django.urls import include, path

from rooms.events.views import entrants, organiser, pages

_of_an_event = [
    path("", pages.event_page, name="event"),
    path("play/", pages.play, name="event-play"),
    path("results/", pages.results, name="event-results"),
    path("screen/", pages.screen, name="event-screen"),
    path("join/", entrants.join, name="event-join"),
    path("sit-out/", entrants.sit_out, name="event-sit-out"),
    path("leave/", entrants.leave, name="event-leave"),
    path("start/", organiser.start, name="event-start"),
    path("end/", organiser.end, name="event-end"),
    path("copy/", organiser.copy, name="event-copy"),
    path("lock/", organiser.switch(locked=True), name="event-lock"),
    path("unlock/", organiser.switch(locked=False), name="event-unlock"),
    path("settings/", organiser.settings, name="event-settings"),
    path("entrants/<int:key>/", organiser.entrant, name="event-entrant"),
    path("entrants/<int:key>/remove/", organiser.remove, name="event-remove"),
    path("entrants/<int:key>/readmit/", organiser.readmit, name="event-readmit"),
    path("games/<int:key>/", organiser.game, name="event-game"),
]

urlpatterns = [
    path("join/", entrants.code_box, name="join"),
    path("events/", organiser.create, name="events"),
    path("e/<str:code>.csv", pages.standings_csv, name="event-csv"),
    path("e/<str:code>.pdn", pages.games_pdn, name="event-pdn"),
    path("e/<str:code>/", include(_of_an_event)),
]
