import pytest

from games.players.models import User


@pytest.fixture
def root(db, client):
    user = User.objects.create(username="root", is_staff=True, is_superuser=True)
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


@pytest.mark.parametrize(
    ("address", "action"),
    [("/admin/rooms/room/", "close_room"), ("/admin/trophies/award/", "revoke_awards")],
)
def test_an_action_on_keys_that_are_not_numbers_is_refused_in_words(root, address, action):
    fields = {"action": action, "index": 0, "_selected_action": ["1", "x", "\0", "²"]}
    assert "not a list of rows" in root.post(address, fields, follow=True).text


@pytest.mark.parametrize("query", ["trophies/award/?code=%00", "players/user/?username=%00"])
def test_a_filter_that_holds_a_nul_is_refused(root, query):
    assert root.get(f"/admin/{query}").status_code == 400
