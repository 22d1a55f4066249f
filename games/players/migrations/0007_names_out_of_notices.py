import re

from django.apps.registry import Apps
from django.db import migrations

NAMES_SOMEONE = re.compile(
    r"(.+) (?:challenges you|(?:accepted|declined) your challenge|offered a rematch)"
    r"|Your game with (.+) has ended"
)


def refer_to_players(apps: Apps, _: object) -> None:
    """Each of these notices links to a room, and names the room's other player."""
    Notice, Room = apps.get_model("players", "Notice"), apps.get_model("rooms", "Room")
    for notice in Notice.objects.filter(link__startswith="/r/").iterator():
        if not (found := NAMES_SOMEONE.fullmatch(notice.title)):
            continue
        start, end = found.span(1 if found[1] else 2)
        notice.title = f"{notice.title[:start]}{{name}}{notice.title[end:]}"
        if room := Room.objects.filter(code=notice.link.split("/")[2]).first():
            people = [room.kept_for_id, *room.game.seats.values_list("player_id", flat=True)]
            notice.about_id = next((pk for pk in people if pk and pk != notice.player_id), None)
        notice.save(update_fields=["title", "about"])


class Migration(migrations.Migration):
    dependencies = [("players", "0006_notice_codes"), ("rooms", "0003_kept_seat")]

    operations = [migrations.RunPython(refer_to_players, migrations.RunPython.noop)]
