"""Read the games of a PDN file: find each one's rule set, and confirm it by replay."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from games.rules import budget
from games.rules.errors import PdnError, Phrase, excerpt
from games.rules.pdn.annotations import annotated
from games.rules.pdn.fits import Fit
from games.rules.pdn.inference import Inference
from games.rules.pdn.limits import FILE_SECONDS, MAX_GAMES
from games.rules.pdn.scanner import WrittenGame, scan
from games.rules.pdn.spellings import Spelling
from games.rules.pdn.tags import (
    NUMBERED_PLAYERS,
    OF_THE_BOARD,
    ROSTER,
    WRITABLE_NAME,
    are_placeholders,
    is_unknown,
    meaning,
    other_colour,
    player_tag,
    read_result,
    standard_date,
    translated,
)
from games.rules.pdn.text import decode
from games.rules.pdn.tree import Tree, check_limits
from games.rules.position import Position
from games.rules.rulesets import RuleSet
from games.rules.sides import Side

_KEPT_IN_A_TREE = ("variation", "prose", "clocks")
"""Kinds of note about what a bare game leaves out."""


@dataclass(frozen=True, slots=True)
class PdnGame:
    index: int
    """The game's place in its file, from 0."""
    rules: RuleSet
    start: Position
    moves: tuple[str, ...]
    """The main line, as full paths."""
    final: Position
    result: str | None = None
    """`first`, `second` or `draw`."""
    tags: dict[str, str] = field(default_factory=dict)
    """Standard names are in their standard case. Values are one line, safe to store."""
    clocks: tuple[int, ...] = ()
    """The mover's milliseconds left after each move; empty unless every move has a time."""
    also_fits: tuple[RuleSet, ...] = ()
    """Where the rule set was inferred, the others that the game and its file leave open."""
    remarks: tuple[Phrase, ...] = field(default=(), compare=False)
    """What was skipped or assumed."""

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(remark.message for remark in self.remarks)

    def name(self, side: Side) -> str:
        """The side's player, or nothing where the tags do not say."""
        return self.tags.get(player_tag(self.rules, side), "").strip("? ")


@dataclass(frozen=True, slots=True)
class PdnFailure:
    index: int
    refusal: PdnError
    """Names the game (counting from 1, as people do), the move and the cause."""

    @property
    def error(self) -> str:
        return self.refusal.message


class PdnFile:
    """A text that `decode` gave. A game is replayed only when asked for; ask in rising order."""

    def __init__(self, text: str, preferred: RuleSet | None = None) -> None:
        """Raises `PdnError` for a file that is refused as a whole.

        `preferred` is taken for each game that fits it and whose tags name no rule set.
        """
        written = budget.attempt(FILE_SECONDS, lambda: list(islice(scan(text), MAX_GAMES + 1)))
        if written is None:
            raise PdnError("pdn-file-too-slow")
        if len(written) > MAX_GAMES:
            raise PdnError("pdn-too-many-games", most=MAX_GAMES)
        if not written:
            raise PdnError("pdn-no-game")
        self._written: list[WrittenGame] = written
        self._inference = Inference(written, preferred)

    def __len__(self) -> int:
        return len(self._written)

    def game(self, index: int, rules: RuleSet | None = None) -> PdnGame | PdnFailure:
        """The main line alone."""
        try:
            return self._game(index, rules)[0]
        except PdnError as error:
            return self._failure(index, error)

    def tree(self, index: int, rules: RuleSet | None = None) -> Tree | PdnFailure:
        """The game whole. The nodes come depth first, so the main line leads."""
        try:
            game, spelling = self._game(index, rules, unsaid=_KEPT_IN_A_TREE)
            tree = annotated(_bare_tree(game), self._written, index, spelling)
            check_limits(tree)
        except PdnError as error:
            return self._failure(index, error)
        return tree

    def title(self, index: int) -> Phrase:
        budget.check()
        tags = translated(self._written[index].tags)
        white, black, first, second, event = (
            tags.get(name, "").strip("?") for name in ("White", "Black", *NUMBERED_PLAYERS, "Event")
        )
        one, other = white or first, black or second
        are_named = one and other and not are_placeholders((one, other))
        if name := f"{one} – {other}" if are_named else event:
            return Phrase("pdn-named-title", number=index + 1, name=excerpt(name, 48)[1:-1])
        return Phrase("pdn-title", number=index + 1)

    def _failure(self, index: int, cause: PdnError) -> PdnFailure:
        return PdnFailure(index, PdnError("pdn-game", title=self.title(index), cause=cause))

    def _game(
        self, index: int, rules: RuleSet | None, unsaid: tuple[str, ...] = ()
    ) -> tuple[PdnGame, Spelling]:
        game = self._written[index]
        fit, others = self._inference.fit(index, rules)
        tags, notes = _standard_tags(game, fit), dict(game.notes)
        if foreign := [name for name in game.tags if not WRITABLE_NAME.fullmatch(meaning(name))]:
            notes["foreign"] = Phrase("pdn-note-foreign-tags", names=excerpt(", ".join(foreign)))
        tagged, closing = read_result(tags.get("Result", "")), read_result(game.ending)
        if tagged and closing and tagged != closing:
            notes["result"] = Phrase("pdn-note-two-results", ending=game.ending)
        read = PdnGame(
            index=index,
            rules=fit.rules,
            start=fit.start,
            moves=tuple(map(str, fit.line.moves)),
            final=fit.line.final,
            result=tagged or closing,
            tags=tags,
            clocks=fit.clocks,
            also_fits=others,
            remarks=tuple(note for kind, note in (notes | fit.notes).items() if kind not in unsaid),
        )
        return read, fit.spelling


def read_games(data: bytes | str, rules: RuleSet | None = None) -> Iterator[PdnGame | PdnFailure]:
    """A file that is refused as a whole raises `PdnError` here, before anything is iterated."""
    file = PdnFile(decode(data).text)
    return (file.game(index, rules) for index in range(len(file)))


def read_trees(data: bytes | str, rules: RuleSet | None = None) -> Iterator[Tree | PdnFailure]:
    file = PdnFile(decode(data).text)
    return (file.tree(index, rules) for index in range(len(file)))


def _standard_tags(game: WrittenGame, fit: Fit) -> dict[str, str]:
    rules = fit.rules
    tags = {k: v for k, v in translated(game.tags).items() if WRITABLE_NAME.fullmatch(k)}
    if fit.spelling.swapped:
        tags = {other_colour(name): value for name, value in tags.items()}
    for name, side in NUMBERED_PLAYERS.items():
        if name in tags and is_unknown(tags.get(player_tag(rules, side), "")):
            tags[player_tag(rules, side)] = tags[name]
    if "Date" in tags:
        tags["Date"] = standard_date(tags["Date"])
    return tags


def _bare_tree(game: PdnGame) -> Tree:
    notes = game.notes
    if not is_unknown(result := game.tags.get("Result", "")) and not read_result(result):
        notes += (Phrase("pdn-note-no-result", text=excerpt(result)).message,)
    tags = {
        name: value
        for name, value in game.tags.items()
        if value
        and name not in (*OF_THE_BOARD, "Result")
        and not (name in ROSTER and value in ("?", "????.??.??"))
    }
    return Tree(
        game.rules, game.start, tags=tags, result=game.result, notes=notes, also_fits=game.also_fits
    )
