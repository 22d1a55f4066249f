"""Playing a move."""

from games.lib.forms import whole_number
from games.lib.refusals import Conflict, Forbidden
from games.models import Move
from games.play import table
from games.play.live import LiveGame, read
from games.rules.clocks import lag_refund
from games.rules.errors import IllegalMove, MoveError
from games.rules.movement import Jumps
from games.rules.moves import every_route
from games.rules.notation import parse_path
from games.rules.reasons import DUTIES
from games.rules.rulesets import rule_set
from games.rules.sides import FIRST, Side


def move(
    game_id: int, player_id: int | None, token: str, path: str, thought_ms: int | None = None
) -> LiveGame:
    """Play a full path on the turn that `token` names. Sending it again succeeds, and adds nothing.

    `thought_ms` is how long the browser says the player thought; see `lag_refund`.
    """
    return move_as_read(read(game_id, player_id), token, path, thought_ms)


def move_as_read(live: LiveGame, token: str, path: str, thought_ms: int | None = None) -> LiveGame:
    """`move`, for a caller that has just read the game for its player."""
    asked = live.game.turn, live.elapsed_ms
    # An alert commits with its move, and a fallen flag is stored too, so those need the lock.
    if not (live.takes_alerts or live.overdue()):
        played = _play(live, token, path, thought_ms)
        if played is None or table.save_if_unchanged(live, played):
            return live
    with table.holding(live.game.pk, live.actor_id) as live:
        live.forgive_wait(*asked)
        if played := _play(live, token, path, thought_ms):
            played.save()
            table.save(live)
    return live


def _play(live: LiveGame, token: str, path: str, thought_ms: int | None) -> Move | None:
    """Check a move and make it on the game in hand. None means that it was made before."""
    game, side = live.game, table.seat_of(live, live.actor_id)
    if token != game.turn_token and _was_played(live, token, path):
        return None
    table.require_playing(live)
    if token != game.turn_token:
        raise Conflict("move-stale")
    if side is not live.to_move:
        table.require_in_time(live)
        raise Forbidden("move-out-of-turn")
    quota = game.first_lag_quota_ms if side is FIRST else game.second_lag_quota_ms
    refund, quota = lag_refund(live.elapsed_ms, thought_ms, quota)
    table.require_in_time(live, grace_ms=refund)
    try:
        chosen = live.state.find(path)
    except IllegalMove as refusal:
        if refusal.code in DUTIES.values() and game.could_have_optional_jumps:
            _mention_optional_jumps(live, path, refusal)
        raise

    played = Move(
        game_id=game.pk,
        ply=game.ply + 1,
        side=side,
        path=str(chosen),
        turn=game.turn,
        time_left_ms=_press_clock(live, side, refund, quota),
        played_at=live.now,
    )
    game.ply = played.ply
    game.paths = f"{game.paths} {played.path}".lstrip()
    table.begin_turn(live, live.state.after(chosen), side)
    return played


def _mention_optional_jumps(live: LiveGame, path: str, duty: IllegalMove) -> None:
    """Raise the refusal with a word about the option, if that would have allowed the move."""
    game = live.game
    optional = rule_set(game.variant, game.free_capture, Jumps.OPTIONAL)
    if parse_path(optional, path) in (
        move.path for move in every_route(optional, live.state.position)
    ):
        raise IllegalMove("move-jump-could-be-optional", duty=duty)


def _press_clock(live: LiveGame, side: Side, refund_ms: int, quota_ms: int) -> int | None:
    """Charge the mover for their turn, and return the time that they had left."""
    game = live.game
    control = game.time_control
    if not live.clock_running:
        return live.bank_ms(side) if control.timed else None
    # Only a bot gets here with its time used up.
    left = max(0, live.bank_ms(side) - live.elapsed_ms + refund_ms)
    table.set_bank(live, side, control.next_turn(left))
    if side is FIRST:
        game.first_lag_quota_ms = quota_ms
    else:
        game.second_lag_quota_ms = quota_ms
    return left


def _was_played(live: LiveGame, token: str, path: str) -> bool:
    public_id, _, number = token.partition("-")
    turn = whole_number(number, digits=9)
    if public_id != live.game.public_id or turn is None:
        return False
    played = Move.objects.filter(game=live.game, turn=turn).first()
    if played is None or live.players.get(Side(played.side)) != live.actor_id:
        return False
    try:
        return parse_path(live.game.rules, path) == parse_path(live.game.rules, played.path)
    except MoveError:
        return False
