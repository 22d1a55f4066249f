"""Our games in the protocol's words. Squares are numbers in every rule set."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from games.models import Game, Reason, Result, Status
from games.people.ratings.lookup import shown_ratings
from games.play.live import LiveGame
from games.players.models import Player
from games.rules.clocks import TimeControl
from games.rules.fen import format_fen
from games.rules.notation import parse_path
from games.rules.rulesets import INTERNATIONAL, RULE_SETS, RuleSet, rule_set
from games.rules.sides import FIRST, SECOND, Side
from rooms.broadcast import Standing, standing_of

Json = dict[str, Any]

NO_CLOCK_MS = 2**31 - 1
VARIANTS = {key: {"key": key, "name": rules.name} for key, rules in RULE_SETS.items()} | {
    INTERNATIONAL.key: {"key": "standard", "name": "Standard"}
}
SET_POSITIONS = {INTERNATIONAL.key: {"key": "fromPosition", "name": "From Position"}}
OUR_KEYS = {named["key"]: key for key, named in (*VARIANTS.items(), *SET_POSITIONS.items())}

_SPEEDS = {30: "ultraBullet", 180: "bullet", 480: "blitz", 1500: "rapid"}
"""By the seconds that 40 moves stay under."""
_WINS = {
    Reason.NO_PIECES: "mate",
    Reason.BLOCKED: "mate",
    Reason.RESIGNATION: "resign",
    Reason.TIME: "outoftime",
    Reason.LEFT: "timeout",
}


@cache
def numbered(rules: RuleSet) -> RuleSet:
    return replace(rules, lettered=False)


def colour(rules: RuleSet, side: Side) -> str:
    """White is the `W` of a FEN, whatever the pieces look like."""
    return "white" if rules.letter(side) == "W" else "black"


@lru_cache(maxsize=8192)
def hops(variant: str, path: str) -> str:
    """`28x17x8` is `2817 1708`."""
    squares = parse_path(rule_set(variant), path)
    return " ".join(f"{start:02}{end:02}" for start, end in pairwise(squares))


def name_for(bot: Player, public_id: str, name: str) -> str:
    """Clients find their side by their name, which here someone else may share."""
    is_namesake = public_id != bot.public_id and name.lower() == bot.name.lower()
    return f"{name} ({public_id})" if is_namesake else name


def user(player: Player, bot: Player, board: str = "") -> Json:
    name = name_for(bot, player.public_id, player.name)
    told: Json = {"id": player.public_id, "name": name, "username": name}
    if player.is_program:
        told["title"] = "BOT"
    if board and (rating := shown_ratings([player.pk], board).get(player.pk)):
        told |= {"rating": rating.value, "provisional": rating.provisional}
    return told


def speed(clock: TimeControl) -> str:
    if clock.days or not clock.timed:
        return "correspondence"
    seconds = (clock.initial_ms * (40 if clock.per_move else 1) + 40 * clock.increment_ms) / 1000
    return next((name for most, name in _SPEEDS.items() if seconds < most), "classical")


def challenge(game: Game, host: Player, other: Player, side: Side, bot: Player) -> Json:
    """`side` is the host's."""
    clock = game.time_control
    control: Json = {"type": "unlimited"}
    if clock.days:
        control = {"type": "correspondence", "daysPerTurn": clock.days}
    elif clock.timed:
        limit, increment = clock.initial_ms // 1000, clock.increment_ms // 1000
        control = {"type": "clock", "limit": limit, "increment": increment, "show": str(clock)}
    return _terms(game) | {
        "challenger": user(host, bot, game.rules.board),
        "destUser": user(other, bot, game.rules.board),
        "timeControl": control,
        "color": colour(game.rules, side),
    }


def game_full(live: LiveGame, bot: Player) -> Json:
    game, clock = live.game, live.game.time_control
    players = Player.objects.in_bulk(live.players.values())
    told = _terms(game) | {
        colour(game.rules, side): user(players[player_id], bot, game.rules.board)
        for side, player_id in live.players.items()
    }
    if clock.days:
        told["daysPerTurn"] = clock.days
    is_live = clock.timed and not clock.days
    return told | {
        "type": "gameFull",
        "createdAt": int(game.created_at.timestamp() * 1000),
        "clock": {"initial": clock.initial_ms, "increment": clock.increment_ms}
        if is_live
        else None,
        "state": game_state(game, standing_of(live)),
    }


def game_state(terms: Game, now: Standing) -> Json:
    """Only what never changes is read from `terms`."""
    rules, clock, variant = terms.rules, terms.time_control, terms.variant
    told: Json = {
        "type": "gameState",
        "moves": " ".join([hops(variant, path) for path in now["paths"].split()]),
        "status": _status(now["result"], now["reason"]),
    }
    for side, left_ms in zip(Side, now["left_ms"], strict=True):
        letter = rules.letter(side).lower()
        told[f"{letter}time"] = left_ms if clock.timed else NO_CLOCK_MS
        told[f"{letter}inc"] = clock.increment_ms
        told[f"{letter}draw"] = now["draw_offer"] == side
        if now["result"] == side:
            told["winner"] = colour(rules, side)
    return told


def summary(live: LiveGame, bot: Player) -> Json:
    """A game of the bot's, as an event or a list names it."""
    game, rules = live.game, live.game.rules
    side = live.seat_of(bot.pk) or FIRST
    opponent = Player.objects.get(pk=live.players[side.other])
    return _terms(game) | {
        "gameId": game.public_id,
        "perf": speed(game.time_control),
        "color": colour(rules, side),
        "fen": format_fen(numbered(rules), live.state.position),
        "isMyTurn": game.status == Status.PLAYING and live.to_move is side,
        "opponent": user(opponent, bot, rules.board),
    }


def _terms(game: Game) -> Json:
    rules, pace = game.rules, speed(game.time_control)
    variants: Mapping[str, Json] = VARIANTS | SET_POSITIONS if game.start_fen else VARIANTS
    # To a client, `startpos` means that White moves first, from the high numbers.
    is_usual = not game.start_fen and (rules.letter(FIRST), rules.top_side) == ("W", SECOND)
    return {
        "id": game.public_id,
        "variant": variants[game.variant],
        "rated": game.rated,
        "speed": pace,
        "perf": {"name": pace[0].upper() + pace[1:]},
        "initialFen": "startpos" if is_usual else format_fen(numbered(rules), game.start),
    }


def _status(result: str, reason: str) -> str:
    if result in (Result.FIRST, Result.SECOND):
        return _WINS.get(Reason(reason), "unknownFinish")
    return result or "started"
