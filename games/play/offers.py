"""Draw offers and takebacks.

A draw offer stands until the other player moves. A takeback request is about one move, so it
lapses on the next, whoever makes it.
"""

from django.db.models import Q

from games.lib.refusals import Conflict, Forbidden
from games.models import Move, Reason, Result, Seat
from games.play import table
from games.play.live import LiveGame
from games.players.models import Block
from games.rules.sides import Side
from games.rules.state import state_after

FREE_OFFERS = 3
"""A player may make this many offers a turn apart. After that each must wait longer:"""
TURNS_BETWEEN_OFFERS = 10


def offer_draw(game_id: int, player_id: int | None) -> LiveGame:
    """Offer a draw. Two offers that cross agree, and so does whoever holds both seats."""
    with table.holding(game_id, player_id) as live:
        game, side = live.game, table.player_in_play(live, player_id)
        if game.draw_offer == side:
            return live
        if game.draw_offer or game.one_device:
            _agree_draw(live)
        else:
            _count_offer(live, side, "draw_offered_turn", "draw-too-soon")
            game.draw_offer = side
        table.save(live)
    return live


def accept_draw(game_id: int, player_id: int | None) -> LiveGame:
    with table.holding(game_id, player_id) as live:
        if live.game.draw_offer != table.player_in_play(live, player_id).other:
            raise Conflict("draw-none-to-accept")
        _agree_draw(live)
        table.save(live)
    return live


def decline_draw(game_id: int, player_id: int | None) -> LiveGame:
    with table.holding(game_id, player_id) as live:
        if live.game.draw_offer != table.player_in_play(live, player_id).other:
            raise Conflict("draw-none-to-decline")
        live.game.draw_offer = ""
        table.save(live)
    return live


def offer_takeback(game_id: int, player_id: int | None, token: str = "") -> LiveGame:
    """Ask to take one's last move back. A bot, or whoever holds both seats, grants it at once.

    `token` is the turn that the player was looking at, so that asking twice undoes one move.
    """
    with table.holding(game_id, player_id) as live:
        side = _may_take_back(live, player_id)
        if live.game.takeback_offer == side.other:
            raise Conflict("takeback-answer-first")
        if token and not _shows_last_move_of(live, side, token):
            raise Conflict("takeback-ask-stale")
        _ask_for_takeback(live, side)
    return live


def accept_takeback(game_id: int, player_id: int | None, token: str = "") -> LiveGame:
    """Grant the opponent's request; with `token`, only the one that was made on that turn."""
    with table.holding(game_id, player_id) as live:
        game, side = live.game, table.player_in_play(live, player_id)
        if game.takeback_offer != side.other:
            raise Conflict("takeback-none-to-allow")
        if token not in ("", game.turn_token):
            raise Conflict("takeback-allow-stale")
        _take_back(live, side.other)
    return live


def takeback(game_id: int, player_id: int | None) -> LiveGame:
    """Grant the opponent's request if there is one, and otherwise ask."""
    with table.holding(game_id, player_id) as live:
        side = _may_take_back(live, player_id)
        if live.game.takeback_offer == side.other:
            _take_back(live, side.other)
        else:
            _ask_for_takeback(live, side)
    return live


def decline_takeback(game_id: int, player_id: int | None) -> LiveGame:
    with table.holding(game_id, player_id) as live:
        if live.game.takeback_offer != table.player_in_play(live, player_id).other:
            raise Conflict("takeback-none-to-decline")
        live.game.takeback_offer = ""
        table.save(live)
    return live


def use_help(game_id: int, player_id: int | None) -> LiveGame:
    """Record that the player to move is given a hint, which only a game against a bot allows."""
    with table.holding(game_id, player_id) as live:
        side = table.player_in_play(live, player_id)
        if not live.game.bot_side:
            raise Forbidden("help-needs-bot")
        if side is not live.to_move:
            raise Conflict("help-out-of-turn")
        if not live.game.help_used:
            live.game.help_used = True
            table.save(live)
    return live


def _agree_draw(live: LiveGame) -> None:
    result = Result.ABORTED if live.game.can_be_called_off else Result.DRAW
    table.finish(live, result, Reason.AGREEMENT)


def _count_offer(live: LiveGame, side: Side, column: str, too_soon: str) -> None:
    asker = Q(target=live.players[side]) | Q(target__bots=live.players[side])
    blocks = Block.objects.filter(asker, player=live.players[side.other])
    if blocks.filter(kind=Block.Kind.BLOCK).exists():
        raise Conflict("offers-blocked")
    seat = Seat.objects.get(game=live.game, side=side)
    last = getattr(seat, column)
    gap = 1 if seat.offers_made < FREE_OFFERS else TURNS_BETWEEN_OFFERS
    if last is not None and (wait := last + gap - live.game.turn) > 0:
        raise Conflict(too_soon, count=wait)
    setattr(seat, column, live.game.turn)
    seat.offers_made += 1
    seat.save(update_fields=[column, "offers_made"])


def _may_take_back(live: LiveGame, player_id: int | None) -> Side:
    side = table.player_in_play(live, player_id)
    if live.game.rated:
        raise Forbidden("takeback-rated")
    if live.game.binding:
        raise Forbidden("takeback-in-event")
    if live.game.has_program:
        raise Forbidden("takeback-with-program")
    return side


def _shows_last_move_of(live: LiveGame, side: Side, token: str) -> bool:
    """Whether `token` is the present turn, or the one that the opponent has just answered."""
    game = live.game
    if token == game.turn_token:
        return True
    if game.one_device or token != f"{game.public_id}-{game.turn - 1}":
        return False
    return Move.objects.filter(game=game, turn=game.turn - 1, side=side.other).exists()


def _ask_for_takeback(live: LiveGame, side: Side) -> None:
    game = live.game
    asker = side.other if game.one_device else side
    if _plies_to_undo(live, asker) > game.own_plies:
        if game.ballot:
            raise Conflict("takeback-of-ballot")
        raise Conflict("takeback-no-move")
    if game.one_device or game.bot_side:
        _take_back(live, asker)
    elif game.takeback_offer != side:
        _count_offer(live, side, "takeback_offered_turn", "takeback-too-soon")
        game.takeback_offer = side
        table.save(live)


def _plies_to_undo(live: LiveGame, asker: Side) -> int:
    return 2 if asker is live.to_move else 1


def _take_back(live: LiveGame, asker: Side) -> None:
    game = live.game
    if not game.time_control.per_move:
        table.set_bank(live, live.to_move, live.time_left_ms(live.to_move))
    game.under_way = game.both_have_moved
    game.ply -= _plies_to_undo(live, asker)
    game.paths = " ".join(game.path_list[: game.ply])
    game.help_used = True
    Move.objects.filter(game=game, ply__gt=game.ply).delete()
    table.begin_turn(live, state_after(game.rules, game.start, game.path_list))
    table.save(live)
