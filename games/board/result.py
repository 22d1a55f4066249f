"""How a game ended, in words."""

from collections.abc import Mapping

from django.template.loader import render_to_string

from games.counting import earnings_of, shortfall
from games.models import Game, Reason, Result
from games.players.models import Player
from games.rules.sides import Side

NO_RESULT = '<div id="result" hidden></div>'

_WHY: dict[str, str] = {
    Reason.NO_PIECES: "{loser} has no {piece}s left.",
    Reason.BLOCKED: "{loser} is blocked, with no move to make.",
    Reason.REPETITION: "The same position came up three times.",
    Reason.MOVE_LIMIT: "{limit} moves each went by with no capture and no {progress}.",
    Reason.LONE_KING: "The lone king held out to the move limit.",
    Reason.RESIGNATION: "{loser} resigned.",
    Reason.TIME: "{loser} ran out of time.",
    Reason.AGREEMENT: "The players agreed to a draw.",
    Reason.LEFT: "{loser} left the game.",
    Reason.NO_FIRST_MOVE: "A first move was not made in time, so the game does not count.",
    Reason.EXPIRED: "Nobody moved for seven days.",
    Reason.MODERATOR: "A moderator stopped the game.",
    Reason.CALLED_OFF: "A player gave it up before both sides had moved, so it does not count.",
    Reason.REMOVED: "{loser} was removed by a moderator.",
}


def headline(game: Game, view: str = "", names: Mapping[Side, str] | None = None) -> str:
    """Who won, as told to the player on the side `view`, or else to anyone. It is plain text."""
    winner = game.winner
    if winner is None:
        return "Draw" if game.result == Result.DRAW else "Game called off"
    if view in tuple(Side) and not game.one_device:
        return "You won" if view == winner else "You lost"
    return f"{winner_name(game, names or {}) or game.rules.colour(winner)} wins"


def names_of(players: Mapping[Side, Player]) -> dict[Side, str]:
    """A deleted profile has none."""
    return {side: each.name for side, each in players.items() if each.kind != Player.Kind.FORMER}


def winner_name(game: Game, names: Mapping[Side, str]) -> str:
    """Empty where a name would not tell the sides apart, as on one device."""
    winner = game.winner
    if winner is None or names.get(winner) == names.get(winner.other):
        return ""
    return names.get(winner, "")


def why_it_ended(game: Game) -> str:
    rules, winner = game.rules, game.winner
    return _WHY[game.reason].format(
        loser=rules.colour(winner.other) if winner else "A player",
        piece=rules.piece_word,
        limit=rules.quiet_limit,
        progress=f"move by a {rules.man_word}" if rules.man_move_is_progress else "crowning",
    )


def result_html(game: Game, views: tuple[str, ...]) -> dict[str, str]:
    if not game.is_over:
        return dict.fromkeys(views, NO_RESULT)
    seats = game.seats.select_related("player") if game.winner else []
    names = names_of({Side(seat.side): seat.player for seat in seats})
    earnings = earnings_of(game)
    changes = earnings.rating_changes
    shortfalls = {
        side.value: shortfall(game, side, over_daily_limit=earnings.over_daily_limit)
        for side in Side
    }
    context = {
        "why": why_it_ended(game),
        "changes": [
            (side, game.rules.colour(side), f"{changes[side]:+}".replace("-", "−"))
            for side in Side
            if side in changes
        ],
    }
    return {
        view: render_to_string(
            "games/result.html",
            context
            | {
                "headline": headline(game, view, names),
                "shortfall": shortfalls.get(view),
                "view": view,
            },
        )
        for view in views
    }
