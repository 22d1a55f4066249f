from games.players.models import Player


def hold(*players: Player) -> None:
    """Lock these players until the transaction ends, so that none of their games settles."""
    rows = Player.objects.filter(pk__in=[player.pk for player in players])
    list(rows.order_by("pk").select_for_update(no_key=True).values_list("pk"))
