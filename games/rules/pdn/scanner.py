"""Cut a text into games, without knowing their rules or playing their moves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from games.rules.errors import PdnError, Phrase, excerpt
from games.rules.pdn import syntax
from games.rules.pdn.limits import MAX_PLIES, MAX_TAG_LENGTH, MAX_TAGS, MAX_VARIATION_DEPTH
from games.rules.pdn.syntax import Token
from games.rules.pdn.tags import (
    NUMBERED_PLAYERS,
    ROSTER,
    STANDARD,
    is_unknown,
    meaning,
    read_name,
    unescape,
)
from games.rules.rulesets import TURKISH

EVERY_SQUARE = TURKISH.geometry
"""A lettered move's path has this board's numbers, until a `Spelling` gives it a rule set's."""
_LONGEST_PATH = 41
_LETTERED_FEN = re.compile(r":\s*[WB]\s*K?\s*[a-h][1-8](?!\d)", re.IGNORECASE)
_CHESS_MOVE = re.compile(r"[NBRQK]?[a-h]?x?[a-h][1-8]")
# Without quotes, `[White resigns]` is a remark. Only these are sure to be tags.
_UNMISTAKABLE = ("Event", "FEN", "GameType")
_TAG_VALUES = ("strict", "wrapped", "loose", "unquoted")
_ONE_A_GAME = (*ROSTER, *NUMBERED_PLAYERS, "FEN")
_BOTH_PLAYERS = ({"White", "Black"}, set(NUMBERED_PLAYERS))


class WrittenMove(NamedTuple):
    path: tuple[int, ...]
    text: str
    number: int | None
    """The last move number that the file gave."""
    clock: int | None = None


@dataclass(slots=True)
class WrittenGame:
    text: str
    """The whole file, into which `stretches` point."""
    tags: dict[str, str] = field(default_factory=dict)
    stretches: list[tuple[int, int]] = field(default_factory=list)
    ending: str = ""
    """The result that closes the moves."""
    notes: dict[str, Phrase] = field(default_factory=dict)
    """One note of each kind."""
    fault: PdnError | None = None
    """Why nothing after the last stretch can be read."""
    lettered: bool = False
    """Whether the moves are written as `c3-d4`."""
    span: tuple[int, int] = (0, 0)
    """From its first tag or move to its end."""

    @property
    def fen(self) -> str:
        """PlayStrategy writes `?` for the usual start."""
        fen = self.tags.get("FEN", "")
        return "" if fen == "?" else fen

    @property
    def has_lettered_fen(self) -> bool:
        return _LETTERED_FEN.search(self.fen[:1000]) is not None

    def moves(self) -> list[WrittenMove]:
        """The main line, as far as it could be read."""
        moves: list[WrittenMove] = []
        number = None
        for start, end in self.stretches:
            for part in syntax.MOVE_PART.finditer(self.text, start, end):
                if part.lastgroup == "move":
                    add_move(moves, part[0], number)
                elif part.lastgroup == "number":
                    number = int(part["number"])
                elif moves and (clock := syntax.CLOCK.search(part[0])):
                    seconds = int(clock[1]) * 3600 + int(clock[2]) * 60 + float(clock[3])
                    moves[-1] = moves[-1]._replace(clock=round(seconds * 1000))
            if len(moves) > MAX_PLIES:
                raise PdnError("pdn-too-long", most=MAX_PLIES)
        return moves


def add_move(moves: list[WrittenMove], text: str, number: int | None) -> None:
    """As a ply of its own, or as the next hop of the last."""
    move = WrittenMove(_path(text), text, number)
    if moves and _is_next_hop(moves[-1], move):
        move = _joined(moves.pop(), move)
    moves.append(move)


def _path(move: str) -> tuple[int, ...]:
    if move[0].isdigit():
        return tuple(map(int, syntax.DIGITS.findall(move)))
    return tuple(map(EVERY_SQUARE.named.__getitem__, syntax.LETTERED_SQUARE.findall(move)))


def _is_next_hop(last: WrittenMove, move: WrittenMove) -> bool:
    """Some programs write each hop as a ply. No reply can start where the last move ended."""
    return (
        move.path[0] == last.path[-1] != move.path[1]
        and len(last.path) < _LONGEST_PATH
        and all(syntax.JUMP.search(each.text) for each in (last, move))
    )


def _joined(last: WrittenMove, hop: WrittenMove) -> WrittenMove:
    onward = syntax.JUMP.split(hop.text, maxsplit=1)[1]
    return WrittenMove((*last.path, *hop.path[1:]), f"{last.text}x{onward}", last.number)


def scan(text: str) -> Iterator[WrittenGame]:
    at = 0
    while found := syntax.BETWEEN_GAMES.next(text, at):
        if found.kind == "aside" or is_remark(found):
            at = found.end
            continue
        scanner = _GameScanner(text, found.end if found.kind == "opening" else found.start)
        yield scanner.read()
        at = max(scanner.at, found.start + 1)


def is_remark(token: Token) -> bool:
    return (
        token.match["unquoted"] is not None and read_name(token.match["name"]) not in _UNMISTAKABLE
    )


class _Repeat(NamedTuple):
    """A place where another game's tags may have begun, and the header as it stood there."""

    at: int
    tags: dict[str, str]
    notes: dict[str, Phrase]
    since: set[str]


@dataclass(slots=True)
class _Header:
    """A repeated tag is either a slip or the next game. Only the tags after it may tell which."""

    tags: dict[str, str]
    notes: dict[str, Phrase]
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
        self.tags.clear()
        self.tags.update(repeat.tags)
        self.notes.clear()
        self.notes.update(repeat.notes)
        return repeat.at

    def _keep(self, name: str, value: str) -> None:
        if len(value) > MAX_TAG_LENGTH and name != "FEN":
            value = value[:MAX_TAG_LENGTH]
            self.notes["long"] = Phrase("pdn-note-long-tags", most=MAX_TAG_LENGTH)
        if self._differs(name, value):
            self.notes["repeat"] = Phrase("pdn-note-repeated-tag", name=name, value=excerpt(value))
        elif name in self.tags:
            if not is_unknown(value):
                self.tags[name] = value
        elif len(self.tags) < MAX_TAGS or name in STANDARD:
            self.tags[name] = value
        else:
            self.notes["tags"] = Phrase("pdn-note-many-tags", most=MAX_TAGS)


class _GameScanner:
    """Reads one game. Each token's method says whether the game goes on."""

    def __init__(self, text: str, at: int) -> None:
        self.text = text
        self.at = at
        self.depth = self.stray = 0
        self.game = WrittenGame(text)
        self.header = _Header(self.game.tags, self.game.notes)
        self.tag_end, self.tag_lines = at, 0

    def read(self) -> WrittenGame:
        start = self.at
        while token := syntax.IN_GAME.next(self.text, self.at):
            self._note_prose(token.start)
            self.at = token.end
            if not self._take(token):
                break
        else:
            self._note_prose(len(self.text))
            self.at = len(self.text)
        if self.depth and not self.game.fault:
            self.game.fault = PdnError("pdn-open-variation")
        self.game.span = (start, self.at)
        return self.game

    def _take(self, token: Token) -> bool:
        match token.kind:
            case "tag":
                return self._tag(token)
            case "brace":
                return self._brace()
            case "open":
                self.depth += 1
                if self.depth > MAX_VARIATION_DEPTH:
                    return self._give_up(PdnError("pdn-too-deep", most=MAX_VARIATION_DEPTH))
            case "close" if self.depth:
                self.depth -= 1
            case "close":
                # Some lists number their moves as `1)`.
                self.stray += 1
                if self.stray > MAX_PLIES:
                    return self._give_up(PdnError("pdn-stray-brackets", most=MAX_PLIES))
            case "moves" | "algebraic" if self.depth:
                self.game.notes["variation"] = Phrase("pdn-note-variations")
            case _ if self.depth:
                pass
            case "moves":
                return self._moves(token)
            case "result" if self.game.stretches or not self._follows(syntax.FIRST_MOVE):
                self.game.ending = token.text
                return False
            case "star":
                return bool(self.game.stretches) and self._follows(syntax.LATER_MOVE)
            case "setup":
                return self._setup(token)
            case "algebraic" if self.game.lettered or not self.game.stretches:
                self.game.lettered = True
                return self._moves(token)
            case "algebraic" if token.text[0].isdigit():
                return self._give_up(
                    PdnError("pdn-not-in-numbers", text=excerpt(token.text.strip()))
                )
            case "half_lettered" if self.game.lettered:
                return self._give_up(PdnError("pdn-not-a-move", text=excerpt(token.text)))
            case "broken":
                word = token.match["word"] or token.text
                if _CHESS_MOVE.match(word) and not self.game.stretches:
                    return self._give_up(PdnError("pdn-one-square", text=excerpt(word)))
                return self._give_up(PdnError("pdn-not-a-move", text=excerpt(word)))
        return True

    def _tag(self, token: Token) -> bool:
        game, name = self.game, read_name(token.match["name"])
        if is_remark(token) and (game.stretches or name in game.tags):
            return True
        if game.stretches:
            return self._leave(token)
        value = unescape(next(filter(None, token.match.group(*_TAG_VALUES)), ""))
        if token.match.end("loose") == token.end:
            # The tag lacks its closing quote or bracket, and ran to the end of its line.
            value = value.rstrip(f"]{syntax.QUOTES}")
        next_game = self.header.add(name, value, token.start, set_apart=self._is_set_apart(token))
        if next_game is not None:
            self.at = next_game
        return next_game is None

    def _is_set_apart(self, tag: Token) -> bool:
        """Whether more lines part a tag from the last than parted that from the one before."""
        lines = self.text.count("\n", self.tag_end, tag.start) if self.game.tags else 0
        usual, self.tag_lines, self.tag_end = self.tag_lines, lines, tag.end
        return lines > max(usual, 1)

    def _moves(self, token: Token) -> bool:
        stretches = self.game.stretches
        if stretches and self._counts_afresh(token):
            return self._leave(token)
        if len(stretches) >= MAX_PLIES:
            return self._give_up(PdnError("pdn-too-long", most=MAX_PLIES))
        stretches.append((token.start, token.end))
        return True

    def _counts_afresh(self, token: Token) -> bool:
        """Whether a line opens with move 1 again, as in a list of games without tags or results."""
        before = self.text[max(token.start - 80, 0) : token.start].rstrip(" \t")
        if not before.endswith("\n") or not syntax.FIRST_MOVE.match(self.text, token.start):
            return False
        # Some files number both halves of a move.
        first, *later = self.game.stretches
        parts = syntax.MOVE_PART.finditer(self.text, *first)
        return bool(later) or before.endswith("\n\n") or sum(bool(p["move"]) for p in parts) > 1

    def _setup(self, token: Token) -> bool:
        if token.match["diagram"] and (self.game.stretches or "FEN" in self.game.tags):
            return self._leave(token)
        if self.game.stretches:
            return self._give_up(PdnError("pdn-set-up-again"))
        self.game.tags["FEN"] = unescape(token.match["diagram"] or token.match["command"])
        return True

    def _brace(self) -> bool:
        """A comment that holds a lone "{", or that never closes."""
        end = syntax.COMMENT_END.next(self.text, self.at)
        if end and end.kind == "brace":
            self.at = end.end
            return True
        self.at = end.start if end else len(self.text)
        self.game.fault = PdnError("pdn-open-comment")
        return False

    def _follows(self, pattern: re.Pattern[str]) -> bool:
        return pattern.match(self.text, self.at) is not None

    def _leave(self, token: Token) -> bool:
        """End the game before a token that belongs to the next."""
        self.at = token.start
        return False

    def _give_up(self, fault: PdnError) -> bool:
        """Pass over the rest of the game, so that the next can still be read."""
        self.game.fault = fault
        while (token := syntax.GAME_END.next(self.text, self.at)) and token.kind == "aside":
            self.at = token.end
        if token is None:
            self.at = len(self.text)
        else:
            self.at = token.end if token.kind == "result" else token.start
        return False

    def _note_prose(self, end: int) -> None:
        if self.depth or end <= self.at + 2 or "prose" in self.game.notes:
            return
        words = self.text[self.at : end].strip()[:80]
        if syntax.WORD.search(words):
            self.game.notes["prose"] = Phrase("pdn-note-prose", text=excerpt(words))
