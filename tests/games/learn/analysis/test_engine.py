"""Asking the engine over HTTP, with its lane run a step at a time."""

from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test import Client

from config.server.worker import LANES, lanes_for
from games import play
from games.engine.search import Analysis
from games.engine.tablebase import builder
from games.learn.analysis import queue, thinker, work
from games.learn.analysis.models import Asker, Search
from games.learn.analysis.work import prune, search_next
from games.players.limits import Limit
from games.rules.position import starting_position
from games.rules.rulesets import AMERICAN, RULE_SETS
from games.rules.state import State, state_after
from tests.cast import client_of, guest, new_game, play_moves
from tests.games.engine.tables import no_tables_yet  # noqa: F401

pytestmark = pytest.mark.django_db

TWO_KINGS = "B:WK29:BK14,K15"
OLD_FOURTEENTH = (
    "11-15 23-19 8-11 22-17 4-8 17-13 15-18 24-20 11-15 28-24 "
    "8-11 26-23 9-14 31-26 6-9 13x6 2x9 26-22 1-6 32-28"
)


@pytest.fixture(autouse=True)
def _short_rounds(monkeypatch):
    monkeypatch.setattr(work, "BUDGETS", [(500,) * 3, (2000,) * 3, (8000,) * 3])
    monkeypatch.setattr(queue, "GONE_AFTER", timedelta(minutes=1))  # The machine may be slow.
    work._thinker()


class Page:
    def __init__(self, name="a", client=None):
        self.client, self.token, self.serial = client or Client(), name * 8, 0

    def post(self, **fields):
        fields = {"page": self.token, "serial": self.serial} | fields
        return self.client.post("/analysis/engine/", fields)

    def ask(self, **question):
        self.serial, self.question = self.serial + 1, question
        return self.again()

    def again(self):
        return self.post(**self.question).json()

    def answer(self, **question):
        self.ask(**question)
        while search_next():
            pass
        return self.again()


def looked_at():
    return Search.objects.exclude(answer={}).count()


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_stranger_is_told_to_wait_then_gets_three_lines_that_deepen(rules):
    page = Page()
    waiting = page.ask(variant=rules.key)
    assert (waiting["status"], waiting["message"]) == ("waiting", "Waiting for the engine…")
    search_next()
    first = page.again()
    last = page.answer(variant=rules.key)
    assert (first["status"], last["status"]) == ("deepening", "done")
    assert last["depth"] > first["depth"]
    for update in (first, last):
        lines = update["lines"]
        assert len({line["moves"][0] for line in lines}) == 3
        assert lines == sorted(lines, key=lambda line: -line["score"])
        for line in lines:
            state_after(rules, starting_position(rules), line["moves"])
            assert line["notation"].startswith(f"1. {line['moves'][0]}")


def test_a_win_is_told_from_either_side():
    update = Page().answer(fen="B:W23:B5,14", moves="14-18")
    assert update["turn"] == "second"
    assert update["lines"][0]["notation"].startswith("1… 23x14")
    update = Page().answer(fen="W:W23:B18")
    assert update["lines"] == [
        {"moves": ["23x14"], "notation": "1… 23x14", "score": 29999, "text": "Red wins in 1"}
    ]
    assert update["share"] == 0


def test_a_finished_game_needs_no_search_and_repetitions_count():
    update = Page().ask(fen="W:W23:B18", moves="23x14")
    assert update["outcome"] == {"winner": "second", "ending": "no-pieces"}
    assert update["message"] == "Red has won: Black has no pieces left."
    update = Page().ask(fen=TWO_KINGS, moves="14-9 29-25 9-14 25-29 " * 2)
    assert (update["status"], update["outcome"]["ending"]) == ("done", "repetition")
    assert not Search.objects.exists()


def test_the_cache_answers_at_once_by_any_order_of_moves():
    lines = Page().answer(moves="11-15 24-20 9-13")["lines"]
    assert Page("b").ask(moves="9-13,24-20,11-15")["lines"] == lines
    assert not search_next()


def test_a_newer_position_replaces_the_older_even_if_that_arrives_late():
    page = Page()
    page.ask(moves="11-15")
    page.ask(moves="9-13")
    assert page.post(serial=1, moves="11-15").status_code == 409
    page.post(serial=1, stop="on")
    assert page.answer(moves="9-13")["status"] == "done"
    assert looked_at() == 1


@pytest.mark.parametrize("says_so", [True, False])
def test_a_visitor_who_left_costs_nothing_and_may_come_back(says_so):
    page = Page()
    page.ask()
    if says_so:
        page.post(stop="on")
    else:
        Asker.objects.update(seen_at=F("seen_at") - queue.GONE_AFTER)
    assert not search_next()
    assert Search.objects.get().due_at is None
    page.again()
    assert search_next()


def test_one_who_leaves_does_not_take_a_shared_search_away():
    ann, bob = Page("a"), Page("b")
    ann.ask(), bob.ask()
    ann.post(stop="on")
    assert search_next()


def test_first_looks_go_before_any_deepening_and_the_wait_is_told():
    Page("a").ask(moves="9-13")
    search_next()
    told = [
        Page(name).ask(moves=move)["message"]
        for name, move in zip("bcd", ["9-14", "10-14", "10-15"], strict=True)
    ]
    assert told[1:] == [
        "The engine is busy: 1 position is ahead of yours.",
        "The engine is busy: 2 positions are ahead of yours.",
    ]
    for _ in told:
        search_next()
    assert looked_at() == 4


def test_the_search_in_hand_counts_as_ahead_for_everyone_else():
    ann = Page("a")
    ann.ask()
    work._lease_next()
    assert Page("b").ask(moves="9-13")["message"].endswith("1 position is ahead of yours.")
    assert ann.again()["message"] == "Waiting for the engine…"


@pytest.mark.parametrize("cause", ["newcomer", "left"])
def test_a_deep_search_is_broken_off(cause, monkeypatch):
    page, lease_next = Page(), work._lease_next
    page.ask()
    search_next()
    first = page.again()

    def and_meanwhile():
        search = lease_next()
        Page("b").ask(moves="9-13") if cause == "newcomer" else page.post(stop="on")
        return search

    monkeypatch.setattr(work, "BUDGETS", [(10**12,) * 3] * 3)
    monkeypatch.setattr(work, "_lease_next", and_meanwhile)
    assert search_next()
    assert page.again() == first


def test_a_search_whose_worker_died_is_taken_up_again():
    page = Page()
    page.ask()
    work._lease_next()
    page.again()
    assert not search_next()
    Search.objects.update(due_at=F("due_at") - work.LEASE)
    assert search_next()


def test_everyone_is_told_when_the_lane_is_down_and_not_that_it_is_busy():
    ann = Page("a")
    ann.ask()
    Search.objects.update(due_at=F("due_at") - queue.AWAY_AFTER)
    for update in (ann.again(), Page("b").ask(moves="9-13")):
        assert update["status"] == "waiting"
        assert update["message"].startswith("The engine is away")
    search_next()
    assert ann.again()["lines"]
    assert Page("c").ask(moves="9-14")["message"].startswith("The engine is busy")


def test_a_shallower_search_cannot_promote_a_move_that_a_deeper_one_passed_over(monkeypatch):
    found = iter([(-300, 9), (0, 8), (-250, 9)])

    def analyse(state, nodes, only):
        return Analysis(only[0], *next(found), nodes, (only[0],))

    monkeypatch.setattr(thinker.search, "analyse", analyse)
    state = State(AMERICAN, starting_position(AMERICAN))
    lines = thinker._best_lines(state, (1, 1, 1))["lines"]
    assert [(line["score"], line["depth"]) for line in lines] == [(-250, 9), (-300, 9), (-300, 8)]


def test_a_page_heals_what_a_crash_of_the_database_loses():
    with connection.cursor() as cursor:
        cursor.execute("SELECT relname FROM pg_class WHERE relpersistence = 'u' AND relkind = 'r'")
        assert set(cursor) == {(Search._meta.db_table,), (Asker._meta.db_table,)}
    page = Page()
    page.ask()
    Search.objects.all().delete(), Asker.objects.all().delete()
    assert page.again()["status"] == "waiting"
    search_next()
    assert page.again()["lines"]


def test_a_position_of_ones_own_live_game_is_refused_cached_or_not():
    ann, so_far = guest("Ann"), "11-15 24-20 8-11 28-24"
    play_moves(new_game(ann, guest("Bob")), so_far)
    own = Page("a", client_of(ann))
    for _ in ("not cached", "cached"):
        refused = own.ask(moves=so_far)
        assert refused.keys() == {"status", "code", "message", "field"}
        assert refused["message"].startswith("You are playing a person")
        assert Page("b").answer(moves=so_far)["lines"]


def refused(player, **question):
    return Page(client=client_of(player)).ask(**question)["status"] == "refused"


@pytest.mark.parametrize("clock", ["none", "5+3", "3d/move"])
def test_a_live_position_is_refused_in_any_disguise_until_the_game_ends(clock):
    ann, fen = guest("Ann"), "B:W21,29,K30:B1,6,9"
    game = new_game(ann, guest("Bob"), clock=clock, fen=fen)
    disguises = [
        {"fen": fen},
        {"fen": fen, "variant": "american-quick"},
        {"fen": "W:W32,27,24:B12,4,K3"},
        {"fen": "W:W21,29,K30:B1,6,9"},
        {"fen": "W:W21,29,K30:B1,6,14"},
        {"fen": "W:W21,29,K26:B1,6,9", "moves": "26-30"},
        {"fen": fen, "moves": "1-5 30-26 6-10 26-30 9-14 30-26 5-9 26-30"},
    ]
    assert all(refused(ann, **question) for question in disguises)
    assert not refused(ann, fen=TWO_KINGS)
    play.resign(game.pk, ann.pk)
    assert not any(refused(ann, **question) for question in disguises)


def test_the_mirrored_board_is_no_disguise():
    ann, fen = guest("Ann"), "W:W31,37,K48:B5,12,19"
    new_game(ann, guest("Bob"), variant="international", fen=fen)
    assert refused(ann, variant="nigerian", free_capture="on", fen=fen)
    assert not refused(ann, variant="nigerian")


@pytest.mark.parametrize(
    ("live_plies", "refused_plies"),
    [(0, []), (1, [1]), (2, range(2, 10)), (10, range(8, 21)), (18, range(10, 21))],
)
def test_a_line_that_shares_only_its_opening_with_a_live_game_is_free_later(
    live_plies, refused_plies
):
    ann, line = guest("Ann"), OLD_FOURTEENTH.split()
    play_moves(new_game(ann, guest("Bob")), " ".join(line[:live_plies]))
    found = [ply for ply in range(21) if refused(ann, moves=" ".join(line[:ply]))]
    assert found == list(refused_plies)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"variant": "chess"}, "no rule set"),
        ({"fen": "B:W1:B5"}, "crowning row"),
        ({"fen": "B:W32:B1-13"}, "at most 12"),
        ({"fen": "B:W33:B1\x00"}, "no square 33"),
        ({"moves": "11-15 22-18 9-13"}, "Move 2 cannot be played. You must jump"),
        ({"moves": "1-5 " * 2001}, "at most 2,000 moves"),
        ({"page": "\x00" * 8}, "Send page"),
        ({"serial": 2**31}, "Send page"),
    ],
)
def test_bad_questions_are_refused_with_their_cause(fields, words):
    response = Page().post(**fields)
    assert response.status_code == 422
    assert words in response.json()["message"]


def test_only_new_work_counts_toward_the_rate_limit(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(
        queue, "POSITIONS", Limit("too-many-engine-positions", per_address="2 per hour")
    )
    page = Page()
    page.answer(moves="9-13")
    assert [page.ask(moves="9-14")["status"] for _ in range(3)] == ["waiting"] * 3
    assert page.post(moves="10-14").status_code == 429
    assert page.ask(moves="9-13")["status"] == "done"
    assert Search.objects.count() == 2


def test_the_cache_is_bounded_in_size_and_age(monkeypatch):
    monkeypatch.setattr(work, "MOST_KEPT", 2)
    for move in ("9-13", "9-14", "10-14"):
        Page().ask(moves=move)
    newest = {*Search.objects.order_by("created_at")[1:]}
    prune()
    assert {*Search.objects.all()} == newest
    Search.objects.update(created_at=F("created_at") - work.KEPT_FOR)
    Asker.objects.update(seen_at=F("seen_at") - timedelta(minutes=1))
    prune()
    assert not Search.objects.exists()
    assert not Asker.objects.exists()


@pytest.mark.usefixtures("no_tables_yet")
def test_an_answer_from_before_the_tables_gives_way_to_their_verdict():
    page = Page()
    assert page.answer(fen=TWO_KINGS)["known"] is None
    prune()
    assert Search.objects.exists()
    builder.build([AMERICAN])
    prune()
    update = page.answer(fen=TWO_KINGS)
    assert (update["known"], update["share"]) == ("win", 1)
    assert update["verdict"] == "The endgame tables say that Black wins."
    assert update["lines"][0]["text"].startswith("Black wins in ")
    prune()
    assert page.again() == update


def test_whoever_runs_reviews_runs_analysis():
    assert lanes_for(["reviews"]) == {"reviews", "analysis"}
    assert lanes_for(["analysis"]) == {"analysis"}
    assert lanes_for(["clock", "bots"]) == {"clock", "bots"}
    assert lanes_for([]) == set(LANES)
