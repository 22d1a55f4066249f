"""What stands around a written game's moves: its comments, marks and variations, still unplayed.

The scanner has found the game and passed over all this. Here the same tokens are read again.
"""

import re
from dataclasses import dataclass, field

from games.rules import budget
from games.rules.errors import excerpt
from games.rules.pdn import syntax
from games.rules.pdn.comments import BEFORE, read_comment
from games.rules.pdn.limits import MAX_NODES
from games.rules.pdn.records import PdnError
from games.rules.pdn.scanner import WrittenGame, WrittenMove, is_remark
from games.rules.pdn.syntax import Token
from games.rules.pdn.tree import MARK, TOO_MANY

_NUMBER = re.compile(r"\s*\d{1,4} ?[.…][\s.…]*")
_LEADING_MARK = re.compile(rf"[\s,.]*({MARK.pattern})")
_COMMENTS = re.compile(r"\{([^{}]*+)\}|^[ \t]*+[%;](.*)", re.MULTILINE)
_PUNCTUATION = " \t\n,.;:…-–—"
_END_OF_LINE = re.compile(r"\s*(?:\)|\Z)")


@dataclass(slots=True)
class Around:
    """What belongs to one move."""

    at: int
    """Where it begins in the file, with its number."""
    before: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)
    variations: list["WrittenLine"] = field(default_factory=list)


@dataclass(slots=True)
class WrittenLine:
    start: int
    end: int = 0
    """For a variation, these are the places of its brackets."""
    moves: list[WrittenMove] = field(default_factory=list)
    around: list[Around] = field(default_factory=list)
    early: list["WrittenLine"] = field(default_factory=list)
    """Variations that come before its first move."""
    waiting: list[str] = field(default_factory=list)
    """Comments for the next move."""
    fault: tuple[int, str] | None = None
    """Where it stops being readable, and why."""


def read_annotations(game: WrittenGame) -> tuple[list[str], WrittenLine]:
    """The comments before the game, and its main line. The game must be free of faults."""
    reader = _Reader(game)
    reader.read()
    return reader.opening, reader.lines[0]


def comments_between(text: str) -> list[str]:
    """The comments and titles that stand outside any game."""
    found = []
    for place, piece in enumerate(_COMMENTS.split(text)):
        budget.check()
        # Every third piece is loose text, which may be only a rule or a star.
        if piece and (place % 3 or any(map(str.isalnum, piece))):
            found.append(read_comment(piece))
    return found


class _Reader:
    def __init__(self, game: WrittenGame) -> None:
        self.game, self.text = game, game.text
        self.at, self.end = game.span
        self.opening: list[str] = []
        self.lines = [WrittenLine(self.at)]
        self.count = 0
        self.number: int | None = None
        self.number_at: int | None = None
        self.looks_ahead = False
        """Whether a comment here is about the next move: after a bracket, or a move's number."""

    def read(self) -> None:
        while (token := syntax.IN_GAME.next(self.text, self.at)) and token.start < self.end:
            gap = self.text[self.at : token.start]
            self._loose(gap)
            if gap.strip() == ";" and self._begins_again(token):
                semicolon = self.at + gap.index(";")
                self._close(semicolon)
                self.lines.append(WrittenLine(semicolon))
            self.at = token.end
            self._take(token)
        self._loose(self.text[self.at : self.end])
        self._settle(self.lines[0])

    def _begins_again(self, token: Token) -> bool:
        """Whether a move's number goes back, as in `(1. 9-13 22-18; 1. 9-14)`: two variations."""
        line, number = self.lines[-1], syntax.MOVE_NUMBER.match(token.text)
        if len(self.lines) == 1 or not line.moves or not number:
            return False
        first = syntax.MOVE_NUMBER.match(self.text, line.around[0].at)
        is_first = bool(first and first[0].split() == number[0].split())
        return is_first or int(number[1]) < (line.moves[-1].number or 0)

    def _take(self, token: Token) -> None:
        line, nested = self.lines[-1], len(self.lines) > 1
        match token.kind:
            case "moves":
                self._moves(token)
            case "algebraic" if self.game.lettered:
                self._moves(token)
            case "aside" if token.text[0] == "{":
                self._braced(token.text[1:-1])
            case "aside" if token.text[0] in "%;":
                self._comment(token.text[1:])
            case "brace":
                closing = syntax.COMMENT_END.next(self.text, self.at)
                assert closing
                self._braced(self.text[self.at : closing.start])
                self.at = closing.end
            case "open":
                self.lines.append(WrittenLine(token.start))
                self.number_at = None
            case "close" if nested:
                self._close(token.start)
            case "broken" | "setup" | "half_lettered" if nested:
                word = excerpt(token.match["word"] or token.text)
                line.fault = line.fault or (token.start, f"{word} is not a move.")
            case "star" if _END_OF_LINE.match(self.text, self.at, self.end):
                pass
            case "result" if self.at == self.end:
                pass
            case "tag" if not is_remark(token) or self._is_kept_as_tag(token):
                pass
            case "close" | "setup":
                pass
            case _:
                self._loose(token.text)

    def _is_kept_as_tag(self, token: Token) -> bool:
        return token.match["unquoted"].strip() in self.game.tags.values() and not self.count

    def _moves(self, token: Token) -> None:
        at = token.start
        for part in syntax.MOVE_PART.finditer(self.text, token.start, token.end):
            self._loose(self.text[at : part.start()])
            at = part.end()
            if part.lastgroup == "move":
                self._move(part[0], part.start())
            elif part.lastgroup == "number":
                self.number, self.number_at = int(part["number"]), part.start()
            elif part.lastgroup == "comment":
                self._braced(part[0][1:-1])
            else:
                self._loose(part[0])
        rest = self.text[at : token.end]
        # A star that touches the very last move closes the game.
        self._loose(rest.rstrip().removesuffix("*") if token.end >= self.end else rest)

    def _move(self, text: str, at: int) -> None:
        line = self.lines[-1]
        if not line.fault:
            self.game.add_move(line.moves, text, self.number)
            if len(line.moves) > len(line.around):
                line.around.append(Around(self.number_at or at))
                self.count += 1
            line.around[-1].before += line.waiting
            line.waiting = []
        if self.count > MAX_NODES:
            raise PdnError(TOO_MANY)
        self.number_at, self.looks_ahead = None, False

    def _close(self, at: int) -> None:
        line, outer = self.lines.pop(), self.lines[-1]
        line.end, self.number_at = at, None
        written = self.text[line.start : at + 1]
        if line.moves or line.fault:
            self._settle(line)
            if not outer.fault:
                (outer.around[-1].variations if outer.around else outer.early).append(line)
            self.looks_ahead = True
            return
        # It was only a mark or a remark in brackets.
        if MARK.fullmatch(written) and outer.around:
            outer.around[-1].marks.append(written)
        elif written[1:-1].strip():
            self._comment(written)

    def _loose(self, text: str) -> None:
        """Marks, a move's number on its own, or words that lack their braces."""
        if self.lines[-1].fault or text.isspace() or not text:
            return
        around, at = self.lines[-1].around, 0
        while around and (mark := _LEADING_MARK.match(text, at)):
            around[-1].marks.append(mark[1])
            at = mark.end()
            budget.check()
        if _NUMBER.fullmatch(text, at):
            self.looks_ahead = True
        elif text[at:].strip(_PUNCTUATION):
            self._comment(text[at:])

    def _braced(self, inside: str) -> None:
        self.looks_ahead |= inside.startswith(BEFORE)
        self._comment(read_comment(inside))

    def _comment(self, text: str) -> None:
        line = self.lines[-1]
        if line.fault:
            return
        if self.looks_ahead or (len(self.lines) > 1 and not line.around):
            line.waiting.append(text)
        else:
            (line.around[-1].after if line.around else self.opening).append(text)

    def _settle(self, line: WrittenLine) -> None:
        """Comments that no move follows go to the last one."""
        if line.around:
            line.around[-1].after += line.waiting
        elif line is self.lines[0]:
            self.opening += line.waiting
