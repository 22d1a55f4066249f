"""The parts of the board that every point of view shares."""

import re
from html import escape
from itertools import zip_longest

from games.live import MILLISECOND, LiveGame
from games.models import Reason, Status
from games.rules.geometry import squares_of
from games.rules.notation import obligation
from games.rules.position import Position
from games.rules.sides import FIRST, SECOND, Side
from games.rules.state import Ending, State

COUNTDOWN_FROM_MOVES = 10

_ENDS = re.compile(r"(\d+)\S*[-x](\d+)")


def pieces_html(position: Position, paths: list[str]) -> str:
    """A piece's id is the square that it began on, so it keeps its element as it moves."""
    began_on: dict[str, str] = {}
    for start, end in _ENDS.findall(" ".join(paths)):
        began_on[end] = began_on.pop(start, start)
    pieces = [
        f'<i id="p{began_on.get(square, square)}" class="piece {kind} s{square}"></i>'
        for kind, mask in (
            ("first", position.first & ~position.kings),
            ("first king", position.first & position.kings),
            ("second", position.second & ~position.kings),
            ("second king", position.second & position.kings),
        )
        for square in map(str, squares_of(mask))
    ]
    return f'<div id="pieces" class="pieces">{"".join(pieces)}</div>'


def moves_html(opener: Side, paths: list[str]) -> str:
    plies = ["…", *paths] if paths and opener is SECOND else paths
    rows = [
        f"<li><b>{first}</b> <b>{second}</b></li>" if second else f"<li><b>{first}</b></li>"
        for first, second in zip_longest(plies[::2], plies[1::2])
    ]
    return f'<ol id="moves">{"".join(rows)}</ol>'


def state_html(live: LiveGame, start: Position, last: str) -> str:
    """What the page's scripts show beside the pieces. Times are what is left at this moment."""
    game, state = live.game, live.state
    position = state.position
    facts: dict[str, object] = {
        "to-move": position.turn,
        "last": last,
        "first-taken": start.count(SECOND) - position.count(SECOND),
        "second-taken": start.count(FIRST) - position.count(FIRST),
        "first-ms": live.time_left_ms(FIRST),
        "second-ms": live.time_left_ms(SECOND),
    }
    if game.status == Status.PLAYING:
        facts |= {
            "running": position.turn if live.clock_running else "",
            # After an outage a turn starts a little in the future, to let players reconnect.
            "held-ms": max(0, (game.turn_started_at - live.now) // MILLISECOND),
            "abort-ms": _first_move_ms(live),
            "draw-offer": game.draw_offer,
            "takeback-offer": game.takeback_offer,
            "duty": escape(obligation(state.rules, position, state.legal)),
            "warning": escape(draw_warning(state)),
        }
    attributes = "".join([f' data-{name}="{value}"' for name, value in facts.items() if value])
    return f'<div id="game-state" hidden{attributes}></div>'


def draw_warning(state: State) -> str:
    """Notice of an automatic draw that is near; empty when none is."""
    rules, countdown = state.rules, state.countdown
    warnings = []
    if state.occurrences == 2:
        warnings.append("This position has come up twice. A third time is a draw.")
    moves = "1 move" if countdown.moves == 1 else f"{countdown.moves} moves"
    if countdown.ending is Ending.LONE_KING:
        warnings.append(f"Draw in {moves} unless the lone king is beaten.")
    elif countdown.moves <= COUNTDOWN_FROM_MOVES:
        progress = f"a {rules.man_word} moves" if rules.man_move_is_progress else "a king is made"
        warnings.append(f"Draw in {moves} unless a {rules.piece_word} is taken or {progress}.")
    return " ".join(warnings)


def _first_move_ms(live: LiveGame) -> int:
    deadline = live.deadline() if live.game.ply < 2 else None
    if deadline is None or deadline[1] != Reason.NO_FIRST_MOVE:
        return 0
    return max(1, (deadline[0] - live.now) // MILLISECOND)
