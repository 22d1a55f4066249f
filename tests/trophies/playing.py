"""Finished games for tests of trophies, ratings and profiles.

`games.json` holds legal games from the usual start, found by seeded random play. Each is named for
what its `side` does in it, at most: in `kings-3` that side crowns three kings and no more.
"""

import json
import re
from pathlib import Path

from django.db import connection

from games import play
from games.models import Game, Seat
from games.people.ratings.models import RatingChange
from games.play.settlement import settle_next_game
from games.players.models import Player
from games.rules.fen import format_fen
from games.rules.sides import Side
from games.rules.state import state_after
from tests.cast import guest, play_moves, terms
from trophies.ledger import recount
from trophies.models import Fact, Standing

GAMES = json.loads(Path(__file__).with_name("games.json").read_text())


def start(hero, name="american-quiet", against=None, plies=None, **options):
    """Play a stored game's moves, with `hero` on the side that it is named for."""
    stored = GAMES[name]
    side = Side(stored["side"])
    seats = {side: hero, side.other: against or guest("Rival")}
    game = play.create(terms(**{"variant": stored["variant"], **options}), seats).game
    paths = stored["moves"].split()[:plies]
    skipped = 0 if game.time_control.timed else max(0, len(paths) - 1)
    _skip_ahead(game, paths[:skipped])
    return play_moves(game, " ".join(paths[skipped:]))


def _skip_ahead(game, paths):
    """Check moves by the rules and store them in one write, which is far quicker than playing."""
    state = state_after(game.rules, game.start, paths)
    Game.objects.filter(pk=game.pk).update(
        paths=" ".join(paths),
        ply=len(paths),
        fen=format_fen(game.rules, state.position),
        quiet_plies=state.quiet_plies,
        limit_plies=list(state.limit_plies),
    )


def end(game, hero, outcome="won", at=None):
    """Bring a game to this outcome for `hero`, unless the board has ended it."""
    seated = list(game.seats.values_list("player_id", flat=True))
    rival = next((player for player in seated if player != hero.pk), hero.pk)
    if not game.is_over and outcome == "drawn":
        play.offer_draw(game.pk, hero.pk)
        play.offer_draw(game.pk, rival)
    elif not game.is_over:
        play.resign(game.pk, rival if outcome == "won" else hero.pk)
    if at:
        Game.objects.filter(pk=game.pk).update(finished_at=at)
    game.refresh_from_db()
    return game


def settle_all():
    while settle_next_game():
        pass
    assert not Game.objects.filter(settle_due_at__isnull=False).exists()


def finish(game, hero, outcome="won", at=None):
    end(game, hero, outcome, at)
    settle_all()
    game.refresh_from_db()
    return game


def played(hero, name="american-quiet", outcome="won", at=None, **options):
    return finish(start(hero, name, **options), hero, outcome, at)


def repeat_before(game, player, times):
    """Give a player copies of a settled game, one on each day before it, without playing them."""
    _copy(
        Game,
        f"generate_series({times}, 1, -1) AS back WHERE model.id = {game.pk}",
        public_id="substr(md5(model.id || '-' || back), 1, 10)",
        finished_at="model.finished_at - make_interval(days => back)",
        rematch_of_id="NULL",
    )
    copies = (
        f"games_game AS copy WHERE model.game_id = {game.pk} AND copy.id <> {game.pk} "
        "AND copy.created_at = (SELECT created_at FROM games_game WHERE id = model.game_id)"
    )
    mine = f"{copies} AND model.player_id = {player.pk}"
    _copy(Seat, copies, game_id="copy.id")
    _copy(Fact, mine, game_id="copy.id", finished_at="copy.finished_at", day="copy.finished_at")
    _copy(RatingChange, mine, game_id="copy.id", played_at="copy.finished_at")
    recount(player)


def _copy(model, source, **changed):
    """In SQL, since the ORM takes seconds over ten thousand rows."""
    table = model._meta.db_table
    columns = [field.column for field in model._meta.concrete_fields if not field.primary_key]
    values = [changed.get(column, f"model.{column}") for column in columns]
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(columns)}) "
            f"SELECT {', '.join(values)} FROM {table} AS model, {source}"
        )


def member(name="Mia"):
    return Player.objects.create(name=name, kind=Player.Kind.MEMBER)


def rows_of(player):
    """How much is stored about a player's games."""
    return sum(rows.count() for rows in (player.facts, player.awards, player.ratings))


def held(player):
    return set(player.awards.filter(revoked_at=None).values_list("code", flat=True))


def tally(player, name):
    standing = Standing.objects.filter(player=player).first()
    return standing.tallies.get(name, 0) if standing else 0


def points(player):
    return Standing.objects.get(player=player).points


def cards_in(response):
    """The `data-` attributes of each trophy on a page."""
    tags = re.findall(r"<[^<>]*\sdata-tier=[^<>]*>", response.text)
    return [dict(re.findall(r'data-(\w+)="([^"]*)"', tag)) for tag in tags]
