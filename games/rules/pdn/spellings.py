"""How a file's squares lie on a rule set's board, where the two are written differently."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from games.rules.errors import PdnError, excerpt
from games.rules.fen import parse_fen
from games.rules.geometry import mask_of, squares_of
from games.rules.pdn.kinds import is_from_playstrategy, is_set_as_russian
from games.rules.pdn.scanner import EVERY_SQUARE, WrittenGame, WrittenMove
from games.rules.position import Position, starting_position
from games.rules.rulesets import RUSSIAN, TURKISH, RuleSet
from games.rules.sides import FIRST, SECOND, Side

Table = dict[int, int]


class Spelling(NamedTuple):
    letters: Table
    """The square that each of `EVERY_SQUARE` is, if it is in play."""
    numbers: Table | None = None
    """The same for the file's numbers, unless they are the rule set's own."""
    swapped: bool = False
    """The file's White is the rule set's Black."""

    def moves(self, written: Sequence[WrittenMove]) -> list[WrittenMove]:
        """A lettered square that is not in play becomes 0."""
        return [self._move(m) if self.numbers or m.text[0].isalpha() else m for m in written]

    def _move(self, move: WrittenMove) -> WrittenMove:
        if self.numbers and move.text[0].isdigit():
            path = [self.numbers.get(square, square) for square in move.path]
        else:
            path = [self.letters.get(square, 0) for square in move.path]
        return WrittenMove(tuple(path), *move[1:])

    def start(self, rules: RuleSet, game: WrittenGame) -> Position:
        if not game.fen:
            return starting_position(rules)
        if game.has_lettered_fen and not rules.lettered:
            board, table = TURKISH, self.letters
        elif self.numbers:
            board, table = RUSSIAN, self.numbers
        else:
            return parse_fen(rules, game.fen)
        letters = rules.letters[::-1] if self.swapped else rules.letters
        read = parse_fen(replace(board, name=rules.name, letters=letters), game.fen)
        if astray := [n for n in squares_of(read.first | read.second) if n not in table]:
            raise PdnError("pdn-light-square", text=excerpt(board.geometry.names[astray[0]]))
        first, second, kings = (mask_of(map(table.__getitem__, squares_of(m))) for m in read[:3])
        return Position(first, second, kings, read.turn)


def spellings(rules: RuleSet, game: WrittenGame) -> list[Spelling]:
    """The ways in which the game may be meant, the likeliest first."""
    if game.lettered or game.has_lettered_fen:
        if rules.size != EVERY_SQUARE.size:
            raise PdnError("pdn-needs-numbers", rules=rules.name)
    elif game.stretches and rules.movement.straight:
        raise PdnError("pdn-needs-letters", rules=rules.name)
    if rules.lettered or rules.size != EVERY_SQUARE.size:
        return [Spelling(_letters(rules, FIRST))]
    # Other programs put every game on Russian's board, where a1 is in play.
    usual, black_first = _letters(rules, FIRST, rules.right_corner), rules.letter(FIRST) == "B"
    if is_set_as_russian(game.tags):
        names = RUSSIAN.geometry.named
        numbers = {n: usual[EVERY_SQUARE.named[name]] for name, n in names.items()}
        return [Spelling(usual, numbers, black_first)]
    other = _letters(rules, SECOND if black_first else FIRST)
    if black_first and game.has_lettered_fen:
        theirs = is_from_playstrategy(game.tags)
        return [Spelling(usual, swapped=True) if theirs else Spelling(other)]
    if game.lettered or game.has_lettered_fen:
        return [Spelling(usual), Spelling(other)]
    return [Spelling(usual)]


@cache
def _letters(rules: RuleSet, at_the_bottom: Side, mirrored: bool = False) -> Table:
    last, table = EVERY_SQUARE.size - 1, {}
    lettered = {cell: square for square, cell in EVERY_SQUARE.cells.items()}
    for square, (row, column) in rules.geometry.cells.items() if rules.size == last + 1 else ():
        if at_the_bottom is rules.top_side:
            row, column = last - row, last - column
        table[lettered[row, last - column if mirrored else column]] = square
    return table
