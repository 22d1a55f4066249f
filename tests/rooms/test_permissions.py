"""Every action in a room, tried by every kind of person."""

from dataclasses import dataclass, field
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from games import play
from games.models import Game, Seat
from games.players.models import FOR_GOOD, Block, Player
from games.rules.sides import FIRST, SECOND
from rooms.chat.models import Message
from rooms.models import Member, Room
from rooms.moderation.models import Report
from rooms.play import rematch
from rooms.play.seats import join, open_room
from tests.cast import client_of, guest, play_moves, terms

ROLES = ("first", "second", "host", "spectator", "banned", "stranger", "nameless")
"""The host has no seat. `banned` is each of the first four in turn, once banned. A stranger has a
name but has not joined this room; a nameless visitor has no cookie."""

OK, NO, NOT_NOW = 302, 403, 409


class Scene:
    def __init__(self):
        self.first, self.second, self.host, self.spectator, self.stranger, self.other = (
            guest(name) for name in ("Ann", "Bob", "Hana", "Sam", "Stan", "Olga")
        )
        seats = {FIRST: self.first, SECOND: self.second}
        self.room = open_room(terms(clock="30+0"), seats, host=self.host)
        self.game = self.room.game
        for person in (self.spectator, self.other):
            join(self.room.pk, person)
        people = (self.first, self.second, self.host, self.spectator, self.stranger)
        self.clients = {None: Client()} | {person: client_of(person) for person in people}

    def post(self, person, path, fields):
        return self.clients[person].post(path, fields)


def fresh(scene):
    pass


def first_challenges_second(scene):
    play.stand(scene.game.pk, scene.second.pk)
    Room.objects.update(host=scene.first, kept_for=scene.second)


def under_way(scene):
    play_moves(scene.game, "11-15 23-19")


def first_offers_a_draw(scene):
    under_way(scene)
    play.offer_draw(scene.game.pk, scene.first.pk)


def first_asks_to_take_back(scene):
    under_way(scene)
    play.takeback(scene.game.pk, scene.first.pk)


def second_has_left(scene):
    under_way(scene)
    long_ago = timezone.now() - timedelta(hours=1)
    Game.objects.update(started_at=long_ago)
    Member.objects.update(away_since=None)
    Member.objects.filter(player=scene.second).update(away_since=long_ago)


def over(scene):
    play.resign(scene.game.pk, scene.first.pk)


def first_offers_a_rematch(scene):
    over(scene)
    rematch.offer_or_accept(scene.room.pk, scene.first)


def closed_to_spectators(scene):
    Room.objects.update(spectators_allowed=False)


def everyone_has_blocked_another(scene):
    people = Player.objects.exclude(pk=scene.other.pk)
    Block.objects.bulk_create(Block(player=each, target=scene.other) for each in people)


@dataclass
class Row:
    action: str
    setting: object
    answers: tuple[int, ...]
    fields: dict = field(default_factory=dict)


OTHER = {"player": lambda scene: scene.other.public_id}
MOVE = {"turn": lambda scene: scene.game.turn_token, "move": "11-15"}
JOIN = {"code": lambda scene: scene.room.code, "name": "Newcomer"}

# fmt: off
TABLE = [
    #                                                first second  host spect banned stranger none
    Row("move",             fresh,                   (200, NO,      NO,  NO,  NO,  NO,  NO), MOVE),
    Row("resign",           under_way,               (OK,  OK,      NO,  NO,  NO,  NO,  NO)),
    Row("draw",             under_way,               (OK,  OK,      NO,  NO,  NO,  NO,  NO)),
    Row("draw/offer",       under_way,               (OK,  OK,      NO,  NO,  NO,  NO,  NO)),
    Row("draw/accept",      first_offers_a_draw,     (NOT_NOW, OK,  NO,  NO,  NO,  NO,  NO)),
    Row("takeback/offer",   under_way,               (OK,  OK,      NO,  NO,  NO,  NO,  NO)),
    Row("takeback/accept",  first_asks_to_take_back, (NOT_NOW, OK,  NO,  NO,  NO,  NO,  NO)),
    Row("rematch/offer",    over,                    (OK,  OK,      NO,  NO,  NO,  NO,  NO)),
    Row("rematch/accept",   first_offers_a_rematch,  (NOT_NOW, OK,  NO,  NO,  NO,  NO,  NO)),
    Row("rematch/withdraw", first_offers_a_rematch,  (OK,  NOT_NOW, NO,  NO,  NO,  NO,  NO)),
    Row("draw/decline",     first_offers_a_draw,     (NOT_NOW, OK,  NO,  NO,  NO,  NO,  NO)),
    Row("takeback",         under_way,               (OK,  OK,      NO,  NO,  NO,  NO,  NO)),
    Row("takeback/decline", first_asks_to_take_back, (NOT_NOW, OK,  NO,  NO,  NO,  NO,  NO)),
    Row("claim/win",        second_has_left,         (OK,  NOT_NOW, NO,  NO,  NO,  NO,  NO)),
    Row("claim/draw",       second_has_left,         (OK,  NOT_NOW, NO,  NO,  NO,  NO,  NO)),
    Row("rematch",          over,                    (OK,  OK,      NO,  NO,  NO,  NO,  NO)),
    Row("rematch/decline",  first_offers_a_rematch,  (OK,  OK,      NO,  NO,  NO,  NO,  NO)),
    Row("challenge/accept",   first_challenges_second, (NO, OK,     NO,  NO,  NO,  NO,  NO)),
    Row("challenge/decline",  first_challenges_second, (NO, OK,     NO,  NO,  NO,  NO,  NO)),
    Row("challenge/withdraw", first_challenges_second, (OK, NO,     NO,  NO,  NO,  NO,  NO)),
    Row("spectators/open",  closed_to_spectators,    (NO,  NO,      OK,  NO,  NO,  NO,  NO)),
    Row("spectators/close", fresh,                   (NO,  NO,      OK,  NO,  NO,  NO,  NO)),
    Row("remove",           fresh,                   (NO,  NO,      OK,  NO,  NO,  NO,  NO), OTHER),
    Row("chat",             fresh,                   (OK,  OK,      OK,  OK,  NO,  NO,  NO),
        {"text": "Hi"}),
    Row("mute",             fresh,                   (OK,  OK,      OK,  OK,  NO,  OK,  NO), OTHER),
    Row("block",            fresh,                   (OK,  OK,      OK,  OK,  NO,  OK,  NO), OTHER),
    Row("block",            closed_to_spectators,    (OK,  OK,      OK,  NO,  NO,  NO,  NO), OTHER),
    Row("unblock",     everyone_has_blocked_another, (OK,  OK,      OK,  OK,  NO,  OK,  NO), OTHER),
    Row("report",           fresh,                   (OK,  OK,      OK,  OK,  NO,  OK,  OK),
        OTHER | {"reason": "spam"}),
    Row("report",           closed_to_spectators,    (OK,  OK,      OK,  NO,  NO,  NO,  NO),
        OTHER | {"reason": "spam"}),
    Row("join",             fresh,                   (OK,  OK,      OK,  OK,  NO,  OK,  OK), JOIN),
    Row("join",             closed_to_spectators,    (OK,  OK,      OK,  NO,  NO,  NO,  NO), JOIN),
]
# fmt: on


def state():
    """All that an action could change, apart from who was last seen when, in one quick query."""
    parts = [
        "(game_id, spectators_allowed, rematch_offered_by_id) FROM rooms_room",
        "(player_id, removed) FROM rooms_member",
        *(f"t FROM {model._meta.db_table} t" for model in (Game, Seat, Message, Block, Report)),
    ]
    with connection.cursor() as cursor:
        cursor.execute(" UNION ".join("SELECT " + p.replace(" FROM", "::text FROM") for p in parts))
        return set(cursor.fetchall())


def attempt(scene, row, person, banned=False):
    """Give the status, having checked that only a success changes anything; then undo it all."""
    fields = {name: each(scene) if callable(each) else each for name, each in row.fields.items()}
    path = "/join/" if row.action == "join" else f"/r/{scene.room.code}/{row.action}/"
    with transaction.atomic():
        if banned:
            Player.objects.filter(pk=person.pk).update(banned_until=FOR_GOOD)
        before = state()
        status = scene.post(person, path, fields).status_code
        # Joining again changes nothing.
        if status >= 400 or row.action != "join":
            assert (state() != before) == (status < 400), f"{person} got {status}"
        transaction.set_rollback(True)
    return status


@pytest.mark.parametrize("row", TABLE, ids=lambda row: f"{row.action}-{row.setting.__name__}")
def test_only_the_right_people_can(db, row):
    scene = Scene()
    row.setting(scene)
    answers = {}
    for role in ROLES:
        if role == "banned":
            people = [getattr(scene, each) for each in ROLES[:4]]
            (answers[role],) = {attempt(scene, row, person, banned=True) for person in people}
        else:
            answers[role] = attempt(scene, row, getattr(scene, role, None))
    assert answers == dict(zip(ROLES, row.answers, strict=True))


def routes(resolver):
    for each in resolver.url_patterns:
        yield from routes(each) if isinstance(each, URLResolver) else [str(each.pattern)]


def test_every_route_under_a_room_has_a_row():
    prefix, only_read = "r/<str:code>/", {"", "people", "qr.svg"}
    found = {
        route.removeprefix(prefix).rstrip("/")
        for route in routes(get_resolver())
        if route.startswith(prefix)
    }
    assert found - only_read | {"join"} == {row.action for row in TABLE}
