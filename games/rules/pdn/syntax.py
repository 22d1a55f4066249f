"""The patterns of PDN as people write it.

A pattern that looks far ahead either consumes what it looked at or stops where its like could
begin again. That keeps a scan linear on any text.
"""

import re
from functools import cached_property
from typing import NamedTuple

from games.rules import budget

QUOTES = "\"“”„«»'‘’"

_DASH = r"[-\u2010-\u2015\u2212]"
_HALF = r"(?:1/2|½|0[.,]5)"
_RESULT = rf"""(?<![\d/])(?:
    {_HALF} [ ]? (?:{_DASH}|:) [ ]? {_HALF} | 1/2 | ½
  | (?: [012] [ ]? (?:{_DASH}|:) [ ]? 0 | 0 [ ]? (?:{_DASH}|:) [ ]? [12] | 1 [ ]? {_DASH} [ ]? 1 )
)(?![\d/])"""

# Only a move's first dash may follow a space: "11-15 - 22-18" is two moves.
_SQUARE = r"\d{1,3}(?!\d)"
_JUMP = r"\s{0,3}[xX×\u0445]\s{0,3}"
_MOVE = rf"""(?<!\d)(?!{_RESULT})(?>
    {_SQUARE} (?: \s{{0,3}}{_DASH}{{1,2}}\s{{0,3}} | {_JUMP} | : ) {_SQUARE}
    (?: (?: {_DASH}[ ]? | {_JUMP} | : ) {_SQUARE} ){{0,40}}
)(?!{_DASH}\d{{4}})"""
_LETTERED_MOVE = rf"""(?<![^\W\d])
    [a-h][1-8] (?: (?: [ ]?(?:{_DASH}|[x×\u0445:])[ ]? )? [a-h][1-8] ){{1,40}}+
"""
_DOTS = r"[ ]?[.…][\s.…]*+"
_NUMBER = rf"(?<!\d)(?!0\.)\d{{1,4}}{_DOTS}"
_FIRST_NUMBER = rf"(?<!\d)0?1{_DOTS}"

_COMMENT = r"\{[^{}]*+\}"
# A translated name has any letters, and may spell them as HTML does: `R&#x00e9;sultat`.
_TAG_NAME = r"(?![\d_]) (?: [\w\u0300-\u036f] | &\#?\w{2,8}; ){1,40}+"
# A paste from a web page or a word processor has no-break spaces, and those of other widths.
_GAP = r" \t\xa0\u2000-\u200a\u202f\u3000"
_TAG_LINE = rf'\n[{_GAP}]*+\[[ ]?{_TAG_NAME}[{_GAP}]*+["“”„]'
_NESTED_COMMENT = r"\{ (?> (?: [^{}\[]++ | \[% | \{[^{}]*+\} ){1,100} ) \}"
# "11-15; 22-18" has no comment in it, and nor has "50%".
_LINE_COMMENT = r"(?: (?<!\d)% | (?<!\S); | ;(?![ ]?\d) ) .*+"
_BRACKETS = r"\[ [^\[\]\n]*+ \]"
# A star that touches a move marks it as forced.
_MARKS = rf"(?> (?: [\s!?,.]++ | \$\d++ | (?<=[\d!?])\* | {_COMMENT} ){{0,20}} )"
_TWO_MOVES = rf"(?!8x8|10x10) {_MOVE} {_MARKS} (?:[-;][ ]?)? {_MOVE}"
_OPENING_MOVE = rf"(?<!\d)0?1[ ]?\. \s*+ (?: {_MOVE} | {_LETTERED_MOVE} )"

_TAG = rf"""(?P<tag> \[ [{_GAP}]*+ (?P<name>{_TAG_NAME}) (?:
    [{_GAP}:=]*+ " (?P<strict> [^"\\\n]*+ (?: \\. [^"\\\n]*+ ){{0,500}} ) " [{_GAP}]*+ \]
  | [{_GAP}:=]*+ [{QUOTES}] (?P<wrapped> [WBwb]: (?: [WBKHFwbk\d\s,:.] | {_DASH} ){{1,1000}}+ )
    [{QUOTES}] [{_GAP}]*+ \]
  | [{_GAP}:=]*+ (?: ["“”„«»] | (?<=\s)['‘’] ) (?P<loose>.*?) (?: [{QUOTES}] [{_GAP}]*+ \] | $ )
  | [{_GAP}:=]++ (?P<unquoted> [^\[\]\n]*+ ) \]
))"""
_TURN = r"(?<!\w) [WBwb] [ ]?:[ ]? [WBwb] (?= [ ]? (?: [Kk]?[a-h]?\d | : ) )"
_PLAY = rf"""(?:
    (?: {_NUMBER} | 1\)?\s++ )? (?: {_MOVE} | {_LETTERED_MOVE} | {_TURN} ) | {_RESULT}
)"""
# A position on its own takes all that could be a part of it, so that `parse_fen` reads or refuses
# every square. It goes on over a space, and over a line's end that has a comma beside it.
_DIAGRAM = rf"""{_TURN} (?:
    [\w,:]++ | {_DASH}
  | (?<=[,:]) [{_GAP}]++ (?! {_NUMBER} {_PLAY} )
  | (?<=[,:]) \s++ (?! {_PLAY} ) (?= [WBwb]?[Kk]?\d )
  | \s++ (?=[,:])
  | (?: [{_GAP}]++ | [.;/][ ]? ) (?! {_PLAY} ) (?= [WBwb]?[Kk]?\d )
){{1,1000}}+"""
_SETUP = rf"""(?P<setup>
    / (?i:FEN) [ ]*+ " (?P<command>[^"\n]*+) " [ ]*+ /
  | (?P<diagram> {_DIAGRAM} )
)"""


def _compile(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.VERBOSE | re.MULTILINE)


class Token(NamedTuple):
    kind: str
    """The name of the alternative that matched."""
    text: str
    start: int
    end: int
    match: re.Match[str]


class Lexer:
    """Searches a step at a time, since no other thread runs during one call into `re`."""

    STEP = 4096

    def __init__(self, alternatives: str) -> None:
        self._alternatives = alternatives

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Compiling is slow, and most processes never read PDN."""
        return _compile(rf"(?s:.){{0,{self.STEP}}}? (?:{self._alternatives})")

    def next(self, text: str, at: int) -> Token | None:
        for start in range(at, len(text), self.STEP):
            budget.check()
            if (match := self.pattern.match(text, start)) and (kind := match.lastgroup):
                return Token(kind, match[kind], *match.span(kind), match)
        return None


# A stretch of moves is one token, so that counting a file's games takes few steps in Python.
IN_GAME = Lexer(rf"""(?= [\d\[{{()%;*/$½] | \b\w (?: [\d:-] | \w- | [ ]: ) )(?:
    {_TAG}
  | (?P<result> {_RESULT} )
  | (?P<moves> (?:{_NUMBER})? {_MOVE} {_MARKS}
        (?: (?: (?!{_FIRST_NUMBER}) {_NUMBER} )? {_MOVE} {_MARKS} ){{0,200}} )
  | (?P<star> \* )
  | (?P<aside> {_COMMENT} | {_NESTED_COMMENT} | {_LINE_COMMENT} | {_BRACKETS} | \$\d++ )
  | (?P<brace> \{{ )
  | (?P<open> \( )
  | (?P<close> \) )
  | {_SETUP}
  | (?P<algebraic> (?: {_NUMBER} | (?<!\w) ) {_LETTERED_MOVE} {_MARKS}
        (?: (?: (?!{_FIRST_NUMBER}) {_NUMBER} | (?<!\w) ) {_LETTERED_MOVE} {_MARKS} ){{0,200}} )
  | (?P<broken>
        {_NUMBER} (?!{_RESULT}) (?P<word> [^\s\d{{}}()\[$%;*]{{0,8}} \d [^\s{{}}()]{{0,24}} )
      | (?<![\w-]) \d{{1,2}} (?:{_DASH}|[x_]) (?: \w{{0,2}} (?![\w-]) | \d{{4}} )
      | (?<!\S) \w{{1,2}} - \d{{1,2}} (?!\S)
    )
  | (?P<half_lettered> (?<!\w) (?: [a-h][1-8] [-x] \w{{0,3}} | \w{{1,2}} [-x] [a-h][1-8] )
    )
)""")

# Between games anything may stand, and a title such as "Games 1-10" has no move in it.
BETWEEN_GAMES = Lexer(rf"""
    {_TAG}
  | (?P<aside> {_COMMENT} | ^[ \t]*+[%;].*+ | \( [^()\[]*+ \) )
  | {_SETUP}
  | (?P<opening>
        (?: ^ | :[ ] | (?<=[*}}>]) | (?<=[-/][012]) ) [ \t]*+
        (?= {_NUMBER} (?: {_MOVE} | [NBRQK]?[a-h][1-8] ) | (?:1\)?[ \t,;]++)? {_TWO_MOVES}
          | [a-h][1-8] (?:{_DASH}|[x:]) [a-h][1-8] )
      | (?= {_FIRST_NUMBER} {_TWO_MOVES} )
      | \A \s*+ (?= {_MOVE} {_MARKS} (?: {_RESULT} | [*(] | \Z ) )
    )
""")

COMMENT_END = Lexer(rf"(?P<brace> \}} ) | (?P<header> {_TAG_LINE} )")
GAME_END = Lexer(rf"""
    (?P<aside> {_COMMENT} )
  | (?P<next> \[ {_TAG_NAME} [ ]" | {_TAG_LINE} | \n {_OPENING_MOVE} | \n {_TURN} )
  | (?P<result> {_RESULT} | (?<!\S)\* )
""")
FIRST_MOVE = _compile(rf"\s*+ {_OPENING_MOVE}")
LATER_MOVE = _compile(rf"""
    \s*+ (?!{_FIRST_NUMBER}) {_NUMBER} (?: {_MOVE} | {_LETTERED_MOVE} )
  | [ ]*+ (?: {_MOVE} | {_LETTERED_MOVE} ) {_MARKS} {_NUMBER}
""")
MOVE_PART = _compile(
    rf"""(?P<move> {_MOVE} | {_LETTERED_MOVE} )
      | (?P<number>\d{{1,4}}){_DOTS} | (?P<comment>{_COMMENT}) | \$\d++"""
)
# `%clock` gives both sides' times. The mover's has just stopped, which a small letter shows.
CLOCK = _compile(r"""
    \[% (?: clk \s+ | clock \s+ (?: [WB][\d:.]{5,13} \s+ )? [wb] )
    (\d{1,3}) : (\d\d) : (\d\d (?:\.\d{1,3})?) (?: \s+ [WB][\d:.]{5,13} )? \s* \]
""")
MOVE_NUMBER = _compile(rf"(\d{{1,4}}) {_DOTS}")
DIGITS = re.compile(r"\d+")
LETTERED_SQUARE = re.compile(r"[a-h][1-8]")
JUMP = re.compile("[xX×\u0445:]")
WORD = re.compile(r"[^\W\d_]{2}|\d\s+\d")
