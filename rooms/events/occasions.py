"""What one of an event's rooms shows of it."""

from games.players.blocks import either_blocks
from rooms.events.formats.games import Result
from rooms.events.models import Event, Pairing
from rooms.events.sheet import told_apart
from rooms.events.tables import leg_name, round_name
from rooms.snapshot import Occasion


def occasion_of(room_id: int) -> Occasion | None:
    """Every player of a round asks at once, so this reads no other game."""
    pairing = Pairing.objects.select_related("event").filter(room=room_id).first()
    if pairing is None:
        return None
    event = pairing.event
    rows = list(event.entrants.order_by("pk").values_list("pk", "player", "name", "player__name"))
    names = told_apart({pk: given or own for pk, _, given, own in rows})
    players = {pk: player_id for pk, player_id, *_ in rows}
    first, second = pairing.first_id, pairing.second_id or 0
    stage = (
        round_name(event, pairing.round),
        leg_name(event, pairing.leg) or f"Board {pairing.board}",
    )
    chat = event.chat and event.ending != Event.Ending.MODERATOR
    return Occasion(
        title=event.title,
        url=event.get_absolute_url(),
        stage=" · ".join(stage),
        names={players[pk]: name for pk, name in names.items()},
        chat=chat and not either_blocks(players[first], players[second]),
        ruling=_ruling(pairing, names[first], names[second]),
    )


def _ruling(pairing: Pairing, first: str, second: str) -> str:
    if not (pairing.replaced or (pairing.result, pairing.note) == ("none", Pairing.Note.FORFEIT)):
        return ""
    outcome: dict[str, str] = {
        Result.FIRST: f"a win for {first}",
        Result.SECOND: f"a win for {second}",
        Result.DRAW: "a draw",
        Result.NONE: "no score for either player",
    }
    lead = "The organiser corrected this to" if pairing.replaced else "Nobody came, so there is"
    return f"{lead} {outcome[pairing.result]}."
