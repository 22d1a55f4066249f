from threading import Event

import pytest

from config.server.launcher.process import wait_for
from games.bots import brain, stand_in
from games.bots.work import JOBS
from games.engine.levels import LEVELS
from games.engine.tablebase import builder, endgames
from games.rules.rulesets import AMERICAN, RUSSIAN
from tests.games.bots.lane import bot_game, let_bot_act
from tests.games.engine.positions import start
from tests.games.engine.tables import no_tables_yet  # noqa: F401


def test_bots_play_while_the_engine_compiles_and_use_it_once_it_is_ready(db, monkeypatch):
    compiled = Event()
    monkeypatch.setattr("games.engine.search.warm", compiled.wait)
    monkeypatch.setattr("games.engine.bot.choose_move", lambda state, *_, **__: state.find("9-13"))
    monkeypatch.setattr(stand_in, "choose_move", lambda state, *_, **__: state.find("12-16"))
    monkeypatch.setattr(brain, "LOADING_SECONDS", 0)

    brain.start_warming()
    early = let_bot_act(bot_game(bot_first=True)[1])
    compiled.set()
    assert brain.engine_ready.wait(30)
    late = let_bot_act(bot_game(bot_first=True)[1])

    assert (early.paths, late.paths) == ("12-16", "9-13")


def test_an_engine_that_cannot_load_is_reported_and_bots_play_on(db, monkeypatch, caplog):
    monkeypatch.setattr("games.engine.search.warm", lambda: 1 / 0)

    brain.warm()

    assert not brain.engine_ready.is_set()
    assert "The engine did not load" in caplog.text
    assert let_bot_act(bot_game(bot_first=True)[1]).ply == 1


def test_an_engine_that_failed_to_load_is_tried_again(monkeypatch):
    monkeypatch.setattr(builder, "build_aside", lambda: None)
    monkeypatch.setattr("games.engine.search.warm", lambda: 1 / 0)
    brain.warm()
    monkeypatch.setattr("games.engine.search.warm", lambda: None)

    next(job for job in JOBS if job.name == "endgame-tables").run()

    assert brain.engine_ready.wait(30)


@pytest.mark.usefixtures("no_tables_yet")
@pytest.mark.sweep
def test_a_table_that_is_damaged_while_the_lane_runs_is_built_again(monkeypatch):
    monkeypatch.setattr(builder, "build_aside", lambda: builder.build([AMERICAN]))
    builder.build([AMERICAN])
    path = endgames.path_of(AMERICAN, 3)
    whole = path.read_bytes()
    path.unlink()
    path.write_bytes(whole[:-1])
    brain.engine_ready.set()

    next(job for job in JOBS if job.name == "endgame-tables").run()

    assert wait_for(lambda: path.read_bytes() == whole, 60)


@pytest.mark.usefixtures("no_tables_yet")
def test_tables_are_built_once_for_a_rule_set_when_it_is_first_played(monkeypatch):
    built = []
    monkeypatch.setattr(brain, "_tried", set())
    monkeypatch.setattr(brain, "mend", lambda: built.append(set(builder.in_use())))
    welcome = next(job for job in JOBS if job.name == "first-tables").run
    brain.warm()
    welcome()

    brain.choose_move(start(RUSSIAN), LEVELS[1], 10)
    welcome()
    welcome()

    assert built == [{RUSSIAN}]
