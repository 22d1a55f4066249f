"""The `#board` partial: a `BoardState` as HTML, for each point of view, with nothing private in it.

It holds only what a move changes, since the page draws the squares once. What the views share is
rendered once. The lists of pieces and moves are joined here, because a template's loop over them
costs more than the rest of a move.
"""

import re
from html import escape
from itertools import zip_longest
from typing import NamedTuple

from django.template.loader import render_to_string

from games.board import words
from games.board.layers import places
from games.board.state import POINTS_OF_VIEW, BoardState
from games.play.live import LiveGame
from games.rules.geometry import squares_of
from games.rules.movement import Jumps
from games.rules.notation import written
from games.rules.position import Position
from games.rules.rulesets import RuleSet
from games.rules.sides import FIRST, SECOND, Side

NO_RESULT = '<div id="result" hidden></div>'

_ENDS = re.compile(r"(\w\d?)\S*[-x](\w+)")


class Board(NamedTuple):
    """The HTML of one point of view, in the parts that a page lays out."""

    attributes: str
    pieces: str
    moves: str
    state: str
    result: str

    def __str__(self) -> str:
        return f'<div id="board" {self.attributes} hx-swap-oob="parts">{"".join(self[1:])}</div>'


def render(board: BoardState, views: tuple[str, ...]) -> dict[str, Board]:
    huffs = board.rules.movement.jumps is Jumps.HUFF
    shared = (
        pieces_html(board.rules, board.position, board.moves),
        moves_html(board.start.turn, list(map(written, board.moves)) if huffs else board.moves),
        _state(board),
    )
    return {view: Board(_attributes(board, view), *shared, _result(board, view)) for view in views}


def boards_of(live: LiveGame, views: tuple[str, ...]) -> dict[str, Board]:
    return render(BoardState.of(live), views)


def render_board(live: LiveGame, view: str) -> str:
    return str(boards_of(live, (view,))[view])


def render_boards(live: LiveGame) -> dict[str, str]:
    return {view: str(board) for view, board in boards_of(live, POINTS_OF_VIEW).items()}


def pieces_html(rules: RuleSet, position: Position, paths: list[str]) -> str:
    """A piece's id is the square that it began on. With the list in the order of those ids, each
    keeps its element and its place as it moves, so that it can slide."""
    names, place = rules.geometry.names, places(rules.geometry)
    began_on: dict[str, str] = {}
    for start, end in _ENDS.findall(" ".join(paths)):
        began_on[end] = began_on.pop(start, start)
    pieces = sorted(
        (began_on.get(names[square], names[square]), kind, place[square])
        for kind, mask in (
            ("first", position.first & ~position.kings),
            ("first king", position.first & position.kings),
            ("second", position.second & ~position.kings),
            ("second king", position.second & position.kings),
        )
        for square in squares_of(mask)
    )
    html = [f'<i id="p{id_}" class="piece {kind} {at}"></i>' for id_, kind, at in pieces]
    return f'<div id="pieces" class="pieces">{"".join(html)}</div>'


def moves_html(opener: Side, paths: list[str]) -> str:
    plies = ["…", *paths] if paths and opener is SECOND else paths
    rows = [
        f"<li><b>{first}</b> <b>{second}</b></li>" if second else f"<li><b>{first}</b></li>"
        for first, second in zip_longest(plies[::2], plies[1::2])
    ]
    return f'<ol id="moves">{"".join(rows)}</ol>'


def _attributes(board: BoardState, view: str) -> str:
    ending = f' data-result="{board.result}" data-reason="{board.reason}"' if board.result else ""
    ballot = f' data-ballot="{board.ballot.number}"' if board.ballot else ""
    return (
        f'data-game="{board.game}" data-version="{board.version[0]}.{board.version[1]}" '
        f'data-fen="{board.fen}" data-ply="{board.ply}" data-turn="{board.turn}" '
        f'data-side="{board.side(view)}" data-legal="{" ".join(board.legal(view))}" '
        f'data-status="{board.status}"{ending}{ballot}'
    )


def _state(board: BoardState) -> str:
    """What the page's scripts show beside the pieces."""
    clocks, play = board.clocks, board.play
    facts: dict[str, object] = {
        "to-move": board.position.turn,
        "last": board.last_move,
        "first-taken": board.taken_by(FIRST),
        "second-taken": board.taken_by(SECOND),
        "first-ms": clocks.first_ms,
        "second-ms": clocks.second_ms,
        "running": clocks.running,
        "held-ms": clocks.held_ms,
        "abort-ms": clocks.first_move_ms,
    }
    if play:
        facts |= {
            "draw-offer": play.draw_offer,
            "takeback-offer": play.takeback_offer,
            "opening": int(not play.both_have_moved),
            "effects": play.effects,
            "duty": play.duty and escape(play.duty.sentence(board.rules)),
            "warning": escape(words.nearing_draw(board.rules, play.countdown, play.occurrences)),
        }
    attributes = "".join([f' data-{name}="{value}"' for name, value in facts.items() if value])
    return f'<div id="game-state" hidden{attributes}></div>'


def _result(board: BoardState, view: str) -> str:
    if (aftermath := board.aftermath) is None:
        return NO_RESULT
    context = {
        "view": view,
        "headline": words.headline(board, view, aftermath.names),
        "why": words.why_it_ended(board, view),
        "shortfall": aftermath.shortfalls[Side(view)] if view in tuple(Side) else None,
        "changes": [
            (
                side,
                board.rules.colour(side),
                f"{aftermath.rating_changes[side]:+}".replace("-", "−"),
            )
            for side in Side
            if side in aftermath.rating_changes
        ],
    }
    return render_to_string("games/result.html", context)
