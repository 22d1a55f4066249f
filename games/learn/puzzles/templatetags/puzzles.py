"""Puzzles on other apps' pages: at home, on a profile and in a review."""

from typing import Any

from django import template

from games.learn.puzzles import daily, mistakes, progress
from games.learn.puzzles.kinds import task_of
from games.models import Game
from games.players.models import Player
from games.rules.rulesets import BOARDS

register = template.Library()


@register.inclusion_tag("puzzles/daily_card.html")
def daily_card(player: Player | None) -> dict[str, Any]:
    puzzle = daily.puzzle_of(daily.today())
    return {
        "puzzle": puzzle,
        "task": task_of(puzzle),
        "streak": daily.streak_of(player),
        "hours": daily.hours_left(),
    }


@register.inclusion_tag("puzzles/on_profile.html")
def puzzle_record(player: Player, own: bool) -> dict[str, Any]:
    """Nothing, after one query, for someone who has tried no puzzle."""
    ratings = [(BOARDS[each.board], each) for each in player.puzzle_ratings.order_by("board")]
    if not ratings:
        return {}
    counts, streak = progress.counts(player.pk), daily.streak_of(player)
    return {"ratings": ratings, "counts": counts, "streak": streak, "own": own}


@register.inclusion_tag("puzzles/in_review.html")
def own_mistakes(player: Player | None, game: Game) -> dict[str, Any]:
    return {"mistakes": list(mistakes.unsolved(player).filter(seat__game=game)) if player else []}
