"""Finished events keep their tie-breaks and names, and earlier corrections reach their games."""

from django.db import migrations

KEEP = """
    UPDATE events_event SET adjusts_unplayed = false WHERE ending <> '';
    UPDATE events_entrant AS entrant SET played_as = player.name
    FROM players_player AS player, events_event AS event
    WHERE player.id = entrant.player_id AND event.id = entrant.event_id
        AND event.ending <> '' AND player.kind <> 'former';
"""

# A knockout's replay is needless if an earlier set of its match has a leader.
CARRY = """
    WITH legs AS (
        SELECT pairing.*, event.format,
            (leg - 1) / CASE WHEN event.ballots THEN 2 ELSE 1 END AS set_number,
            CASE result WHEN 'first' THEN 1 WHEN 'second' THEN -1 ELSE 0 END
                * CASE WHEN first_id < second_id THEN 1 ELSE -1 END AS lead
        FROM events_pairing AS pairing JOIN events_event AS event ON event.id = pairing.event_id
    ), decided AS (
        SELECT event_id, round, board, min(set_number) AS set_number FROM (
            SELECT event_id, round, board, set_number FROM legs WHERE format = 'knockout'
            GROUP BY event_id, round, board, set_number HAVING sum(lead) <> 0
        ) AS led GROUP BY event_id, round, board
    ), wanted AS (
        SELECT legs.id, legs.note, legs.game_id,
            CASE WHEN legs.result = 'none' OR legs.set_number > decided.set_number
                THEN 'aborted' ELSE legs.result END AS result
        FROM legs LEFT JOIN decided USING (event_id, round, board) WHERE legs.result <> ''
    ), kept AS (
        UPDATE events_pairing AS pairing SET ended_as = game.result, ended_by = game.reason
        FROM wanted JOIN games_game AS game ON game.id = wanted.game_id
        WHERE pairing.id = wanted.id AND game.status = 'over' AND game.result <> wanted.result
        RETURNING wanted.*
    )
    UPDATE games_game AS game
    SET result = kept.result, version = version + 1, settled_at = NULL, settle_due_at = now(),
        reason = CASE WHEN kept.note = 'forfeit' AND reason = 'no-first-move'
            THEN reason ELSE 'organiser' END
    FROM kept WHERE game.id = kept.game_id;
"""


class Migration(migrations.Migration):
    dependencies = [("events", "0002_kept_results")]

    operations = [
        migrations.RunSQL(KEEP, migrations.RunSQL.noop),
        migrations.RunSQL(CARRY, migrations.RunSQL.noop),
    ]
