"""What an organiser does, besides starting rounds."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db import IntegrityError, transaction

from games.lib.refusals import Conflict, NotFound
from games.players.models import Player
from games.players.names import clean_name
from games.players.notices import NoticeKind
from rooms.events import changes, notices
from rooms.events.access import require_organiser
from rooms.events.display.tables import SCORES
from rooms.events.formats.games import Result
from rooms.events.models import Entrant, Event, Pairing
from rooms.events.play import boards, entries, rounds
from rooms.events.sheet import Sheet

CODE_ATTEMPTS = 8
_COPIED = (
    *("title", "format", "double", "variant", "clock", "ballots"),
    *("rounds", "break_seconds", "chat"),
)


def create(organiser: Player, **fields: Any) -> Event:
    for _ in range(CODE_ATTEMPTS - 1):
        with suppress(IntegrityError), transaction.atomic():
            return Event.objects.create(organiser=organiser, **fields)
    return Event.objects.create(organiser=organiser, **fields)


def copy(event_id: int, organiser: Player) -> Event:
    """The same event with nobody in it, to which this one's page leads. A repeat finds the copy."""
    with _running(event_id, organiser, even_if_over=True) as event:
        return event.copies.filter(round=0, ending="").first() or create(
            organiser, copy_of=event, **{name: getattr(event, name) for name in _COPIED}
        )


def change(event_id: int, organiser: Player, **settings: Any) -> None:
    """Set any of `title`, `rounds`, `break_seconds`, `locked` and `chat`."""
    with _running(event_id, organiser) as event:
        changed = {name for name, value in settings.items() if value != getattr(event, name)}
        for name in changed:
            setattr(event, name, settings[name])
        if "rounds" in changed and event.is_swiss and event.round:
            if event.rounds and event.rounds < event.round:
                raise Conflict("event-round-started", round=event.round, field="rounds")
            sheet = Sheet(event)
            event.last_round = max(event.round, sheet.rounds_for(len(sheet.seeds)))
        if "break_seconds" in changed:
            event.next_round_at = None


def end(event_id: int, organiser: Player) -> None:
    with _running(event_id, organiser, even_if_over=True) as event:
        if not event.ending:
            rounds.finish(event, Event.Ending.ORGANISER)


def rename(event_id: int, organiser: Player, entrant_id: int, typed: str) -> None:
    """In this event alone. An empty name gives them their own back."""
    with _running(event_id, organiser, even_if_over=True) as event:
        entrant = find_entrant(event, entrant_id)
        if entrant.player.kind == Player.Kind.FORMER:
            raise Conflict("event-entrant-former")
        name = clean_name(typed, entrant.player) if typed.strip() else ""
        entrant.name = "" if name == entrant.own_name else name
        entrant.save(update_fields=["name"])


def remove(event_id: int, organiser: Player, entrant_id: int) -> None:
    """Their results stand, a game in progress goes to their opponent, and they cannot rejoin."""
    with _running(event_id, organiser) as event:
        entrant = find_entrant(event, entrant_id)
        if entrant.state == Entrant.State.REMOVED:
            return
        boards.collect_results(event)
        going = list(entries.games_going(entrant))
        for pairing in going:
            pairing.result = Result.SECOND if pairing.first_id == entrant.pk else Result.FIRST
            pairing.note = Pairing.Note.FORFEIT
            pairing.save(update_fields=["result", "note"])
        boards.stop(going)
        entrant.state = Entrant.State.REMOVED
        entrant.save(update_fields=["state"])
        _tell(event, [entrant], notices.REMOVED)


def readmit(event_id: int, organiser: Player, entrant_id: int) -> None:
    """Let someone who was removed come back, if they choose to."""
    with _running(event_id, organiser) as event:
        entrant = find_entrant(event, entrant_id)
        if entrant.state == Entrant.State.REMOVED:
            entrant.state = Entrant.State.LEFT
            entries.withdraw(entrant)


def set_result(
    event_id: int, organiser: Player, pairing_id: int, result: str, shown: str | None = None
) -> None:
    """Decide a game that is going on, which stops it, or correct one that has ended.

    `shown` is the result that the organiser's page had, which is empty for a game going on.
    """
    with _running(event_id, organiser, even_if_over=True, about=pairing_id) as event:
        boards.hold(pairing_id, event)
        boards.collect_results(event)
        sheet = Sheet(event)
        pairing = find_pairing(sheet, pairing_id)
        if pairing.pk in sheet.needless:
            raise Conflict("event-replay-needless")
        if pairing.result == result:
            return
        if shown in (None, pairing.result) or not pairing.result:
            _score(sheet, pairing, result)
            return
    # After the commit, so that the page can show the result that was found.
    raise Conflict("event-result-changed", score=SCORES[pairing.result])


def _score(sheet: Sheet, pairing: Pairing, result: str) -> None:
    event, key = sheet.event, (pairing.round, pairing.board)
    match = sheet.matches[key]
    was, before = pairing.result, sheet.verdict(match)
    pairing.result, pairing.replaced, pairing.note = result, was, Pairing.Note.SET
    if event.is_knockout:
        after = sheet.verdict(match)
        same_winner = before and after and before.winner == after.winner
        if pairing.round < event.round and not same_winner:
            raise Conflict("event-next-round-drawn")
        if event.ending and before and not after:
            raise Conflict("event-no-replay")
    # A correction may make a replay needless.
    decided = event.is_knockout and sheet.verdict(match)
    boards.stop(match if decided else [pairing])
    pairing.save(update_fields=["result", "note", "replaced"])
    sheet = Sheet(event)
    boards.carry_results(sheet, sheet.matches[key])
    if was:
        players = [sheet.entrants[pk] for pk in (pairing.first_id, pairing.second_id) if pk]
        _tell(event, players, notices.CORRECTED, round=pairing.round)
    if event.ending:
        rounds.tell_places(event, rounds.record_places(sheet))


def find_entrant(event: Event, entrant_id: int) -> Entrant:
    if entrant := event.entrants.select_related("player").filter(pk=entrant_id).first():
        return entrant
    raise NotFound("event-no-such-entrant")


def find_pairing(sheet: Sheet, pairing_id: int) -> Pairing:
    for pairing in sheet.pairings:
        if pairing.pk == pairing_id and pairing.second_id:
            return pairing
    raise NotFound("event-no-such-game")


@contextmanager
def _running(
    event_id: int, organiser: Player, *, even_if_over: bool = False, about: int = 0
) -> Iterator[Event]:
    """`about` is the key of a pairing, of any round, that is to change."""
    with changes.holding(event_id) as event:
        require_organiser(event, organiser)
        if event.ending == Event.Ending.MODERATOR:
            raise Conflict("event-closed")
        if not even_if_over:
            changes.require_open(event)
        boards.show_rooms_again(event, about)
        yield event
        rounds.advance(event)


def _tell(event: Event, entrants: list[Entrant], kind: NoticeKind, **values: Any) -> None:
    for entrant in entrants:
        if entrant.player.kind != Player.Kind.FORMER and entrant.player_id != event.organiser_id:
            kind.send(entrant.player_id, link=event.get_absolute_url(), event=event.title, **values)
