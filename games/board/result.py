"""How a game ended, in words."""

from django.template.loader import render_to_string

from games.models import Game, Reason, Result
from games.ratings.lookup import rating_changes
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
}


def headline(game: Game, view: str = "") -> str:
    """Who won, as told to the player on the side `view`, or else to anyone."""
    winner = game.winner
    if winner is None:
        return "Draw" if game.result == Result.DRAW else "Game called off"
    if view in tuple(Side) and not game.one_device:
        return "You won" if view == winner else "You lost"
    return f"{game.rules.colour(winner)} wins"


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
    changes = rating_changes(game) if game.rated and game.settled_at else {}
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
            "games/result.html", {**context, "headline": headline(game, view), "view": view}
        )
        for view in views
    }
