from datetime import timedelta

from django.db.models.functions import Now

from games import play
from games.lib.due import Queue, work_on_next
from games.models import Game, Stall
from games.play import table
from games.play.settlement import settle_next_game


def expire_next_game() -> bool:
    return work_on_next(Game, "deadline_at", lambda game: play.expire(game.pk))


def resume_next_game() -> bool:
    return work_on_next(Stall, "due_at", _resume)


def _resume(stall: Stall) -> None:
    game = Game.objects.filter(pk=stall.game_id)
    if game.select_for_update(skip_locked=True, no_key=True).first():
        with table.holding(stall.game_id) as live:
            table.save(live)
        stall.delete()
    else:
        Stall.objects.filter(pk=stall.pk).update(due_at=Now() + timedelta(milliseconds=250))


JOBS = [
    Queue("stalls", "clock", Stall, "due_at", resume_next_game),
    Queue("deadlines", "clock", Game, "deadline_at", expire_next_game),
    Queue("settlement", "clock", Game, "settle_due_at", settle_next_game),
]
