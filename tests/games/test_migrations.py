"""What a release stored, as the migrations bring it over."""

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from games.models import Game

# Plies used, as the one counter had them, and plies left.
ENDINGS = {
    "W:WK1,K2,K3:BK50": (7, 25),
    "W:WK1,20:BK50": (3, 7),
    "W:WK1:BK50": (9, 1),
    "W:W20,21:BK50": (28, 4),
    "W:WK1,K2,K3,K4:BK50": (0, None),
}


@pytest.mark.django_db
def test_an_international_ending_in_progress_keeps_its_countdown():
    for fen, (used, _) in ENDINGS.items():
        Game.objects.create(variant="international", fen=fen, limit_plies=[used])
    loader = MigrationLoader(None)
    with connection.schema_editor() as editor:
        editor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        editor.execute(
            "ALTER TABLE games_game DROP jumps, ALTER limit_plies TYPE integer USING limit_plies[1]"
        )
        editor.execute("ALTER TABLE games_game RENAME limit_plies TO ending_plies")
        before = loader.project_state(("games", "0011_set_aside"))
        loader.get_migration_by_prefix("games", "0012").apply(before, editor)
    left = {game.fen: game.current_state().ending_left for game in Game.objects.all()}
    assert left == {fen: plies for fen, (_, plies) in ENDINGS.items()}
