from threading import Event

from games.bots import brain, stand_in
from tests.games.bots.lane import bot_game, let_bot_act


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
