"""One game's tags, and where they end when no moves follow them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from games.rules.errors import excerpt
from games.rules.pdn.limits import MAX_TAG_LENGTH, MAX_TAGS
from games.rules.pdn.tags import NUMBERED_PLAYERS, ROSTER, STANDARD, is_unknown, meaning

_ONE_A_GAME = (*ROSTER, *NUMBERED_PLAYERS, "FEN")
_BOTH_PLAYERS = ({"White", "Black"}, set(NUMBERED_PLAYERS))


class _Repeat(NamedTuple):
    """A place where another game's tags may have begun, and the header as it stood there."""

    at: int
    tags: dict[str, str]
    notes: dict[str, str]
    since: set[str]


@dataclass(slots=True)
class Header:
    """A repeated tag is either a slip or the next game. Only the tags after it may tell which."""

    tags: dict[str, str]
    notes: dict[str, str]
    _repeat: _Repeat | None = field(default=None, init=False)

    def add(self, name: str, value: str, at: int, *, set_apart: bool) -> int | None:
        """Take the tag that stands `at` a place, or give the place where the next game began."""
        means, repeated = meaning(name), name in self.tags
        if repeated and means in _ONE_A_GAME:
            if set_apart:
                return at
            if self._repeat is None or means in self._repeat.since:
                self._repeat = _Repeat(at, dict(self.tags), dict(self.notes), set())
        if self._repeat and means in _ONE_A_GAME:
            if repeated:
                self._repeat.since.add(means)
            if self._is_another_game(self._repeat, name, value):
                return self._go_back(self._repeat)
        self._keep(name, value)
        return None

    def _is_another_game(self, repeat: _Repeat, name: str, value: str) -> bool:
        if name == "FEN" and name in self.tags:
            return value != self.tags[name] or len(repeat.since) > 1
        named_again = any(players <= repeat.since for players in _BOTH_PLAYERS)
        return named_again and (self._differs(name, value) or "repeat" in self.notes)

    def _differs(self, name: str, value: str) -> bool:
        known = self.tags.get(name, "")
        return known != value and not is_unknown(known) and not is_unknown(value)

    def _go_back(self, repeat: _Repeat) -> int:
        for now, then in ((self.tags, repeat.tags), (self.notes, repeat.notes)):
            now.clear()
            now.update(then)
        return repeat.at

    def _keep(self, name: str, value: str) -> None:
        if len(value) > MAX_TAG_LENGTH and name != "FEN":
            value = value[:MAX_TAG_LENGTH]
            self.notes["long"] = f"Tags were cut to {MAX_TAG_LENGTH} characters."
        if self._differs(name, value):
            self.notes["repeat"] = f"The {name} tag is repeated, and {excerpt(value)} was left out."
        elif name in self.tags:
            if not is_unknown(value):
                self.tags[name] = value
        elif len(self.tags) < MAX_TAGS or name in STANDARD:
            self.tags[name] = value
        else:
            self.notes["tags"] = f"Tags after the first {MAX_TAGS} were left out."
