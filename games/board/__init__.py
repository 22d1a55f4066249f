"""The `#board` partial: one rendering for each point of view, with nothing private in it."""

from django.template.loader import render_to_string

from games.live import LiveGame
from games.models import Status
from games.rules.sides import Side

WATCHING = "none"
POINTS_OF_VIEW = (Side.FIRST.value, Side.SECOND.value, WATCHING)


def render_board(live: LiveGame, view: str) -> str:
    game = live.game
    side = live.to_move.value if game.one_device and view != WATCHING else view
    my_turn = game.status == Status.PLAYING and side == live.to_move
    legal = " ".join(map(str, live.state.legal)) if my_turn else ""
    return render_to_string("games/board.html", {"game": game, "side": side, "legal": legal})


def render_boards(live: LiveGame) -> dict[str, str]:
    return {view: render_board(live, view) for view in POINTS_OF_VIEW}
