"""Tag names, and the values that have a form of their own: results and dates."""

import re
from datetime import date

ROSTER = ("Event", "Site", "Date", "Round", "White", "Black", "Result")
OF_THE_BOARD = ("GameType", "Variant", "FreeCapture", "SetUp", "FEN")
STANDARD = (
    *ROSTER,
    *OF_THE_BOARD,
    *("Annotator", "EventDate", "PlyCount", "Termination", "Time", "TimeControl", "UTCDate"),
    *("UTCTime", "WhiteElo", "BlackElo", "WhiteRating", "BlackRating", "WhiteTime", "BlackTime"),
)
RESULTS = ("first", "second", "draw")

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
