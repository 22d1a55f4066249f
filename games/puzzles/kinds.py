"""The two kinds of puzzle that the page shows: what it is told of each, and what each records.

A card is what the page needs to begin, and an ending what it gets once the solution is known.
"""

from typing import Any

from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.urls import reverse

from games.fair_play import StillPlaying, refuse_engine_help
from games.models import Game
from games.players.addresses import request_address
from games.players.identity import player_or_guest, visitor
from games.players.refusals import NotFound
from games.puzzles import collection, daily, mistakes, picking, progress, refuting, solving
from games.puzzles.collection import Goal, Puzzle
from games.puzzles.models import Attempt, Outcome, PuzzleRating
from games.puzzles.progress import Event
from games.puzzles.solving import Progress
from games.record import record_of
from games.reviews.finding import Finding
from games.rules.fen import format_fen
from games.rules.position import Move
from games.rules.state import State
from games.rules.steps import positions
from games.templatetags.links import site_url

Data = dict[str, Any]

_WORTH = {Goal.WIN: 100, Goal.SAVE: 0}
"""The least that a solution scores: a man ahead, or level."""
_FIRST_TRY: dict[str, str] = {
    Outcome.FOUND: "You found it at your first try.",
    Outcome.HINTED: "With a hint, your rating stays as it was.",
    Outcome.MISSED: "Only your first try is rated.",
}


def task_of(puzzle: Puzzle) -> str:
    aim = "win" if puzzle.goal is Goal.WIN else "save the game"
    return f"{puzzle.rules.colour(puzzle.position.turn)} to move and {aim}"


def find_puzzle(puzzle_id: str) -> Puzzle:
    puzzle = collection.by_id(puzzle_id)
    if puzzle is None:
        raise NotFound("There is no puzzle at this address. It may have been withdrawn.")
    return puzzle


class Kind:
    def __init__(self, request: HttpRequest, puzzle: Puzzle, url: str) -> None:
        self.request, self.puzzle, self.url = request, puzzle, url

    @property
    def player_id(self) -> int | None:
        player = visitor(self.request)
        return player.pk if player else None

    def refuse_help(self) -> None:
        puzzle = self.puzzle
        along = positions(puzzle.rules, puzzle.position, puzzle.solution[:-1])
        refuse_engine_help(self.player_id, puzzle.rules, along)

    def _card(self) -> Data:
        puzzle = self.puzzle
        return {
            "url": self.url,
            "link": site_url(self.request) + self.url,
            "before": format_fen(puzzle.rules, puzzle.before),
            "lastMove": puzzle.last_move,
            "side": puzzle.position.turn,
            "turn": solving.turn(State(puzzle.rules, puzzle.position)),
        }

    def _ask_engine(self, reached: Progress, move: Move, better: Finding) -> Data:
        address = request_address(self.request)
        return refuting.ask_engine(reached, move, better, address, self.player_id)


class Shipped(Kind):
    def __init__(self, request: HttpRequest, puzzle: Puzzle) -> None:
        super().__init__(request, puzzle, reverse("puzzle", args=[puzzle.id]))

    @property
    def picture(self) -> str:
        return reverse("puzzle-picture", args=[self.puzzle.id])

    def card(self, rating: PuzzleRating | None = None) -> Data:
        puzzle, player = self.puzzle, visitor(self.request)
        rating = rating or progress.rating_of(player, puzzle.rules.board)
        attempt = player.puzzle_attempts.filter(puzzle=puzzle.id).first() if player else None
        is_tried = bool(attempt and attempt.outcome)
        is_daily = puzzle.id == daily.puzzle_of(daily.today()).id
        text = f"{puzzle.rules.colour(puzzle.before.turn)} has just played {puzzle.last_move}."
        if is_daily and daily.streak_of(player).solved_today:
            hours = daily.hours_left()
            text = f"You have solved it today. The next comes in {hours} hour{pluralize(hours)}."
        elif is_tried:
            text += " You have tried this one, so it is not rated again."
        can_go_on = is_tried and picking.next_puzzle(puzzle.rules, rating) != puzzle
        onward = {"url": f"{reverse('puzzles')}?variant={puzzle.rules.key}"}
        return self._card() | {
            "tab": "daily" if is_daily else "rated",
            "name": "Daily puzzle" if is_daily else f"{puzzle.rules.name} puzzle",
            "task": task_of(puzzle),
            "text": text,
            "rating": rating.value,
            "isTried": is_tried,
            "next": onward if can_go_on else None,
        }

    def record(self, event: Event) -> Data:
        attempt, rating = progress.record(player_or_guest(self.request), self.puzzle, event)
        news: Data = {"rating": rating.value, "change": attempt.change}
        if attempt.outcome:
            following = picking.next_puzzle(self.puzzle.rules, rating)
            news["next"] = Shipped(self.request, following).card(rating)
        if event is Event.SOLVED:
            news["note"] = self._note(attempt)
        return news

    def ending(self, line: list[str]) -> Data:
        puzzle = self.puzzle
        themes = ", ".join(theme.replace("-", " ") for theme in puzzle.themes)
        fields = {
            "variant": puzzle.rules.key,
            "fen": format_fen(puzzle.rules, puzzle.before),
            "moves": ",".join([puzzle.last_move, *line]),
            "ply": 1,
            "side": puzzle.position.turn,
        }
        return {
            "line": line,
            "about": f"Puzzle rated {puzzle.rating}{themes and ': '}{themes}.",
            "analysis": reverse("analysis", query=fields),
        }

    def why_not(self, reached: Progress, move: Move) -> Data:
        worth, line = _WORTH[self.puzzle.goal], self.puzzle.solution[len(reached.line) :]
        return self._ask_engine(reached, move, {"best": worth, "played": 0, "line": list(line)})

    def _note(self, attempt: Attempt) -> str:
        if not daily.day_of(self.puzzle):
            return _FIRST_TRY[attempt.outcome]
        days = daily.streak_of(attempt.player).days
        return f"Your daily streak is {days} day{pluralize(days)}."


class FromGame(Kind):
    """A clear error. Anyone with its link may try it, as they may read the game's review."""

    def __init__(self, request: HttpRequest, game: Game, ply: int) -> None:
        self.game, self.ply, self.found = game, ply, mistakes.finding_at(game, ply)
        url = reverse("mistake", args=[game.public_id, ply])
        super().__init__(request, mistakes.puzzle_of(game, ply, self.found), url)
        self.played = game.path_list[ply - 1]
        self.names, self.side = record_of(game), self.puzzle.position.turn
        player = visitor(request)
        self.owner = player if self.names.players.get(self.side) == player else None

    @property
    def picture(self) -> str:
        return f"{reverse('game-picture', args=[self.game.public_id])}?ply={self.ply - 1}"

    def card(self) -> Data:
        who = "You" if self.owner else self.names.name(self.side)
        against = "" if self.game.one_device else f" against {self.names.name(self.side.other)}"
        text = f"{who} played {self.played} here{against}."
        try:
            self.refuse_help()
        except StillPlaying as refusal:
            text = refusal.message
        return self._card() | {
            "tab": "mistakes" if self.owner else "",
            "name": "Your mistake" if self.owner else "A puzzle from a game",
            "task": f"Find a better move for {self.puzzle.rules.colour(self.side)}",
            "text": text,
            "played": self.played,
            "game": f"{self.game.get_absolute_url()}?ply={self.ply}",
            "next": self._next(otherwise="puzzles"),
        }

    def record(self, event: Event) -> Data:
        if not (self.owner and event is Event.SOLVED):
            return {}
        mistakes.solve(self.owner, self.game, self.ply)
        left = mistakes.unsolved(self.owner).count()
        more = f"{left} more to put right." if left else "That was the last of your mistakes."
        return {"note": more, "mistakes": left, "next": self._next(otherwise="mistakes")}

    def ending(self, line: list[str]) -> Data:
        best = self.found["line"]
        is_best = line[0] == best[0]
        fields = {"game": self.game.public_id, "ply": self.ply - 1}
        return {
            "line": line,
            "sequel": best[1:] if is_best else [],
            "about": f"{line[0]} is {'the best move' if is_best else f'as good as {best[0]}'}.",
            "analysis": reverse("analysis", query=fields),
        }

    def why_not(self, reached: Progress, move: Move) -> Data:
        if move.effect == reached.state.find(self.played).effect:
            return refuting.in_words(reached, move, self.found)
        better: Finding = {"best": self.found["best"], "played": 0, "line": self.found["line"]}
        return self._ask_engine(reached, move, better)

    def _next(self, otherwise: str) -> Data:
        following = self.owner and mistakes.after(self.owner, self.game, self.ply)
        return {"url": following.get_absolute_url() if following else reverse(otherwise)}
