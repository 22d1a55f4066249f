import pytest

from games.people.programs import bots, tokens
from games.people.programs.models import Token
from rooms.lobby import online
from tests.cast import guest

pytestmark = pytest.mark.django_db


def test_only_the_newest_token_stands_for_a_bot_and_only_its_hash_is_kept():
    bot, first = bots.create(guest(kind="member"), "Tin Man")
    assert tokens.bot_for(first) == bot
    assert first not in str(list(Token.objects.values()))
    assert tokens.bot_for(Token.objects.get().digest) is None
    second = tokens.issue(bot)
    assert (tokens.bot_for(first), tokens.bot_for(second)) == (None, bot)
    tokens.revoke(bot)
    assert tokens.bot_for(second) is None


def test_a_bot_is_online_while_any_stream_is_open_and_never_as_a_person():
    bot, _ = bots.create(guest(kind="member"), "Tin Man")
    with online.attending(bot.pk):
        with online.attending(bot.pk):
            assert bot.pk not in online.people()[0]
        assert list(online.bots()) == [bot]
    assert not online.bots()
