"""Hints: asked for by a web process, found in the bots lane, and kept for their turn."""

from datetime import timedelta

from django.db.models.functions import Now

from games import play
from games.bots import brain, tempo
from games.bots.models import Hint
from games.engine.levels import LEVELS
from games.lib.due import lease
from games.lib.refusals import Conflict, Invalid
from games.models import Game
from games.play.fair_play import refuse_engine_help
from games.play.live import read
from games.players.limits import Limit

THINK_MS = 300
KEPT_FOR = timedelta(hours=1)
HINTS = Limit("too-many-hints", per_player="60 per minute")

_STRONGEST = LEVELS[max(LEVELS)]


def ask(game: Game, player_id: int, token: str) -> str:
    """The hint for the turn that `token` names, or nothing while it is being looked for."""
    if game.bot_side and not game.is_over and game.seats.filter(player_id=player_id).exists():
        # Checked first as well, so that a request which gets no hint does not count as help.
        _require_turn(game, token)
        refuse_engine_help(player_id, game.rules, [game.current_state().position])
        if not Hint.objects.filter(game=game, turn=game.turn).exists():
            HINTS.spend("", player_id)
    live = play.use_help(game.pk, player_id)
    _require_turn(live.game, token)
    hint, _ = Hint.objects.get_or_create(
        game=game, turn=live.game.turn, defaults={"due_at": live.now}
    )
    return hint.move


def find_next_hint() -> bool:
    hint = lease(Hint.objects.all(), "due_at", tempo.LEASE)
    if hint is None:
        return False
    row, live = Hint.objects.filter(pk=hint.pk), read(hint.game_id)
    if live.game.turn != hint.turn or live.game.is_over:
        row.delete()
    else:
        ms = tempo.under_load(THINK_MS, late_ms=0, others=tempo.others_waiting())
        row.update(move=str(brain.choose_move(live.state, _STRONGEST, ms)), due_at=None)
    return True


def prune_hints() -> None:
    Hint.objects.filter(created_at__lt=Now() - KEPT_FOR).delete()


def _require_turn(game: Game, token: str) -> None:
    if not token:
        raise Invalid("hint-no-turn", field="turn")
    if token != game.turn_token:
        raise Conflict("hint-late")
