"""Sending a notice, and reading those that wait, in the words that a player sees."""

from games.lib import broadcast
from games.players.models import Notice
from games.players.notices import worded


def notify(player_id, title, **fields):
    """One with words in place of a code, which a site in another process can show too."""
    Notice.objects.create(player_id=player_id, title=title, **fields)
    broadcast.notice_waiting(player_id)


def told(player, **filters):
    return [worded(notice) for notice in player.notices.filter(**filters).order_by("pk")]


def titles(player, **filters):
    return [words.title for words in told(player, **filters)]
