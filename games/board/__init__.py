"""The `#board` partial: one rendering for each point of view, with nothing private in it.

It is rendered on every move, so it is joined from trusted values without a template or a query
while the game lasts. It holds only what a move changes: the page draws the squares once, and
puts each of the partial's children in the place of the element with the same id.
"""

from typing import NamedTuple

from games.board.parts import moves_html, pieces_html, state_html
from games.board.result import result_html
from games.live import LiveGame
from games.models import Status
from games.rules.sides import Side

WATCHING = "none"
POINTS_OF_VIEW = (Side.FIRST.value, Side.SECOND.value, WATCHING)


class Board(NamedTuple):
    """The HTML of one point of view, in the parts that the room's page lays out."""

    attributes: str
    pieces: str
    moves: str
    state: str
    result: str

    def __str__(self) -> str:
        return f'<div id="board" {self.attributes}>{"".join(self[1:])}</div>'


def boards_of(live: LiveGame, views: tuple[str, ...]) -> dict[str, Board]:
    game, paths = live.game, live.game.path_list
    start = game.start
    shared = (
        pieces_html(live.state.position, paths),
        moves_html(start.turn, paths),
        state_html(live, start, paths[-1] if paths else ""),
    )
    results = result_html(game, views)
    return {view: Board(_attributes(live, view), *shared, results[view]) for view in views}


def render_board(live: LiveGame, view: str) -> str:
    return str(boards_of(live, (view,))[view])


def render_boards(live: LiveGame) -> dict[str, str]:
    return {view: str(board) for view, board in boards_of(live, POINTS_OF_VIEW).items()}


def _attributes(live: LiveGame, view: str) -> str:
    game = live.game
    side = live.to_move.value if game.one_device and view != WATCHING else view
    my_turn = game.status == Status.PLAYING and side == live.to_move
    legal = " ".join(map(str, live.state.legal)) if my_turn else ""
    ending = f' data-result="{game.result}" data-reason="{game.reason}"' if game.is_over else ""
    return (
        f'data-game="{game.public_id}" data-version="{game.pk}.{game.version}" '
        f'data-fen="{game.fen}" data-ply="{game.ply}" data-turn="{game.turn_token}" '
        f'data-side="{side}" data-legal="{legal}" data-status="{game.status}"{ending}'
    )
