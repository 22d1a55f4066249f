from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from games.lib.prepared import each_of, prepared
from games.players.models import Notice, Player


def test_a_query_is_written_once_and_answers_for_the_values_of_each_call(db):
    ann, bob, _ = (Player.objects.create(name=name) for name in ("Ann", "Bob'; --", "Cy"))
    written = []

    @prepared
    def named(name, among):
        written.append(1)
        guests = Player.objects.filter(kind=Player.Kind.GUEST, pk__in=each_of(among))
        return guests.exclude(name=name).order_by("pk")

    assert named("Cy", [ann.pk, bob.pk]) == [ann, bob]
    assert named(bob.name, [ann.pk, bob.pk]) == [ann]
    assert named("Cy", []) == []
    assert named.first("Ann", [ann.pk]) is None
    assert vars(named.first("", [ann.pk])).keys() == vars(Player.objects.get(pk=ann.pk)).keys()
    assert len(written) == 1


def test_related_objects_come_with_the_one_query(db, django_assert_num_queries):
    ann = Player.objects.create(name="Ann")
    Notice.objects.create(player=ann, title="Hello")
    notices = prepared(lambda who: Notice.objects.filter(player=who).select_related("player"))

    with django_assert_num_queries(1):
        assert [(each.title, each.player.name) for each in notices(ann.pk)] == [("Hello", "Ann")]


def test_each_thread_asks_on_its_own_connection(db):
    ann = Player.objects.create(name="Ann")
    names = prepared(lambda pk: Player.objects.filter(pk=pk).values_list("name", flat=True))

    def elsewhere():
        try:
            return names(ann.pk)
        finally:
            connection.close()

    assert names(ann.pk) == ["Ann"]
    with ThreadPoolExecutor(1) as thread:
        # This test's transaction has not committed.
        assert thread.submit(elsewhere).result() == []
