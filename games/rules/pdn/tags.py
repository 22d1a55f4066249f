"""Tag names, and the values that have a form of their own: results and dates."""

import html
import re
import unicodedata
from collections.abc import Iterable, Mapping
from datetime import date

from games.rules.errors import PdnError, excerpt
from games.rules.rulesets import RuleSet
from games.rules.sides import FIRST, SECOND, Side

ROSTER = ("Event", "Site", "Date", "Round", "White", "Black", "Result")
OF_THE_BOARD = ("GameType", "Variant", "FreeCapture", "Jumps", "SetUp", "FEN")
STANDARD = (
    *ROSTER,
    *OF_THE_BOARD,
    *("Annotator", "EventDate", "PlyCount", "Termination", "Time", "TimeControl", "UTCDate"),
    *("UTCTime", "WhiteElo", "BlackElo", "WhiteRating", "BlackRating", "WhiteTime", "BlackTime"),
)
NUMBERED_PLAYERS = {"P1": FIRST, "P2": SECOND}
"""PlayStrategy's names for the players' tags."""
RESULTS = ("first", "second", "draw")

WRITABLE_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,39}")

# French, Dutch, German, Italian, Spanish, Portuguese and Russian, without their accents.
# American books call the first side Red.
_TRANSLATIONS = {
    "Event": "evenement tournoi toernooi turnier evento torneo torneio турнир",
    "Site": "lieu plaats ort luogo lugar место",
    "Date": "datum data fecha дата",
    "Round": "ronde runde turno ronda rodada тур",
    "White": "blanc blancs wit weiss bianco blancas brancas белые",
    "Black": "red noir noirs zwart schwarz nero negras pretas черные",
    "Result": "resultat uitslag resultaat ergebnis risultato resultado результат",
}
_TRANSLATED = {word: name for name, words in _TRANSLATIONS.items() for word in words.split()}
_NO_NAMES = {"", "white", "black", "red"}
_COLOURED = re.compile("^(?:White|Black)")
_ENTITY = re.compile(r"&#?\w{2,8};")
_BY_LOWER_CASE = {name.lower(): name for name in STANDARD}
_ESCAPED = re.compile(r'\\(["\\])')
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")

_SCORE_DASH = re.compile(r"[:\u2010-\u2015\u2212]")
_SCORES = {
    **dict.fromkeys(("1-0", "2-0"), "first"),
    **dict.fromkeys(("0-1", "0-2"), "second"),
    **dict.fromkeys(("1-1", "½-½", "½", "=", "draw", "1+-1-", "1--1+"), "draw"),
}
_HALF = re.compile(r"1/2|0[.,]5")

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE_PART = re.compile(r"[0-9]+|\?+|[a-z]{3,}")
_COMPACT_DATE = re.compile(r"^([0-9]{4})([0-9]{2})([0-9]{2})$")
_TIME_OF_DAY = re.compile(r"[ t][0-9]{1,2}:[0-9]{2}.*")


def standard_name(name: str) -> str:
    return _BY_LOWER_CASE.get(name.lower()) or name[:1].upper() + name[1:]


def require_writable(name: str) -> None:
    if not WRITABLE_NAME.fullmatch(name):
        raise PdnError("pdn-bad-tag-name", name=excerpt(name))


def read_name(written: str) -> str:
    """A tag's name in its standard case, and without accents, which PDN does not allow."""
    if not WRITABLE_NAME.fullmatch(written):
        letters = unicodedata.normalize("NFKD", html.unescape(written).replace("ß", "ss"))
        written = _one_line("".join(each for each in letters if not unicodedata.combining(each)))
    return standard_name(written)


def meaning(name: str) -> str:
    """The standard tag that a name translates, or else the name."""
    return _TRANSLATED.get(name.lower(), name)


def is_unknown(value: str) -> bool:
    """Whether a value only holds a place, as `?`, `*` and `????.??.??` do."""
    return not value.strip("?.* ")


def are_placeholders(names: Iterable[str]) -> bool:
    """Whether the players are only colours, as in a book's problems."""
    return _NO_NAMES.issuperset(name.casefold() for name in names)


def other_colour(name: str) -> str:
    """`BlackElo` for `WhiteElo`. A tag that is about neither player keeps its name."""
    return _COLOURED.sub(lambda found: "White" if found[0] == "Black" else "Black", name)


def translated(tags: Mapping[str, str]) -> dict[str, str]:
    """The tags, and the standard ones that they give only in another language."""
    found = dict(tags)
    for name, value in tags.items():
        # Red plays whichever colour the other tag leaves.
        means = "White" if name.lower() == "red" and "Black" in tags else meaning(name)
        if means != name and is_unknown(found.get(means, "")):
            # A program that translates its tags may also write their accents as HTML does.
            value = _ENTITY.sub(lambda entity: html.unescape(entity[0]), value)
            found[means] = _one_line(value)
    return found


def player_tag(rules: RuleSet, side: Side) -> str:
    """PDN names the sides by their letters, whatever colours they are shown in."""
    return "Black" if rules.letter(side) == "B" else "White"


def escape(value: str) -> str:
    return _one_line(value).replace("\\", "\\\\").replace('"', '\\"')


def unescape(value: str) -> str:
    return _one_line(_ESCAPED.sub(r"\1", value) if "\\" in value else value)


def read_result(score: str) -> str | None:
    """`first`, `second` or `draw`. The first number is the first side's on either board."""
    return _SCORES.get(_HALF.sub("½", _SCORE_DASH.sub("-", "".join(score.lower().split()))))


def standard_date(written: str) -> str:
    """The date as `YYYY.MM.DD`, or as written where that would take a guess (01/02/2024)."""
    text = _COMPACT_DATE.sub(r"\1 \2 \3", _TIME_OF_DAY.sub("", written.lower()))
    parts = _DATE_PART.findall(text)
    if not 1 <= len(parts) <= 3:
        return written
    if len(parts[0]) == 4 and not parts[0].isalpha():
        year, month, day = [*parts, "?", "?"][:3]
    else:
        *rest, year = parts
        readings = {(_two_digits(a), _two_digits(b)) for a, b in _either_way([*rest, "?", "?"][:2])}
        possible = [(month, day) for month, day in readings if _exists(year, month, day)]
        if len(possible) != 1:
            return written
        month, day = possible[0]
    month, day = _two_digits(month), _two_digits(day)
    return f"{year}.{month}.{day}" if _exists(year, month, day) else written


def _either_way(pair: list[str]) -> list[tuple[str, str]]:
    """The (month, day) that two parts could be. A word is no day, nor is a day without a month."""
    ways = [(pair[0], pair[1]), (pair[1], pair[0])]
    return [(m, d) for m, d in ways if not d.isalpha() and (m[0] != "?" or d[0] == "?")]


def _two_digits(part: str) -> str:
    if part[:3] in _MONTHS:
        return f"{_MONTHS.index(part[:3]) + 1:02}"
    return "??" if part[0] == "?" else part.zfill(2)


def _exists(year: str, month: str, day: str) -> bool:
    try:
        date.fromisoformat(f"{year}-{month.replace('??', '01')}-{day.replace('??', '01')}")
    except ValueError:
        return False
    return True


def _one_line(value: str) -> str:
    return _UNPRINTABLE.sub(" ", value).strip()
