"""Starting a round, following it to its end, and ending the event.

Everything here runs under the event's lock and commits as one, so a round is paired once and a
result is counted once, whichever process dies. `advance` can be repeated at will.
"""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models.functions import Now
from django.utils import timezone

from games.lib.refusals import Conflict
from games.models import Reason
from games.people.ratings.formula import START_MU
from games.people.ratings.lookup import shown_ratings
from games.players.models import Player
from rooms.events import changes, notices
from rooms.events.access import require_organiser
from rooms.events.formats import knockout, round_robin, swiss
from rooms.events.formats.games import Game
from rooms.events.models import Entrant, Event, Pairing
from rooms.events.play import boards
from rooms.events.sheet import Sheet

UNATTENDED_BREAK_SECONDS = 60


def start(event_id: int, organiser: Player, number: int | None = None) -> None:
    """Start the next round. A button names its `number`, so that a second press starts no other."""
    with changes.holding(event_id) as event:
        require_organiser(event, organiser)
        if number is not None and number <= event.round:
            return
        changes.require_open(event)
        sheet = _catch_up(event)
        refusal = Conflict("event-over") if event.ending else why_not_start(sheet)
        refusal = refusal or _begin(sheet)
        changes.save(event)
    if refusal:
        raise refusal


def advance(event: Event) -> None:
    """Do whatever is due in a held event, and store it."""
    if not event.ending:
        sheet = _catch_up(event)
        if event.next_round_at and event.next_round_at <= timezone.now():
            _begin(sheet)
    changes.save(event)


def why_not_start(sheet: Sheet) -> Conflict | None:
    event = sheet.event
    if going := len(sheet.going_on):
        return Conflict("event-round-going", round=event.round, count=going)
    # A knockout can be walked over to its end.
    if len(sheet.present) < 2 and not (event.is_knockout and event.round):
        return Conflict("event-too-few")
    return None


def finish(event: Event, ending: Event.Ending) -> None:
    """End a held event. Any game still going is stopped, and scores nothing."""
    moderated = ending == Event.Ending.MODERATOR
    unfinished = event.pairings.filter(result="")
    boards.stop(unfinished, Reason.MODERATOR if moderated else Reason.ORGANISER)
    boards.collect_results(event)
    event.ending, event.next_round_at = ending, None
    event.finished_at = event.finished_at or timezone.now()
    sheet = Sheet(event)
    _keep_names(sheet)
    record_places(sheet)
    if not moderated:
        tell_places(event, sheet.entrants.values())


def record_places(sheet: Sheet) -> list[Entrant]:
    """As it ends, and again after a correction. Gives those whose place has changed."""
    event, moved = sheet.event, []
    for line in sheet.ranking:
        entrant = sheet.entrants[line.player]
        place = line.place if entrant.seed and sheet.has_a_winner else None
        if place != entrant.place:
            entrant.place = place
            moved.append(entrant)
    Entrant.objects.bulk_update(moved, ["place"])
    if event.ending != Event.Ending.MODERATOR:
        event.entrants.filter(seed__isnull=False).update(honours_due_at=Now())
    return moved


def tell_places(event: Event, entrants: Iterable[Entrant]) -> None:
    """Most are still in the room of their last game, and this leads them to the podium."""
    link = event.get_absolute_url()
    for entrant in entrants:
        is_gone = entrant.state != Entrant.State.IN or entrant.player.kind == Player.Kind.FORMER
        if is_gone or not entrant.seed:
            continue
        if entrant.place:
            notices.PLACED.send(
                entrant.player_id, link=link, event=event.title, place=entrant.place
            )
        else:
            notices.NO_WINNER.send(entrant.player_id, link=link, event=event.title)


def _keep_names(sheet: Sheet) -> None:
    for pk, entrant in sheet.entrants.items():
        entrant.played_as = entrant.own_name if entrant.name else sheet.names[pk]
    Entrant.objects.bulk_update(sheet.entrants.values(), ["played_as"])


def _catch_up(event: Event) -> Sheet:
    """Take in results, open the games that follow from them, and see what comes after the round."""
    boards.collect_results(event)
    sheet = Sheet(event)
    while following := [
        Pairing(
            event=event,
            round=last.round,
            board=last.board,
            leg=last.leg + 1,
            first_id=last.second_id,
            second_id=last.first_id,
        )
        for match in sheet.matches_of(event.round)
        if sheet.needs_a_game(match) and (last := match[-1]).second_id
    ]:
        boards.open_games(sheet, following)
        sheet = Sheet(event)
    if event.round and event.round >= event.last_round and not sheet.going_on:
        finish(event, Event.Ending.PLAYED)
    elif not event.round or why_not_start(sheet) or (seconds := _break_seconds(event)) is None:
        event.next_round_at = None
    elif event.next_round_at is None:
        event.next_round_at = timezone.now() + timedelta(seconds=seconds)
    return sheet


def _begin(sheet: Sheet) -> Conflict | None:
    """Start a round, or end the event for want of one; or else say why it must wait."""
    event = sheet.event
    sheet = _with_seeds(sheet)
    event.last_round, event.next_round_at = sheet.last_round, None
    games = _pair(sheet, event.round + 1)
    if not games and event.is_swiss and _can_pair_once_they_return(sheet):
        return Conflict("event-all-have-met")
    if not games:
        finish(event, Event.Ending.NO_PAIRING if event.is_swiss else Event.Ending.PLAYED)
        return None
    event.round += 1
    pairings = [
        Pairing(event=event, round=number, board=board, first_id=first, second_id=second)
        for number, board, first, second, *_ in games
    ]
    boards.open_games(sheet, pairings)
    # Byes and walkovers may be all that it has.
    _catch_up(event)
    return None


def _can_pair_once_they_return(sheet: Sheet) -> bool:
    """One missing player is never waited for."""
    returning = (Entrant.State.ABSENT, Entrant.State.SITTING_OUT)
    away = {pk for pk in sheet.seeds if sheet.entrants[pk].state in returning}
    field, number = sheet.present | away, sheet.event.round + 1
    return len(away) > 1 and swiss.pair(sheet.seeds, sheet.games, field, number) is not None


def _break_seconds(event: Event) -> int | None:
    """With nobody to press Start, the rounds start themselves."""
    if event.break_seconds is None and (event.organiser is None or event.organiser.is_banned):
        return UNATTENDED_BREAK_SECONDS
    return event.break_seconds


def _with_seeds(sheet: Sheet) -> Sheet:
    """Seed those who are new to the draw: by rating, then by order of arrival."""
    new = [sheet.entrants[pk] for pk in sheet.seeds if not sheet.entrants[pk].seed]
    if not new:
        return sheet
    shown = shown_ratings([each.player_id for each in new], sheet.event.rules.board)
    ratings = {player_id: rating.value for player_id, rating in shown.items()}
    new.sort(key=lambda each: -ratings.get(each.player_id, START_MU))
    for seed, entrant in enumerate(new, len(sheet.seeds) - len(new) + 1):
        entrant.seed = seed
    Entrant.objects.bulk_update(new, ["seed"])
    return Sheet(sheet.event)


def _pair(sheet: Sheet, number: int) -> list[Game] | None:
    event = sheet.event
    if event.is_swiss:
        return swiss.pair(sheet.seeds, sheet.games, sheet.present, number)
    if event.is_knockout:
        return knockout.pair(sheet.seeds, sheet.games, event.games_a_set, number)
    return round_robin.pair(sheet.seeds, number, double=event.double)
