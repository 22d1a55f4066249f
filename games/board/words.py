"""The sentences for a board's codes. Each is whole, with named gaps, so that it can be translated.

Those that explain a rule to the mover are in `games.rules.reasons`, which has no Django.
"""

from collections.abc import Mapping

from django.contrib.humanize.templatetags.humanize import apnumber
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.board.state import BoardState
from games.lib.refusals import Refusal
from games.models import Game, Reason, Result
from games.play.earnings import MIN_PLIES, WINS_A_DAY, Shortfall
from games.rules.draws import Ending
from games.rules.moves import every_route
from games.rules.position import Position
from games.rules.reasons import Path, duty_of, refusal
from games.rules.rulesets import RuleSet
from games.rules.sides import Side
from games.rules.state import Countdown, State

COUNTDOWN_FROM_MOVES = 10

_PLAIN_TO_SEE = ("move-keep-jumping", "move-not-diagonal")

_WHY: dict[str | None, str] = {
    Reason.NO_PIECES: gettext_noop("{loser} has no {piece}s left."),
    Reason.BLOCKED: gettext_noop("{loser} is blocked, with no move to make."),
    Reason.REPETITION: gettext_noop("The same position came up {times} times."),
    Reason.FEW_PIECES: gettext_noop(
        "With few {piece}s left, the move limit passed with no capture and no crowning."
    ),
    Reason.ONE_EACH: gettext_noop("Each side is down to one {piece}."),
    Reason.MOVE_LIMIT: gettext_noop(
        "{limit} moves each went by with no capture and no {progress}."
    ),
    Reason.LONE_KING: gettext_noop("The lone king held out to the move limit."),
    Reason.RESIGNATION: gettext_noop("{loser} resigned."),
    Reason.TIME: gettext_noop("{loser} ran out of time."),
    Reason.AGREEMENT: gettext_noop("The players agreed to a draw."),
    Reason.LEFT: gettext_noop("{loser} left the game."),
    Reason.NO_FIRST_MOVE: gettext_noop(
        "A first move was not made in time, so the game does not count."
    ),
    Reason.EXPIRED: gettext_noop("Nobody moved for seven days or more."),
    Reason.MODERATOR: gettext_noop("A moderator stopped the game."),
    Reason.CALLED_OFF: gettext_noop(
        "A player gave it up before both sides had moved, so it does not count."
    ),
    Reason.REMOVED: gettext_noop("{loser} was removed by a moderator."),
    Reason.ORGANISER: gettext_noop("The organiser decided this game’s outcome."),
    Reason.DECLINED: gettext_noop("The challenge was declined."),
    Reason.WITHDRAWN: gettext_noop("The challenge was withdrawn."),
    Reason.SET_ASIDE: gettext_noop("A person came to play, so this game does not count."),
}
_WHY_IT_WAS_LOST: dict[str | None, str] = {
    Reason.NO_FIRST_MOVE: gettext_noop("{loser} made no first move in time, and forfeits."),
    Reason.EXPIRED: gettext_noop("{loser} stopped moving, and forfeits."),
}
"""In an event, what would call another game off loses it."""

_WHY_IT_WAS_CALLED_OFF: dict[str | None, str] = {
    Reason.AGREEMENT: gettext_noop(
        "The players agreed to stop before both had moved, so it does not count."
    ),
}

_SHORTFALLS = {
    Shortfall.PROGRAM: gettext_noop(
        "A game with a member’s bot counts for no trophy, points, streak or person’s rating."
    ),
    Shortfall.SET_POSITION: gettext_noop(
        "This game does not count for trophies: it began from a set position."
    ),
    Shortfall.TOO_SHORT: gettext_noop(
        "This game does not count for trophies: it had fewer than {moves} moves each."
    ),
    Shortfall.ONE_DEVICE: gettext_noop(
        "For trophies this counts only as a game played: both sides were on one device."
    ),
    Shortfall.HELP: gettext_noop(
        "For trophies this counts only as a game played: a hint or a takeback was used."
    ),
    Shortfall.DAILY_LIMIT: gettext_noop(
        "For trophies this counts only as a game played: "
        "{wins} wins a day count against one opponent."
    ),
    Shortfall.STAND_IN: gettext_noop(
        "This win earns no trophy for beating that bot: the site was busy or starting up, "
        "so it played below its strength."
    ),
}


def headline(
    game: Game | BoardState, view: str = "", names: Mapping[Side, str] | None = None
) -> str:
    """Who won, as told to the player on the side `view`, or else to anyone. It is plain text."""
    winner = game.winner
    if game.reason == Reason.SET_ASIDE:
        return _("Game set aside")
    if winner is None:
        return _("Draw") if game.result == Result.DRAW else _("Game called off")
    if view in tuple(Side) and not game.one_device:
        return _("You won") if view == winner else _("You lost")
    name = winner_name(game, names or {}) or game.rules.colour(winner)
    return _("{winner} wins").format(winner=name)


def winner_name(game: Game | BoardState, names: Mapping[Side, str]) -> str:
    """Empty where a name would not tell the sides apart, as on one device."""
    winner = game.winner
    if winner is None or names.get(winner) == names.get(winner.other):
        return ""
    return names.get(winner, "")


def why_it_ended(game: Game | BoardState, view: str = "") -> str:
    rules, winner = game.rules, game.winner
    if (
        game.reason == Reason.RESIGNATION
        and winner
        and view == winner.other
        and not game.one_device
    ):
        return _("You resigned.")
    by_a_man = _("forward move by a {man}") if rules.movement.straight else _("move by a {man}")
    progress = by_a_man if rules.draws.man_move_is_progress else _("crowning")
    called_off = game.result == Result.ABORTED
    special = _WHY_IT_WAS_LOST if winner else _WHY_IT_WAS_CALLED_OFF if called_off else {}
    sentence = special.get(game.reason) or _WHY[game.reason]
    return _(sentence).format(
        loser=rules.colour(winner.other) if winner else _("A player"),
        piece=rules.piece_word,
        times=apnumber(rules.draws.repetitions),
        limit=rules.draws.quiet_limit,
        progress=progress.format(man=rules.man_word),
    )


def why_it_falls_short(shortfall: Shortfall) -> str:
    return _(_SHORTFALLS[shortfall]).format(moves=MIN_PLIES // 2, wins=WINS_A_DAY)


def why_not(rules: RuleSet, position: Position, path: Path) -> str:
    """Why a piece cannot follow the squares that were tapped. The board adds where it can go, and
    knows the duty to jump, so this is empty where those say it all."""
    routes = every_route(rules, position)
    if any(move.path[: len(path)] == path for move in routes):
        return ""
    # Someone who taps a piece means to jump it.
    for ray in rules.geometry.rays[path[-2]] if position.owner(path[-1]) else ():
        if path[-1] in ray[:-1]:
            jump = (*path[:-1], ray[ray.index(path[-1]) + 1])
            fault = _own_part(refusal(rules, position, jump, routes))
            if fault.code == "move-man-jumps-king":
                return fault.message
    fault = _own_part(refusal(rules, position, path, routes))
    if fault.code == "move-takes-too-few":
        return _("Another route takes more.")
    duty = duty_of(rules, position, routes)
    leaps = any(map(position.owner, rules.geometry.between(*path[:2]) or ()))
    is_duty = duty and duty.refusal(rules).code == fault.code and not leaps
    return "" if is_duty or fault.code in _PLAIN_TO_SEE else fault.message


def _own_part(fault: Refusal) -> Refusal:
    """Less the moves that it offers instead."""
    return fault.values.get("fault") or fault.values.get("duty") or fault


def draw_warning(state: State) -> str:
    return nearing_draw(state.rules, state.countdown, state.occurrences)


def nearing_draw(rules: RuleSet, countdown: Countdown, occurrences: int) -> str:
    """Notice of an automatic draw that is near; empty when none is."""
    warnings = []
    if occurrences == rules.draws.repetitions - 1:
        warnings.append(
            _("This position has come up twice. A third time is a draw.")
            if occurrences == 2
            else _("This position has come up three times. A fourth is a draw.")
        )
    if countdown.ending is Ending.LONE_KING:
        warnings.append(_("Draw in {moves} unless the lone king is beaten."))
    elif countdown.moves <= COUNTDOWN_FROM_MOVES:
        if not rules.draws.man_move_is_progress or countdown.ending is not Ending.MOVE_LIMIT:
            warnings.append(_("Draw in {moves} unless a {piece} is taken or a king is made."))
        elif rules.movement.straight:
            warnings.append(_("Draw in {moves} unless a {piece} is taken or a {man} advances."))
        else:
            warnings.append(_("Draw in {moves} unless a {piece} is taken or a {man} moves."))
    if not warnings:
        return ""
    moves = ngettext("{} move", "{} moves", countdown.moves).format(countdown.moves)
    return " ".join(warnings).format(moves=moves, piece=rules.piece_word, man=rules.man_word)
