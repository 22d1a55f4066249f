import re
import subprocess
import sys
from pathlib import Path

from games.models import Game
from games.play.live import read
from tests.cast import eventually, play_moves
from tests.harness.environment import clean_environment
from tests.rooms.api.support import Bot
from tests.rooms.api.test_streams import challenge

PAGE = Path(__file__).parents[3] / "docs" / "bot-api.md"


def test_the_example_in_the_docs_plays(site, site_db):
    example = re.search(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL)[1]
    assert len(example.splitlines()) <= 40
    bot = Bot()
    env = clean_environment() | {"SITE": site.url, "TOKEN": bot.token, "NO_PROXY": "127.0.0.1"}
    with subprocess.Popen([sys.executable, "-c", example], env=env) as program:
        try:
            game = challenge(site, bot).game
            for ply in (0, 2, 4):
                eventually(Game.objects.filter(pk=game.pk, status="playing", ply=ply).exists)
                play_moves(game, str(read(game.pk).state.legal[0]))
            eventually(Game.objects.filter(pk=game.pk, ply=6).exists)
        finally:
            program.kill()
