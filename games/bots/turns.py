"""A bot's turn: answer a draw offer, or pause, search with no lock held, and move."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from threading import Event

from django.db import transaction

from games import play
from games.bots import brain, notices, tempo
from games.bots.roster import face_url, level_of
from games.engine.levels import Level
from games.lib.due import lease
from games.lib.refusals import Conflict
from games.models import Game, Status
from games.play.fair_play import StillPlaying, refuse_engine_help
from games.play.live import MILLISECOND, LiveGame, lock, read
from games.rules.sides import Side

WAIT_FOR_A_LIVE_GAME = timedelta(seconds=3)
COMMON_OPENING_PLIES = 6
"""Two games often share this many by chance, so within them a bot never waits."""


def take_next_turn() -> bool:
    """Deal with the game that has waited longest for its bot, and say whether there was one."""
    leased = lease(Game.objects.all(), "bot_due_at", tempo.LEASE)
    if leased is None:
        return False
    live = read(leased.pk)
    if live.game.turn != leased.turn or live.game.bot_due_at is None:
        return True
    side = Side(live.game.bot_side)
    level = level_of(live.players[side])
    if live.game.draw_offer == side.other:
        _answer_draw(live, side, level)
    elif live.to_move is side:
        _pause_or_move(live, leased, level)
    return True


def _pause_or_move(live: LiveGame, leased: Game, level: Level) -> None:
    pace = tempo.pace(live, level)
    # The stored start, since `read` keeps moving it on for as long as the site is down.
    search_at = leased.turn_started_at + pace.pause_ms * MILLISECOND
    if live.now < search_at:
        _come_back(live, search_at)
        return
    # Only the first wait of a turn was due so soon after the pause.
    first_try = (leased.bot_due_at or live.now) < search_at + WAIT_FOR_A_LIVE_GAME
    if _waits_for_a_live_game(live, level, say_so=first_try):
        return
    # The other levels reach their nodes in a few milliseconds, and are never hurried.
    ms = level.think_ms
    if level.expert:
        late_ms = (live.now - (leased.bot_due_at or live.now)) // MILLISECOND
        ms = tempo.under_load(pace.think_ms, late_ms=late_ms, others=tempo.others_waiting())
    stood_in = Event()
    move = brain.choose_move(live.state, level, ms, stood_in.set)
    is_weakened = stood_in.is_set() or ms < tempo.FAIR_SHARE * pace.think_ms
    with _unless_changed(live) as unchanged:
        if unchanged:
            # At its full strength it would have played a forced move no better.
            if is_weakened and len(live.state.legal) > 1:
                playing = Game.objects.filter(pk=live.game.pk, status=Status.PLAYING)
                playing.update(stand_in_moved=True)
            play.move(live.game.pk, live.players[live.to_move], live.game.turn_token, str(move))


def _waits_for_a_live_game(live: LiveGame, level: Level, *, say_so: bool) -> bool:
    """Someone who copies their opponent's moves here would be shown the engine's answers."""
    game, person = live.game, live.players[live.to_move.other]
    if game.ply < COMMON_OPENING_PLIES and not game.start_fen:
        return False
    try:
        refuse_engine_help(person, game.rules, [live.state.position])
    except StillPlaying:
        if say_so:
            bot = live.players[live.to_move]
            notices.WAITING.send(person, about=bot, picture=face_url(level.number))
        _come_back(live, live.now + WAIT_FOR_A_LIVE_GAME)
        return True
    return False


def _answer_draw(live: LiveGame, side: Side, level: Level) -> None:
    accepts = brain.accepts_draw(live.state, side, level, live.game.ply)
    with _unless_changed(live) as unchanged:
        if unchanged and accepts:
            play.accept_draw(live.game.pk, live.players[side])
        elif unchanged:
            play.decline_draw(live.game.pk, live.players[side])
            notices.DRAW_DECLINED.send(
                live.players[side.other], about=live.players[side], picture=face_url(level.number)
            )
            _come_back(live, live.now)


@contextmanager
def _unless_changed(live: LiveGame) -> Iterator[bool]:
    """Hold the game, and say whether it still stands as the search saw it.

    A move would sweep away an offer made meanwhile, and accepting an offer that has lapsed would
    make a new one. So after any such change the bot looks again. A game that has ended meanwhile
    refuses the block's action, and that is the end of it.
    """
    with transaction.atomic(), suppress(Conflict):
        then, now = live.game, lock(live.game.pk).game
        unchanged = (now.turn, now.draw_offer) == (then.turn, then.draw_offer)
        if not unchanged:
            _come_back(live, live.now)
        yield unchanged


def _come_back(live: LiveGame, when: datetime) -> None:
    """End the lease, unless the turn is no longer the one that it was for."""
    game = Game.objects.filter(pk=live.game.pk, turn=live.game.turn, bot_due_at__isnull=False)
    game.update(bot_due_at=when)
