from django.contrib.auth.models import Permission
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.players import blocks
from games.players.models import Block, User
from tests.cast import guest


def test_a_block_by_either_player_counts_and_a_mute_does_not(db):
    ann, bob, cy = guest("Ann"), guest("Bob"), guest("Cy")
    blocks.add(ann, bob, Block.Kind.BLOCK)
    blocks.add(ann, cy, Block.Kind.MUTE)
    pairs = [(ann, bob), (bob, ann), (ann, cy), (bob, cy)]
    assert [blocks.either_blocks(a.pk, b.pk) for a, b in pairs] == [True, True, False, False]


def test_blocks_and_permissions_stored_by_the_chat_app_are_kept(db):
    executor = MigrationExecutor(connection)
    before = executor.migrate([("chat", "0001_initial")]).apps.get_model("chat", "Block")
    ann, bob, staff = guest("Ann"), guest("Bob"), User.objects.create(username="mo")
    before.objects.create(player_id=ann.pk, target_id=bob.pk, kind="block", reason="spam")
    before.objects.create(player_id=bob.pk, target_id=ann.pk, kind="mute")
    columns = ("player", "target", "kind", "reason", "created_at")
    stored = list(before.objects.order_by("pk").values_list(*columns))
    staff.user_permissions.add(Permission.objects.get_by_natural_key("view_block", "chat", "block"))
    connection.check_constraints()

    MigrationExecutor(connection).migrate(executor.loader.graph.leaf_nodes())

    assert list(Block.objects.order_by("pk").values_list(*columns)) == stored
    assert staff.get_all_permissions() == {"players.view_block"}
