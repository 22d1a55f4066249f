"""Every table about players is merged, deleted and exported."""

from games.players import ownership
from games.players.ownership import Belongings
from tests.cast import guest


def test_every_key_to_a_player_is_in_one_apps_belongings():
    covered = [
        str(key.field)
        for app in ownership.belongings()
        for key in (*app.moved, *app.dropped, *app.by_hand)
    ]
    assert sorted(covered) == sorted(map(str, ownership.keys_to_players()))


def test_an_app_with_keys_to_look_after_has_its_own_merge():
    apps = [type(app) for app in ownership.belongings() if app.by_hand]
    assert [app for app in apps if app.merge is Belongings.merge] == []


def test_every_app_exports_under_keys_of_its_own(db):
    ann = guest()
    exports = [app.export(ann) for app in ownership.belongings()]
    keys = [key for export in exports for key in export]
    assert all(exports)
    assert len(keys) == len(set(keys))


def test_rows_are_locked_in_the_one_order():
    held = [app.to_lock([1]) for app in reversed(ownership.belongings())]
    models = [rows.model.__name__ for rows in held if rows is not None]
    assert models == ["Event", "Ticket", "Room", "Game"]
