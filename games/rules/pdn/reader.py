"""Read the games of a PDN file: find each one's rule set, and confirm it by replay."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from games.rules import budget
from games.rules.errors import PdnError, Phrase, excerpt
from games.rules.pdn.annotations import annotated
from games.rules.pdn.fits import declared_rules, fit_game
from games.rules.pdn.limits import FILE_SECONDS, GAME_SECONDS, MAX_GAMES
from games.rules.pdn.scanner import WrittenGame, scan
from games.rules.pdn.tags import (
    NUMBERED_PLAYERS,
    OF_THE_BOARD,
    ROSTER,
    WRITABLE_NAME,
    is_unknown,
    meaning,
    player_tag,
    read_result,
    standard_date,
    translated,
)
from games.rules.pdn.text import decode
from games.rules.pdn.tree import Tree, check_limits
from games.rules.position import Position
from games.rules.rulesets import DEFAULT, RuleSet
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
    notes: tuple[str, ...] = ()
    """What was skipped or assumed, in sentences."""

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

    def __init__(self, text: str) -> None:
        """Raises `PdnError` for a file that is refused as a whole."""
        written = budget.attempt(FILE_SECONDS, lambda: list(islice(scan(text), MAX_GAMES + 1)))
        if written is None:
            raise PdnError("pdn-file-too-slow")
        if len(written) > MAX_GAMES:
            raise PdnError("pdn-too-many-games", most=MAX_GAMES)
        if not written:
            raise PdnError("pdn-no-game")
        self._written: list[WrittenGame] = written
        self._seen = 0
        self._usual: RuleSet | None = None

    def __len__(self) -> int:
        return len(self._written)

    def game(self, index: int, rules: RuleSet | None = None) -> PdnGame | PdnFailure:
        """The main line alone."""
        try:
            return self._game(index, rules)
        except PdnError as error:
            return self._failure(index, error)

    def tree(self, index: int, rules: RuleSet | None = None) -> Tree | PdnFailure:
        """The game whole. The nodes come depth first, so the main line leads."""
        try:
            bare = _bare_tree(self._game(index, rules, unsaid=_KEPT_IN_A_TREE))
            tree = annotated(bare, self._written, index)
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
        if name := f"{one} – {other}" if one and other else event:
            return Phrase("pdn-named-title", number=index + 1, name=excerpt(name, 48)[1:-1])
        return Phrase("pdn-title", number=index + 1)

    def _failure(self, index: int, cause: PdnError) -> PdnFailure:
        return PdnFailure(index, PdnError("pdn-game", title=self.title(index), cause=cause))

    def _game(self, index: int, rules: RuleSet | None, unsaid: tuple[str, ...] = ()) -> PdnGame:
        game = self._written[index]
        fits = budget.attempt(GAME_SECONDS, lambda: fit_game(game, rules))
        if fits is None:
            raise PdnError("pdn-game-too-slow")
        fit, notes = fits[0], dict(game.notes)
        if len(fits) > 1:
            usual = self._rules_near(index)
            fit = next(fit for fit in fits if fit.rules.size == usual.size)._replace(rules=usual)
            notes["board"] = f"The game fits more than one board, and was read as {usual.name}."
        tags = _standard_tags(game, fit.rules)
        if foreign := ", ".join(name for name in game.tags if meaning(name) not in tags):
            notes["foreign"] = f"Tags that PDN cannot name were left out: {excerpt(foreign)}."
        tagged, closing = read_result(tags.get("Result", "")), read_result(game.ending)
        if tagged and closing and tagged != closing:
            notes["result"] = f"The moves end with {game.ending}, but the Result tag was followed."
        return PdnGame(
            index=index,
            rules=fit.rules,
            start=fit.start,
            moves=tuple(map(str, fit.line.moves)),
            final=fit.line.final,
            result=tagged or closing,
            tags=tags,
            clocks=fit.clocks,
            notes=tuple(note for kind, note in (notes | fit.notes).items() if kind not in unsaid),
        )

    def _rules_near(self, index: int) -> RuleSet:
        """The rule set of the games around one that does not show its own."""
        earlier = filter(None, map(self._shown, reversed(range(self._seen, index))))
        # With a budget of its own, a slow neighbour costs this game nothing but the hint.
        found = budget.attempt(
            GAME_SECONDS, lambda: next(earlier, None) or self._usual or self._ahead(index)
        )
        self._usual, self._seen = found or self._usual or DEFAULT, index + 1
        return self._usual

    def _ahead(self, index: int) -> RuleSet | None:
        diagrams = 0
        for later in range(index + 1, len(self)):
            if rules := self._shown(later):
                game = self._written[later]
                diagrams += 1
                # One bare diagram further on says little about the file; two do.
                if game.stretches or declared_rules(game.tags) or diagrams > 1:
                    return rules
        return None

    def _shown(self, index: int) -> RuleSet | None:
        budget.check()
        try:
            fits = fit_game(self._written[index], None)
        except PdnError:
            return None
        return fits[0].rules if len(fits) == 1 else None


def read_games(data: bytes | str, rules: RuleSet | None = None) -> Iterator[PdnGame | PdnFailure]:
    """A file that is refused as a whole raises `PdnError` here, before anything is iterated."""
    file = PdnFile(decode(data).text)
    return (file.game(index, rules) for index in range(len(file)))


def read_trees(data: bytes | str, rules: RuleSet | None = None) -> Iterator[Tree | PdnFailure]:
    file = PdnFile(decode(data).text)
    return (file.tree(index, rules) for index in range(len(file)))


def _standard_tags(game: WrittenGame, rules: RuleSet) -> dict[str, str]:
    tags = {k: v for k, v in translated(game.tags).items() if WRITABLE_NAME.fullmatch(k)}
    for name, side in NUMBERED_PLAYERS.items():
        if name in tags and is_unknown(tags.get(player_tag(rules, side), "")):
            tags[player_tag(rules, side)] = tags[name]
    if "Date" in tags:
        tags["Date"] = standard_date(tags["Date"])
    return tags


def _bare_tree(game: PdnGame) -> Tree:
    notes = game.notes
    if not is_unknown(result := game.tags.get("Result", "")) and not read_result(result):
        notes += (f"The result {excerpt(result)} is no win or draw, and was left out.",)
    tags = {
        name: value
        for name, value in game.tags.items()
        if value
        and name not in (*OF_THE_BOARD, "Result")
        and not (name in ROSTER and value in ("?", "????.??.??"))
    }
    return Tree(game.rules, game.start, tags=tags, result=game.result, notes=notes)
