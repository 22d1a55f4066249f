"""Read the games of a PDN file: find each one's rule set, and confirm it by replay."""

from collections.abc import Iterator, Sequence
from itertools import islice

from games.rules import budget
from games.rules.errors import RulesError, excerpt
from games.rules.pdn.charsets import decode
from games.rules.pdn.fits import fit_game
from games.rules.pdn.kinds import declared_rules
from games.rules.pdn.limits import MAX_GAMES
from games.rules.pdn.records import PdnError, PdnFailure, PdnGame
from games.rules.pdn.scanner import WrittenGame, scan
from games.rules.pdn.tags import (
    NUMBERED_PLAYERS,
    WRITABLE_NAME,
    is_unknown,
    meaning,
    player_tag,
    read_result,
    standard_date,
    translated,
)
from games.rules.rulesets import DEFAULT, RuleSet


def count_games(data: bytes | str) -> int:
    """How many items `read_games` gives. Makes the same whole-file checks, and plays no move."""
    return len(written_games(data))


def read_games(
    data: bytes | str, rules: RuleSet | None = None, *, skip: int = 0
) -> Iterator[PdnGame | PdnFailure]:
    """One item for each game after the first `skip`, replayed only when it is asked for.

    A file that is refused as a whole raises `PdnError` here, before anything is iterated.
    """
    games = written_games(data)
    neighbours = Neighbours(games)
    return (read_game(games[n], n, rules, neighbours) for n in range(max(skip, 0), len(games)))


def written_games(data: bytes | str) -> list[WrittenGame]:
    return games_in(decode(data).text)


def games_in(text: str) -> list[WrittenGame]:
    """Of a text that `decode` gave."""
    games = list(islice(scan(text), MAX_GAMES + 1))
    if len(games) > MAX_GAMES:
        raise PdnError(f"The file has more than {MAX_GAMES:,} games. Split it into smaller files.")
    if not games:
        raise PdnError(
            'No game was found. A game has tags such as [White "Ada"], '
            "or moves such as 1. 11-15 22-18."
        )
    return games


class Neighbours:
    """The rule set of the games around one that does not show its own. Ask in rising order."""

    def __init__(self, games: Sequence[WrittenGame]) -> None:
        self.games = games
        self.seen = 0
        self.usual: RuleSet | None = None

    def rules_near(self, index: int) -> RuleSet:
        earlier = map(self._shown, reversed(range(self.seen, index)))
        self.usual = next(filter(None, earlier), None) or self.usual or self._ahead(index)
        self.seen = index + 1
        return self.usual

    def _ahead(self, index: int) -> RuleSet:
        diagrams = 0
        for later in range(index + 1, len(self.games)):
            if rules := self._shown(later):
                game = self.games[later]
                diagrams += 1
                # One bare diagram further on says little about the file; two do.
                if game.stretches or declared_rules(game.tags) or diagrams > 1:
                    return rules
        return DEFAULT

    def _shown(self, index: int) -> RuleSet | None:
        try:
            fits = fit_game(self.games[index], None)
        except RulesError:
            return None
        return fits[0].rules if len(fits) == 1 else None


def read_game(
    game: WrittenGame, index: int, rules: RuleSet | None, neighbours: Neighbours
) -> PdnGame | PdnFailure:
    try:
        fits = fit_game(game, rules)
    except RulesError as error:
        return PdnFailure(index, f"{title(game, index)}: {error}")
    fit, notes = fits[0], list(game.notes.values())
    if len(fits) > 1:
        usual = neighbours.rules_near(index)
        fit = next(fit for fit in fits if fit.rules.size == usual.size)._replace(rules=usual)
        notes.append(f"The game fits more than one board, and was read as {usual.name}.")
    tags = _standard_tags(game, fit.rules)
    if foreign := [name for name in game.tags if meaning(name) not in tags]:
        notes.append(f"Tags that PDN cannot name were left out: {excerpt(', '.join(foreign))}.")
    tagged, closing = read_result(tags.get("Result", "")), read_result(game.ending)
    if tagged and closing and tagged != closing:
        notes.append(f"The moves end with {game.ending}, but the Result tag was followed.")
    return PdnGame(
        index=index,
        rules=fit.rules,
        start=fit.start,
        moves=tuple(map(str, fit.line.moves)),
        final=fit.line.final,
        result=tagged or closing,
        tags=tags,
        clocks=fit.clocks,
        notes=(*notes, *fit.notes),
    )


def _standard_tags(game: WrittenGame, rules: RuleSet) -> dict[str, str]:
    tags = {k: v for k, v in translated(game.tags).items() if WRITABLE_NAME.fullmatch(k)}
    for name, side in NUMBERED_PLAYERS.items():
        if name in tags and is_unknown(tags.get(player_tag(rules, side), "")):
            tags[player_tag(rules, side)] = tags[name]
    if "Date" in tags:
        tags["Date"] = standard_date(tags["Date"])
    return tags


def title(game: WrittenGame, index: int) -> str:
    budget.check()
    tags = translated(game.tags)
    white, black, first, second, event = (
        tags.get(name, "").strip("?") for name in ("White", "Black", *NUMBERED_PLAYERS, "Event")
    )
    one, other = white or first, black or second
    name = f"{one} – {other}" if one and other else event
    return f"Game {index + 1} ({excerpt(name, 48)[1:-1]})" if name else f"Game {index + 1}"
