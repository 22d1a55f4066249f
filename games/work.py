from games import play
from games.due import Queue, work_on_next
from games.models import Game
from games.settlement import settle_next_game


def expire_next_game() -> bool:
    return work_on_next(Game, "deadline_at", lambda game: play.expire(game.pk))


JOBS = [
    Queue("deadlines", "clock", Game, "deadline_at", expire_next_game),
    Queue("settlement", "clock", Game, "settle_due_at", settle_next_game),
]
