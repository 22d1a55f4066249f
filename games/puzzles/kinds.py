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
from games.puzzles import collection, daily, mistakes, picking, progress, refuting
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
}
_LATER_TRY = "Only your first try is rated."
_SHOWN = "You had seen the solution, so it does not count as solved."
_NOT_DAILY = "This is no longer the daily puzzle, so it adds no day. Next opens today’s."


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
            "turn": State(puzzle.rules, puzzle.position).choices,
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

    def is_tried(self) -> bool:
        attempts = Attempt.objects.filter(player=self.player_id, puzzle=self.puzzle.id)
        return self.player_id is not None and attempts.exclude(outcome="").exists()

    def card(self, rating: PuzzleRating | None = None) -> Data:
        puzzle, player = self.puzzle, visitor(self.request)
        rating = rating or progress.rating_of(player, puzzle.rules.board)
        is_tried = self.is_tried()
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
            "next": onward if can_go_on else None,
        }

    def record(self, event: Event) -> Data:
        player, sent = player_or_guest(self.request), self.request.POST
        attempt, rating, is_first = progress.record(
            player, self.puzzle, event, sent.get("press", "")
        )
        news: Data = {"rating": rating.value} | ({"change": attempt.change} if is_first else {})
        if attempt.outcome:
            following = picking.next_puzzle(self.puzzle.rules, rating)
            news["next"] = Shipped(self.request, following).card(rating)
        day = daily.day_of(self.puzzle)
        if event is Event.SOLVED and day:
            days = daily.streak_of(player).days
            news["note"] = f"Your daily streak is {days} day{pluralize(days)}."
        elif event in (Event.SOLVED, Event.SOLUTION) and sent.get("daily") and not day:
            news |= {"note": _NOT_DAILY, "next": {"url": reverse("daily-puzzle")}}
        elif event is Event.SOLVED and not attempt.solved:
            news |= {"note": _SHOWN, "practice": True}
        elif event is Event.SOLVED:
            news["note"] = _FIRST_TRY.get(attempt.outcome, _LATER_TRY) if is_first else _LATER_TRY
        elif event is Event.SOLUTION and day and not player.daily_solves.filter(day=day).exists():
            news["note"] = "Retry and play it, to add a day to your streak."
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
        """A page asks this again and again, so the miss is recorded only once."""
        if not self.is_tried():
            self.record(Event.WRONG_MOVE)
        worth, line = _WORTH[self.puzzle.goal], self.puzzle.solution[len(reached.line) :]
        return self._ask_engine(reached, move, {"best": worth, "played": 0, "line": list(line)})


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
        if self.owner and event is Event.SOLUTION:
            is_unsolved = mistakes.show(self.owner, self.game, self.ply)
            return {"note": "It stays among your mistakes, to solve later."} if is_unsolved else {}
        if not (self.owner and event is Event.SOLVED):
            return {}
        if not mistakes.solve(self.owner, self.game, self.ply):
            wait = f"{mistakes.FRESH_MINUTES} minutes"
            note = f"You have just seen the solution, so solve it again in {wait}."
            return {"note": note, "practice": True}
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
