"""What a moderator does to a player."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.db.models import Max, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import get_random_string

from games import play
from games.lib import broadcast
from games.lib.refusals import Conflict, Forbidden, Invalid
from games.models import Game, Reason, Status
from games.players import identity, ownership
from games.players.bans import how_long
from games.players.models import FOR_GOOD, Player
from games.players.names import reserve
from games.players.names.lookalikes import skeleton
from games.players.signals import player_changed
from rooms.events.play import entries
from rooms.moderation import notices
from rooms.moderation.models import Sanction
from rooms.moderation.rulings import Ruling

SAME_END = timedelta(minutes=5)
"""Two sanctions for one reason that end this close together are one, sent twice."""
_PLAIN_NAME = re.compile(r"Player [2-9]{4}")


def mute_player(player: Player, ruling: Ruling, until: datetime = FOR_GOOD) -> Sanction:
    with _holding(player) as held:
        if same := _already_given(held, Sanction.Kind.MUTE, until, ruling):
            return same
        sanction = _record(held, Sanction.Kind.MUTE, until, ruling)
        held.notices.filter(code=notices.MUTE_LIFTED.code).delete()
        ruling.tell([held], notices.MUTED, until=held.muted_until or until)
        ruling.log(held, f"Muted {how_long(until)}")
    return sanction


def ban_player(player: Player, ruling: Ruling, until: datetime = FOR_GOOD) -> Sanction:
    with _holding(player) as held:
        if same := _already_given(held, Sanction.Kind.BAN, until, ruling):
            return same
        end_games(held)
        sanction = _record(held, Sanction.Kind.BAN, until, ruling)
        held.notices.filter(code=notices.BAN_LIFTED.code).delete()
        ruling.tell([held], notices.BANNED, until=held.banned_until or until)
        ruling.log(held, f"Banned {how_long(until)}")
    return sanction


def reset_name(player: Player, ruling: Ruling) -> Sanction:
    with _holding(player) as held:
        old = held.name
        if _PLAIN_NAME.fullmatch(old) and (
            reset := standing(held).filter(kind=Sanction.Kind.NAME).last()
        ):
            return reset
        sanction = _record(held, Sanction.Kind.NAME, FOR_GOOD, ruling, name=old)
        identity.rename(held, f"Player {get_random_string(4, '23456789')}")
        entries.replace_name(held)
        ruling.tell([held], notices.NAME_RESET, new_name=held.name)
        ruling.log(held, f"Reset the name “{old}”")
    return sanction


def undo_sanction(sanction: Sanction, ruling: Ruling) -> None:
    """Any other sanction of the same kind stays in force."""
    with _holding(sanction.player) as held:
        if (held.owner or held).user_id == ruling.by.pk and not ruling.by.is_superuser:
            raise Forbidden("sanction-own")
        undone = {"undone_at": timezone.now(), "undone_by": ruling.by}
        if not standing(held).filter(pk=sanction.pk).update(**undone):
            raise Conflict("sanction-ended")
        _enforce(held)
        _tell_of_undoing(sanction, held, ruling)
        ruling.log(held, f"Undid sanction {sanction.pk} ({sanction.get_kind_display().lower()})")


def standing(player: Player) -> QuerySet[Sanction]:
    """The sanctions that are in force, oldest first."""
    return player.sanctions.filter(undone_at=None, until__gt=timezone.now()).order_by("pk")


def end_games(player: Player) -> None:
    """Forfeit a banned player's games, and tell their opponents."""
    games = Game.objects.filter(pk__in=player.seats.values("game_id")).exclude(status=Status.OVER)
    for game in games.order_by("pk"):
        # A flag may turn out to have fallen already.
        with suppress(Conflict):
            live = play.forfeit(game.pk, player.pk, Reason.MODERATOR)
            outcome = notices.WON_BY_BAN if live.game.winner else notices.CALLED_OFF_BY_BAN
            for side, other in live.players.items():
                if other != player.pk and side != game.bot_side:
                    outcome.send(other)


def extend_to_bots(owner: Player) -> None:
    """Bring a member's bots into line with the member's sanctions."""
    for bot in owner.bots.order_by("pk"):
        _enforce(bot)
        if bot.is_banned:
            end_games(bot)


@reserve
def names_taken_away(name: str, player: Player | None) -> None:
    if player is None:
        return
    member = player.owner_id or player.pk
    theirs = Sanction.objects.filter(Q(player=member) | Q(player__owner=member))
    resets = theirs.filter(kind=Sanction.Kind.NAME, undone_at=None)
    if any(_is_same_name(name, reset.name) for reset in resets):
        raise Invalid("sanction-name-taken-away")


def _is_same_name(one: str, other: str) -> bool:
    return (skeleton(one) or one) == (skeleton(other) or other)


@contextmanager
def _holding(player: Player) -> Iterator[Player]:
    with ownership.holding(player.pk) as players:
        held = players.get(player.pk)
        if held is None or held.kind == Player.Kind.FORMER:
            raise Conflict("sanction-profile-gone")
        if held.is_bot:
            raise Conflict("sanction-bot")
        yield held


def _already_given(
    player: Player, kind: Sanction.Kind, until: datetime, ruling: Ruling
) -> Sanction | None:
    alike = standing(player).filter(kind=kind, reason=ruling.reason)
    return next((each for each in alike if abs(each.until - until) < SAME_END), None)


def _record(
    player: Player, kind: Sanction.Kind, until: datetime, ruling: Ruling, name: str = ""
) -> Sanction:
    sanction = player.sanctions.create(
        kind=kind, until=until, name=name, reason=ruling.reason, given_by=ruling.by
    )
    _enforce(player)
    return sanction


def _enforce(player: Player) -> None:
    """Of overlapping sanctions, the one that ends last holds. An owner's hold for their bots."""
    given = Sanction.objects.filter(player__in=[player.pk, player.owner_id], undone_at=None)
    kinds = given.values_list("kind")
    ends = dict(kinds.annotate(Max("until")))
    player.muted_until = ends.get(Sanction.Kind.MUTE)
    player.banned_until = ends.get(Sanction.Kind.BAN)
    player_changed.send(Player, player_id=player.pk)
    player.save(update_fields=["muted_until", "banned_until"])
    if player.is_program and player.is_banned:
        broadcast.signed_out(player.pk)
    extend_to_bots(player)


def _tell_of_undoing(sanction: Sanction, player: Player, ruling: Ruling) -> None:
    if sanction.kind == Sanction.Kind.NAME:
        ruling.tell([player], notices.NAME_FREED, old_name=sanction.name)
    elif sanction.kind == Sanction.Kind.BAN:
        kind = notices.BAN_SHORTENED if player.is_banned else notices.BAN_LIFTED
        ruling.tell([player], kind, until=player.banned_until)
    else:
        kind = notices.MUTE_SHORTENED if player.is_muted else notices.MUTE_LIFTED
        ruling.tell([player], kind, until=player.muted_until)
