"""A bot's move, which comes a hop at a time and reaches `games.play` only when it is whole."""

import re
from contextlib import suppress
from typing import NamedTuple

from games import play
from games.lib import database
from games.lib.refusals import Conflict, Invalid, NotFound
from games.models import Status
from games.play.live import LiveGame, read
from games.rules.errors import excerpt
from games.rules.moves import every_route
from games.rules.notation import parse_path
from rooms.api.answers import BadToken

Path = tuple[int, ...]

# One statement, since every move pays for it. It admits whom `tokens.bot_for` does.
_FIND = """
    SELECT bot.id, seat.game_id, half.turn, half.squares
    FROM programs_token AS token
    JOIN players_player AS bot ON bot.id = token.bot_id AND bot.kind = 'program'
    LEFT JOIN games_game AS game ON game.public_id = %s
    LEFT JOIN games_seat AS seat ON seat.game_id = game.id AND seat.player_id = bot.id
    LEFT JOIN api_halfcapture AS half ON half.game_id = seat.game_id
    WHERE token.digest = %s AND (bot.banned_until > now()) IS NOT TRUE
"""
# A hop that comes late must not undo those that followed it.
_KEEP = """
    INSERT INTO api_halfcapture AS half (game_id, turn, squares) VALUES (%s, %s, %s::smallint[])
    ON CONFLICT (game_id) DO UPDATE SET turn = excluded.turn, squares = excluded.squares
    WHERE half.turn < excluded.turn OR half.turn = excluded.turn
        AND half.squares[:cardinality(excluded.squares)] <> excluded.squares
"""
_DROP = "DELETE FROM api_halfcapture WHERE game_id = %s AND turn <= %s"
_SQUARES = re.compile("(?:[0-9]{2}){2,51}")


class Mover(NamedTuple):
    bot_id: int
    game_id: int | None
    half_turn: int | None
    half: list[int] | None


def find(digest: str, game: str) -> Mover:
    if (row := database.run_often(_FIND, [game, digest]).fetchone()) is None:
        raise BadToken
    return Mover(*row)


def hop(mover: Mover, digits: str, *, offering_draw: bool = False) -> None:
    """Take a step, a hop or a whole path. Sending it again succeeds, and adds nothing."""
    if mover.game_id is None:
        raise NotFound("api-no-game")
    live = read(mover.game_id, mover.bot_id)
    game, sent = live.game, _squares(live, digits)
    half = tuple(mover.half or ()) if mover.half_turn == game.turn else ()
    # It goes on from the last square of the half, or from an earlier one, or starts afresh.
    paths = [half[:at] + sent for at in range(len(half) - 1, 0, -1) if half[at] == sent[0]]
    paths.append(sent)
    may_move = game.status == Status.PLAYING and live.actor_is_to_move
    routes = _routes(live) if may_move else set()
    for path in paths:
        if path in routes:
            _play(live, path, offering_draw)
            if mover.half:
                database.run_often(_DROP, [game.pk, mover.half_turn])
            return
        if any(route[: len(path)] == path for route in routes):
            database.run_often(_KEEP, [game.pk, game.turn, list(path)])
            return
    if _is_in_own_last_move(live, sent):
        return
    # Each of these refuses, in the words that a page would show.
    if may_move:
        live.state.find(_written(live, paths[0]))
    play.move_as_read(live, game.turn_token, _written(live, sent))


def _play(live: LiveGame, path: Path, offering_draw: bool) -> None:
    game = live.game
    if offering_draw and game.draw_offer == live.to_move.other:
        # The move would make that offer lapse.
        with suppress(Conflict):
            play.accept_draw(game.pk, live.actor_id)
            return
    play.move_as_read(live, game.turn_token, _written(live, path))
    if offering_draw:
        with suppress(Conflict):
            play.offer_draw(game.pk, live.actor_id)


def _squares(live: LiveGame, digits: str) -> Path:
    if not _SQUARES.fullmatch(digits):
        raise Invalid("api-move-malformed", text=excerpt(digits))
    squares = tuple(int(digits[at : at + 2]) for at in range(0, len(digits), 2))
    for square in squares:
        if square not in live.state.rules.geometry.squares:
            raise Invalid("move-off-board", square=square)
    return squares


def _routes(live: LiveGame) -> set[Path]:
    """`legal` holds only one of several equal captures."""
    state = live.state
    captures = any(move.captured for move in state.legal)
    moves = every_route(state.rules, state.position) if captures else state.legal
    return {move.path for move in moves}


def _is_in_own_last_move(live: LiveGame, sent: Path) -> bool:
    back = 2 if live.actor_is_to_move else 1
    if live.game.own_plies < back:
        return False
    last = parse_path(live.state.rules, live.game.path_list[-back])
    return any(last[at : at + len(sent)] == sent for at in range(len(last)))


def _written(live: LiveGame, path: Path) -> str:
    return "-".join([live.state.rules.geometry.names[square] for square in path])
