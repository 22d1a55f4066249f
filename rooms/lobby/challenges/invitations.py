"""Making a challenge, and ending one. Accepting is `seats.join`, as for any free seat."""

from contextlib import suppress
from dataclasses import replace

from django.db import transaction

from games import play
from games.lib.refusals import Conflict, Forbidden, Invalid
from games.people.alerts import outbox
from games.play.seats import are_peers
from games.players import blocks
from games.players.limits import Limit
from games.players.models import Block, Player
from games.players.notices import NoticeKind
from rooms import broadcast, notices
from rooms.display.inbox import received_by, unanswered
from rooms.forms import RoomForm
from rooms.lobby.challenges import alerts, rivals
from rooms.lobby.challenges.models import KnownOnly
from rooms.models import Room
from rooms.play import game_alerts, locks, seats
from rooms.play.closure import close

MOST_TO_ONE_PERSON = 3
"""Unanswered at a time."""
CHALLENGES = Limit(
    "too-many-challenges", per_player="20 per 10 minutes", per_address="600 per 10 minutes"
)
_WHY_NOT = {
    Room.Closure.DECLINED: ("challenge-none-to-decline", "challenge-not-yours-to-decline"),
    Room.Closure.WITHDRAWN: ("challenge-none-to-withdraw", "challenge-not-yours-to-withdraw"),
}


def challenge(host: Player, other: Player, form: RoomForm, address: str) -> Room:
    """The challenge's room. One on the same terms that still waits is not made again.

    Nor is one made while the other's own challenge waits. That room is given, for `cross`.
    """
    if (host.is_program or other.is_program) and form.terms.rules.options:
        raise Invalid("challenge-program-options")
    CHALLENGES.spend(address, host.pk)
    with transaction.atomic():
        # No room is locked yet, and the new one is nobody else's to lock.
        pair = Player.objects.filter(pk__in=[host.pk, other.pk]).order_by("pk")
        other = {each.pk: each for each in pair.select_for_update(no_key=True)}[other.pk]
        if theirs := list(received_by(host.pk).filter(host=other).select_related("game")):
            return next((room for room in theirs if _is_the_same(room, form, host)), theirs[0])
        require_open_to(host, other)
        waiting = list(unanswered().filter(host=host, kept_for=other).select_related("game"))
        if same := next((room for room in waiting if _is_the_same(room, form, host)), None):
            return same
        if len(waiting) >= MOST_TO_ONE_PERSON:
            raise Conflict("challenge-too-many", name=other.labelled_name, count=len(waiting))
        # Anyone can find a profile, so a challenge is no way to write to a stranger.
        conduct = play.Conduct(phrases_only=not rivals.are_friends(host.pk, other.pk))
        rated = form.terms.rated and are_peers([host, other])
        terms = replace(form.terms, conduct=conduct, rated=rated)
        public = form.cleaned_data["public"]
        room = seats.open_room(terms, form.seats(host), host=host, public=public, kept_for=other)
        notices.tell_of_challenge(notices.CHALLENGED, other.pk, host.pk, room)
        outbox.send(
            other.pk, alerts.CHALLENGED, room.game_id, link=room.get_absolute_url(), shown_under="/"
        )
        broadcast.waiting_changed(other.pk)
    return room


def cross(room: Room, player: Player, form: RoomForm) -> bool:
    """Accept a challenge that crossed the player's own, if its terms are those that they sent."""
    agreed = _is_the_same(room, form, player)
    if agreed:
        accept(room.pk, player)
    return agreed


def require_open_to(host: Player, other: Player) -> None:
    if other == host:
        raise Invalid("challenge-yourself")
    if other.is_bot:
        raise Invalid("challenge-bot")
    if blocks.blocks_by(host).filter(target=other, kind=Block.Kind.BLOCK).exists():
        raise Forbidden("challenge-blocked", name=other.labelled_name)
    # These all read alike, so that a block is not given away.
    gone = other.is_banned or other.kind == Player.Kind.FORMER
    wary = KnownOnly.objects.filter(player=other).exists()
    if (
        gone
        or blocks.either_blocks(host.pk, other.pk)
        or (wary and not rivals.have_played(host.pk, other.pk))
    ):
        raise Forbidden("challenge-not-taken", name=other.labelled_name)


def accept(room_id: int, player: Player) -> None:
    with locks.holding(room_id) as room:
        if room.kept_for_id != player.pk and not room.game.seats.filter(player=player).exists():
            raise Forbidden("challenge-for-another")
        if room.host_id == player.pk and room.kept_for_id:
            raise Forbidden("challenge-own")
        if room.kept_for_id:
            _require_unanswered(room)
        seats.join(room_id, player)


def decline(room_id: int, player: Player, notice: NoticeKind = notices.CHALLENGE_DECLINED) -> None:
    with locks.holding(room_id) as room:
        _require_standing(room, player, room.kept_for_id, Room.Closure.DECLINED)
        if not room.is_closed:
            end(room, Room.Closure.DECLINED)
            if room.host_id and not blocks.either_blocks(room.host_id, player.pk):
                notices.tell_of_challenge(notice, room.host_id, player.pk, room)
                outbox.send(
                    room.host_id,
                    alerts.DECLINED,
                    room.game_id,
                    link=room.get_absolute_url(),
                    shown_under="/",
                )


def withdraw(room_id: int, player: Player) -> None:
    with locks.holding(room_id) as room:
        _require_standing(room, player, room.host_id, Room.Closure.WITHDRAWN)
        if not room.is_closed:
            end(room, Room.Closure.WITHDRAWN)


def refuse_strangers(player: Player) -> None:
    """From now on, and those who are waiting too."""
    KnownOnly.objects.get_or_create(player=player)
    for room in received_by(player.pk):
        if room.host_id and not rivals.have_played(room.host_id, player.pk):
            with suppress(Conflict):
                decline(room.pk, player)


def end(room: Room, closure: Room.Closure) -> None:
    close(room.pk, closure)
    if room.kept_for_id:
        game_alerts.forget_challenge(room, room.kept_for_id)


def _require_standing(
    room: Room, player: Player, owner_id: int | None, ending: Room.Closure
) -> None:
    """Doing it a second time is no fault, and does nothing."""
    accepted, not_theirs = _WHY_NOT[ending]
    if room.kept_for_id is None and room.game.seats.filter(player=player).exists():
        raise Conflict(accepted)
    if room.kept_for_id is None or owner_id != player.pk:
        raise Forbidden(not_theirs)
    if room.closure != ending:
        _require_unanswered(room)


def _require_unanswered(room: Room) -> None:
    locks.require_open(room)
    if room.game.is_over:
        raise Conflict("challenge-over")


def _is_the_same(room: Room, form: RoomForm, player: Player) -> bool:
    """Whether it is the game that the player asks for, whichever of the two sent it."""
    game, terms, side = room.game, form.terms, form.cleaned_data["side"]
    rated = terms.rated and are_peers([each for each in (room.host, room.kept_for) if each])
    is_host = room.host_id == player.pk
    return (
        (game.rules, game.time_control, game.start) == (terms.rules, terms.clock, terms.start)
        and (game.rated, bool(game.ballot)) == (rated, bool(terms.ballot))
        and room.public == form.cleaned_data["public"]
        and (side == "random" or game.seats.filter(side=side).exists() == is_host)
    )
