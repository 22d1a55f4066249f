"""Sending a notice, and reading those that wait, in the words that a player sees."""

from games.players.notices import NoticeKind, worded

_ANY = NoticeKind("test", "{title}")


def notify(player_id, title, **options):
    _ANY.send(player_id, title=title, **options)


def told(player, **filters):
    return [worded(notice) for notice in player.notices.filter(**filters).order_by("pk")]


def titles(player, **filters):
    return [words.title for words in told(player, **filters)]
