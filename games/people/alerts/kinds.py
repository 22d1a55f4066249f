"""What an alert says, and for how long it is news.

It is stored as a code with values and worded as it is sent, so its names are the present ones.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import timedelta

from games.lib.news import NewsKind
from games.models import Game, Status
from games.people.alerts.models import Alert
from games.play import live
from games.play.seats import names_in_events
from games.players.models import labelled
from games.rules.sides import Side

PAST_NEWS_LASTS = timedelta(days=3)


def opponent(game: Game, player_id: int) -> Mapping[str, object]:
    """On one device, that is the player."""
    played_as = names_in_events([game]).get(game.pk, {})
    seats = game.seats.values_list("player_id", "side", "player__name", "player__kind")
    names = {pk: played_as.get(Side(side), labelled(*who)) for pk, side, *who in seats}
    own = names.pop(player_id, "")
    return {"name": next(iter(names.values()), own), "rules": game.rules.name}


@dataclass(frozen=True)
class AlertKind(NewsKind):
    """`title` and `body` may name the alert's values, and what `look_up` finds in its game."""

    urgent: bool = False
    """It is worth waking a sleeping phone for."""
    holds: Callable[[Game], object] = lambda game: not game.is_over
    look_up: Callable[[Game, int], Mapping[str, object]] = opponent


WORDED = AlertKind("worded", "{title}", "{body}")
"""Those that were stored as words, before alerts had codes."""


def kind_of(alert: Alert) -> AlertKind:
    return AlertKind.by_code[alert.code]


def words(alert: Alert) -> dict[str, str]:
    kind = kind_of(alert)
    values = {**alert.values, **(kind.look_up(alert.game, alert.player_id) if alert.game else {})}
    return kind.words(values)._asdict()


def seconds_left(alert: Alert) -> int:
    """Until its turn runs out or its invitation lapses. None are left once it is untrue."""
    if alert.game and not kind_of(alert).holds(alert.game):
        return 0
    if alert.game is None or alert.game.is_over:
        return int(PAST_NEWS_LASTS.total_seconds())
    now = live.read(alert.game.pk)
    game, deadline = now.game, now.deadline()
    if game.status == Status.WAITING:
        end = game.turn_started_at + (live.SLOW_IDLE_LIMIT if game.is_slow else live.IDLE_LIMIT)
    else:
        end = deadline[0] if deadline else now.now
    return max(0, int((end - now.now).total_seconds()))
