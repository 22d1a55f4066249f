"""A few puzzles that stand in for the shipped ones."""

from games.learn.puzzles.collection import Goal, Puzzle, Theme, id_of
from games.rules.fen import parse_fen
from games.rules.rulesets import AMERICAN, INTERNATIONAL, RUSSIAN
from games.rules.state import state_after


def puzzle(before, last_move, solution, rating, also="", rules=AMERICAN):
    start = parse_fen(rules, before)
    position = state_after(rules, start, [last_move]).position
    lines = tuple(solution.split()), tuple(also.split())
    about = Goal.WIN, (Theme.TWO_FOR_ONE,), rating
    return Puzzle(id_of(rules, position), rules, start, last_move, position, *lines, *about)


EASY = puzzle("B:WK1,5,K6,12:B4,K13,K18,K32", "18-14", "6-9 13x6 1x10x17", 600)
DAILY = puzzle("B:WK7,K15,20:B12,K30,K31", "31-27", "20-16 12x19 15x24x31", 700)
SHOT = puzzle("B:W21,22,23,25,27,28,29:B2,4,5,7,13,14,16", "2-6", "22-17 13x22 25x18x9x2", 900)
TWO_ENDS = puzzle("W:WK1,7,19,21:B12,13,K26,27", "1-6", "26-23 21-17 13x22", 1300, also="23x16")
HARD = puzzle("B:W19,20,21,22,23:B3,11,12,13,14", "3-7", "22-18 7-10 18x9", 1800)
BIG_BOARD = puzzle("B:W32,50:B1,13,17,18,22", "22-27", "32x21x12x23", 900, rules=INTERNATIONAL)
LETTERED = puzzle(
    "W:Wa3,c1,d2,f2,h2:Ba5,a7,b6,c7,g7", "f2-e3", "a5-b4 a3xc5 b6xd4xf2", 900, rules=RUSSIAN
)
ALL = (EASY, DAILY, SHOT, TWO_ENDS, HARD, BIG_BOARD)
