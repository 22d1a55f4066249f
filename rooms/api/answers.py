"""What every route of the API shares: who is asking, and a refusal as JSON."""

from http import HTTPStatus

from django.http import JsonResponse
from django.views.decorators.debug import sensitive_variables

from games.lib.refusals import Conflict, Forbidden, Invalid, NotFound, Refusal
from games.models import Game
from games.people.programs import tokens
from games.players.models import Player

OK = {"ok": True}


class BadToken(Refusal):
    status = HTTPStatus.UNAUTHORIZED

    def __init__(self) -> None:
        super().__init__("api-bad-token")
        self.headers["WWW-Authenticate"] = "Bearer"


@sensitive_variables()
def token_in(authorization: str) -> str:
    scheme, _, token = authorization.partition(" ")
    if scheme.lower() != "bearer":
        raise BadToken
    return token.strip()


@sensitive_variables()
def bearer_of(token: str) -> Player:
    if (bot := tokens.bot_for(token)) is None:
        raise BadToken
    return bot


def game_of(bot: Player, public_id: str) -> Game:
    """Anyone else's game reads like one that does not exist."""
    if (game := Game.objects.filter(public_id=public_id, seats__player=bot).first()) is None:
        raise NotFound("api-no-game")
    return game


def refused(refusal: Refusal) -> JsonResponse:
    """The protocol has one status for all that cannot be done as asked."""
    response = JsonResponse({"error": refusal.message, "code": refusal.code})
    refusal.applied_to(response)
    if isinstance(refusal, Conflict | Forbidden | Invalid):
        response.status_code = HTTPStatus.BAD_REQUEST
    return response
