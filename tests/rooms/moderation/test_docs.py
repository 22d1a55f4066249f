import sys
from collections import Counter
from pathlib import Path

from django.urls import get_resolver

from games.players.limits import Limit

PAGE = Path(__file__).parents[3] / "docs" / "operators" / "moderation.md"
PACKAGES = ("config", "games", "rooms", "trophies")


def test_the_table_has_every_rate_limit_and_no_other():
    assert get_resolver().url_patterns  # Imports every view, and so every limit.
    modules = [each for name, each in list(sys.modules.items()) if name.startswith(PACKAGES)]
    limits = {each for module in modules for each in vars(module).values() if type(each) is Limit}
    table = PAGE.read_text().partition("## Rate limits")[2]
    rows = [line.split("|")[2:4] for line in table.splitlines() if line.startswith("| ")][1:]
    assert Counter((player.strip(), address.strip()) for player, address in rows) == Counter(
        (limit.per_player, limit.per_address) for limit in limits
    )
