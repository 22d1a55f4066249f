"""Reading a finished game into a fact for each person who played it.

A fact's feats are proved by playing the stored moves again. A feat is a name and a number: how
many, or 1 for something that either happened or did not.
"""

from collections.abc import Iterable
from datetime import UTC
from zoneinfo import ZoneInfo

from games.models import Game, Reason, Result
from games.play import earnings
from games.players.models import Player
from games.rules.geometry import mask_of
from games.rules.position import Move
from games.rules.rulesets import RuleSet
from games.rules.sides import SECOND, Side
from games.rules.state import Ply, replay
from trophies.models import Fact, Outcome

Feats = dict[str, int]

ADDED_UP = frozenset({"draws", "rematches", "crownings"})
"""Over a player's games these are summed. Of any other feat, the best is kept."""


def has_profile(player: Player) -> bool:
    return player.is_answerable


def facts_of(game: Game, players: dict[Side, Player]) -> list[Fact]:
    """Unsaved facts: none for an aborted game, and one for someone who held both seats."""
    if game.result == Result.ABORTED or game.finished_at is None or len(players) < 2:
        return []
    alone = len(set(players.values())) == 1
    counts = earnings.counts_as_played(game)
    has_feats = counts and not (alone or game.help_used)
    plies = list(replay(game.rules, game.start, game.path_list)) if has_feats else []
    return [
        Fact(
            player=player,
            game=game,
            side=side,
            opponent=None if alone else players[side.other],
            board=game.rules.board,
            outcome=Outcome.BOTH if alone else _outcome(game, side),
            finished_at=game.finished_at,
            day=game.finished_at.astimezone(ZoneInfo(player.time_zone)).date(),
            counts=counts,
            unaided=not game.help_used,
            feats=_feats_of(game, plies, side, players[side.other].bot_level) if plies else {},
        )
        for side, player in players.items()
        if has_profile(player) and (side is Side.FIRST or not alone)
    ]


def _outcome(game: Game, side: Side) -> Outcome:
    if game.winner is None:
        return Outcome.DRAWN
    return Outcome.WON if game.winner is side else Outcome.LOST


def _feats_of(game: Game, plies: list[Ply], side: Side, bot_level: int | None) -> Feats:
    """The feats of one side, given the level of any bot that it faced."""
    mine = [ply for ply in plies if ply.before.position.turn is side]
    feats = _in_any_game(game, plies, mine, side)
    # The moves do not show how a win was won if an organiser gave it.
    if game.winner is side and game.reason != Reason.ORGANISER:
        feats |= _in_a_win(game, plies, mine, side) | _on_the_clock(game, side)
        if bot_level and not game.stand_in_moved:
            feats[f"bot-{bot_level}"] = 1
    if game.is_slow and not bot_level:
        feats |= _over_days(game, side)
    return {name: int(value) for name, value in feats.items() if value}


def _in_any_game(game: Game, plies: list[Ply], mine: list[Ply], side: Side) -> Feats:
    kings, jumps = sum(ply.move.crowns for ply in mine), _jumps(ply.move for ply in mine)
    return {
        "draws": game.result == Result.DRAW,
        "rematches": game.rematch_of_id is not None,
        "chain": max((len(move.captured) for move in jumps), default=0),
        "kings": kings,
        "crownings": kings,
        "circle": any(move.start == move.end for move in jumps),
        "regicide": any(
            sum(map(ply.before.position.is_king, ply.move.captured)) >= 2 for ply in mine
        ),
        "repetition": game.reason == Reason.REPETITION,
        "copycat": side is SECOND and _mirrors(game.rules, plies[:10]),
    }


def _in_a_win(game: Game, plies: list[Ply], mine: list[Ply], side: Side) -> Feats:
    rules, end = game.rules, plies[-1].after.position
    on_the_board = plies[-1].after.outcome is not None
    back_row = _back_row(rules, side)
    captured = sum(len(move.captured) for move in _jumps(ply.move for ply in mine))
    starts = mask_of(ply.move.start for ply in mine if not ply.move.is_huff)
    # In the middle of an exchange, one side is always behind for a move.
    calm = [ply.after.position for ply in plies if not _jumps(ply.after.legal)]
    return {
        "sweep": captured == rules.pieces_each,
        "blocked": on_the_board and end.count(side.other) > 0,
        "comeback": max([0, *(at.count(side.other) - at.count(side) for at in calm)]),
        "flawless": end.count(side) == rules.pieces_each and captured >= 3,
        "long-haul": len(mine) >= 75,
        "republic": on_the_board and not any(ply.move.crowns for ply in mine),
        "last-stand": on_the_board and end.count(side) == 1,
        "home-guard": on_the_board and not starts & back_row,
        # Sides swap in a rematch, so this side was the opponent's.
        "revenge": game.rematch_of is not None and game.rematch_of.winner is side,
    }


def _on_the_clock(game: Game, side: Side) -> Feats:
    control = game.time_control
    if not control.timed:
        return {}
    times = game.moves.filter(side=side).order_by("ply").values_list("time_left_ms", flat=True)
    # The clock does not run for a side's first move.
    left = [ms for ms in times if ms is not None][1:]
    allowed = [control.initial_ms, *map(control.next_turn, left)]
    spent = [before - after for before, after in zip(allowed, left, strict=False)]
    at_the_end = game.second_ms if side is SECOND else game.first_ms
    bank = not control.per_move
    return {
        "flag": game.reason == Reason.TIME,
        "blitz": bank and control.initial_ms <= 180_000,
        "reflex": len(times) >= 20 and max(spent, default=0) <= 3000,
        "whisker": bank and min([at_the_end, *left]) < 5000,
    }


def _over_days(game: Game, side: Side) -> Feats:
    """The calendar cannot be hurried. Its days are UTC's, since a player's own zone can be."""
    days = len(game.moves.filter(side=side).datetimes("played_at", "day", tzinfo=UTC))
    return {"slow-days": days, "slow-win": days >= 5 and game.winner is side}


def _jumps(moves: Iterable[Move]) -> list[Move]:
    return [move for move in moves if move.captured and not move.is_huff]


def _back_row(rules: RuleSet, side: Side) -> int:
    """The hindmost on which the side starts, which need not be the board's edge."""
    geometry = rules.geometry
    # Each lists its squares from the back.
    start = geometry.top_start if side is rules.top_side else geometry.bottom_start
    return mask_of(start[: geometry.top_row.bit_count()])


def _mirrors(rules: RuleSet, plies: list[Ply]) -> bool:
    """Whether each reply is the move before it, seen from the other side of the board."""
    opposite = len(rules.geometry.squares) + 1
    return all(
        reply.move.path == tuple(opposite - square for square in move.move.path)
        for move, reply in zip(plies[::2], plies[1::2], strict=True)
    )
