"""Read the games of a PDN file whole. What cannot be played stays, as a comment with a note."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from games.rules.errors import excerpt
from games.rules.pdn.annotations import Around, WrittenLine, comments_between, read_annotations
from games.rules.pdn.comments import clean_comment
from games.rules.pdn.fits import SOME_CLOCKS, place
from games.rules.pdn.limits import MAX_MARKS
from games.rules.pdn.lines import Stuck, follow
from games.rules.pdn.reader import Neighbours, read_game, title, written_games
from games.rules.pdn.records import PdnError, PdnFailure, PdnGame
from games.rules.pdn.scanner import WrittenGame
from games.rules.pdn.tags import OF_THE_BOARD, ROSTER, is_unknown, read_result
from games.rules.pdn.tree import START, Node, Tree, check_limits, tidy_marks
from games.rules.position import Move, Position
from games.rules.rulesets import RuleSet

MAX_NOTES = 20


def read_trees(
    data: bytes | str, rules: RuleSet | None = None, *, skip: int = 0
) -> Iterator[Tree | PdnFailure]:
    """As `read_games`. A tree's nodes come depth first, so its main line leads."""
    games = written_games(data)
    neighbours = Neighbours(games)
    return (read_tree(games, n, rules, neighbours) for n in range(max(skip, 0), len(games)))


def read_tree(
    games: Sequence[WrittenGame], index: int, rules: RuleSet | None, neighbours: Neighbours
) -> Tree | PdnFailure:
    written = games[index]
    for kept_after_all in ("variation", "prose"):
        written.notes.pop(kept_after_all, None)
    game = read_game(written, index, rules, neighbours)
    if isinstance(game, PdnFailure):
        return game
    try:
        opening, line = read_annotations(written)
        opening[:0] = _outside(games, index - 1)[1]
        (line.around[-1].after if line.around else opening).extend(_outside(games, index)[0])
        tree = _Planter(game, written.text).tree(opening, line)
        check_limits(tree)
    except PdnError as error:
        return PdnFailure(index, f"{title(written, index)}: {error}")
    return tree


def _outside(games: Sequence[WrittenGame], index: int) -> tuple[list[str], list[str]]:
    """The comments that follow a game: its own, up to a blank line, and then the next game's."""
    text = games[0].text
    if index < 0:
        return [], comments_between(text[: games[0].span[0]])
    if index == len(games) - 1:
        return comments_between(text[games[index].span[1] :]), []
    between = text[games[index].span[1] : games[index + 1].span[0]]
    cut = between.find("\n\n")
    if cut < 0:
        cut = between.find("\n")
    if between.count("{", 0, cut) > between.count("}", 0, cut):
        cut = between.find("}", cut) + 1
    return comments_between(between[:cut]), comments_between(between[cut:])


@dataclass(slots=True)
class _Branch:
    move: str
    around: Around
    children: list["_Branch"] = field(default_factory=list)


class _Planter:
    """Plays a game's written lines, and hangs each where it belongs."""

    def __init__(self, game: PdnGame, text: str) -> None:
        self.game, self.text = game, text
        self.notes = [note for note in game.notes if note != SOME_CLOCKS]

    def tree(self, opening: list[str], line: WrittenLine) -> Tree:
        game, root = self.game, _Branch("", Around(0, after=opening))
        self._plant(line, follow(game.rules, game.start, line.moves).moves, root, game.start)
        nodes: list[Node] = []
        waiting = [(START, branch) for branch in reversed(root.children)]
        while waiting:
            parent, branch = waiting.pop()
            waiting += [(len(nodes), child) for child in reversed(branch.children)]
            nodes.append(self._node(parent, branch))
        tags = self._tags()
        if (more := len(self.notes) - MAX_NOTES) > 1:
            self.notes[MAX_NOTES:] = [f"There are {more} more such notes."]
        comment, notes = _joined(opening), tuple(self.notes)
        return Tree(game.rules, game.start, tuple(nodes), comment, tags, game.result, notes)

    def _plant(self, line: WrittenLine, moves: list[Move], stem: _Branch, start: Position) -> None:
        """It calls itself only for a variation, and the scanner has limited their depth."""
        branches = [stem]
        for move, around in zip(moves, line.around, strict=False):
            branches.append(_Branch(str(move), around))
            branches[-2].children.append(branches[-1])
        if not (line.early or any(around.variations for around in line.around)):
            return
        positions = list(accumulate(moves, Position.after, initial=start))
        for ply, branch in enumerate(branches):
            # A variation replaces the move before it. Some writers mean the move after it.
            forks = [(branches[at], positions[at]) for at in (ply - 1, ply) if 0 <= at < len(moves)]
            for variation in branch.around.variations if ply else line.early:
                self._vary(variation, forks, branch.around.after)

    def _vary(
        self, line: WrittenLine, forks: list[tuple[_Branch, Position]], comments: list[str]
    ) -> None:
        tries = []
        for stem, position in forks:
            tries.append((*self._follow(line, position), stem, position))
            if len(tries[-1][0]) == len(line.moves):
                break
        if tries:
            moves, cause, stem, position = max(tries, key=lambda each: len(each[0]))
        else:
            moves, cause = [], "A variation has no move to stand in for."
        if cause:
            self.notes.append(f"{cause} {'From there it' if moves else 'It'} is kept as a comment.")
        if not moves:
            comments.append(self.text[line.start : line.end + 1])
            return
        if len(moves) < len(line.moves):
            lost = line.around[len(moves)]
            line.around[len(moves) - 1].after += [*lost.before, self.text[lost.at : line.end]]
        elif line.fault:
            line.around[-1].after.append(self.text[line.fault[0] : line.end])
        self._plant(line, moves, stem, position)

    def _follow(self, line: WrittenLine, start: Position) -> tuple[list[Move], str]:
        """As many of a variation's moves as can be played, and what is wrong with the next."""
        rules, written = self.game.rules, line.moves
        cause = f"In a variation, {line.fault[1]}" if line.fault else ""
        while True:
            try:
                played = follow(rules, start, written)
            except Stuck as stuck:
                cause = f"In a variation, at {place(rules, start, written, stuck.ply)}: {stuck}"
                written = written[: stuck.ply]
            else:
                return played.moves, cause

    def _node(self, parent: int, branch: _Branch) -> Node:
        around, marks = branch.around, tidy_marks(branch.around.marks)
        if surplus := marks[MAX_MARKS:]:
            self.notes.append(f"Marks after {branch.move}'s first {MAX_MARKS} are in its comment.")
        comment = _joined([*surplus, *around.after])
        return Node(parent, branch.move, comment, _joined(around.before), marks[:MAX_MARKS])

    def _tags(self) -> dict[str, str]:
        tags = self.game.tags
        if not is_unknown(result := tags.get("Result", "")) and not read_result(result):
            self.notes.append(f"The result {excerpt(result)} is no win or draw, and was left out.")
        return {
            name: value
            for name, value in tags.items()
            if value
            and name not in (*OF_THE_BOARD, "Result")
            and not (name in ROSTER and value in ("?", "????.??.??"))
        }


def _joined(comments: list[str]) -> str:
    return " ".join(filter(None, map(clean_comment, comments))) if comments else ""
