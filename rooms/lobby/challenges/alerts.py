"""The alerts that a challenge raises."""

from collections.abc import Mapping

from django.utils.translation import gettext_noop

from games.models import Game, Status
from games.people.alerts.kinds import AlertKind, opponent
from games.players.names import FORMER_NAME
from rooms.models import Room
from rooms.notices import terms_of


def _challenger(game: Game, player_id: int) -> Mapping[str, object]:
    return {**opponent(game, player_id), "terms": terms_of(game)}


def _challenged(game: Game, player_id: int) -> Mapping[str, object]:
    room = Room.objects.filter(game=game).select_related("kept_for").first()
    return {"name": room.kept_for.labelled_name if room and room.kept_for else FORMER_NAME}


CHALLENGED = AlertKind(
    "challenged",
    gettext_noop("{name} challenges you"),
    "{terms}",
    holds=lambda game: game.status == Status.WAITING,
    look_up=_challenger,
)
DECLINED = AlertKind(
    "challenge-declined",
    gettext_noop("{name} declined your challenge"),
    holds=lambda game: game.is_over,
    look_up=_challenged,
)
EXPIRED = AlertKind(
    "challenge-expired",
    gettext_noop("Your challenge to {name} has expired"),
    holds=lambda game: game.is_over,
    look_up=_challenged,
)
