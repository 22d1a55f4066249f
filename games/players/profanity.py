"""The filter for names and chat: glin-profanity's English list, matched by whole words.

Its other languages stay off: together they cost ten times as much, and they read ordinary names
and English phrases ("Lund", "it's hit") as oaths.
"""

import re
import unicodedata
from functools import cache
from typing import Any

MASK = "***"

# On the library's list, but far more often somebody's name...
_NAMES = "butt, dick, guro, hoe, hooker, lolita, poon, quim, santorum, shota"
# ...or said in innocence over a board.
_TABLE_TALK = (
    "big black, bs, domination, escort, girl on, hard core, hardcore, how to kill, jelly donut, "
    "make me come, mf, pegging, scat, skeet, snatch, snowballing, suck, sucks, taste my, tied up, "
    "tight white, tongue in a, twinkie, wrapping men, xx, xxx"
)
_MISSING = (
    "a dick, arse, assholes, bastards, big dick, cunts, dick head, dickhead, fag, fags, go die, "
    "heil hitler, hitler, kill yourself, kys, my dick, niggas, pussies, retards, shits, shitting, "
    "sieg heil, sluts, suck dick, twats, wanker, wankers, whore, whores, you dick, your dick"
)
_SAFE_PHRASES = ["tit for tat", "spic and span", "maine coon", "cum laude"]

# No innocent word holds these, so they count inside a longer one too.
_ROOTS = re.compile(r"fuck|(?<!s)n[i1!]gg[e3]r|f[a4@]gg[o0]t|bitch|asshole", re.IGNORECASE)
# Where the words of "BigShit_99" meet.
_SEAMS = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])|[\d_]+")
# The library ends a word at an accented letter, and so would find an oath in "Analía".
_ACCENTED_WORD = re.compile(r"\b(?=\w*[\u00c0-\u024f\u1e00-\u1eff])(\w+)")
_WORD = re.compile(r"[\w!@]*\w")


def is_profane(text: str) -> bool:
    return censor(text) != text


def censor(text: str) -> str:
    """The text, with each profane word replaced by asterisks."""
    parts = _ACCENTED_WORD.split(text)
    parts[::2] = map(_censor_plain, parts[::2])
    parts[1::2] = map(_censor_accented, parts[1::2])
    return "".join(parts)


def _censor_accented(word: str) -> str:
    letters = (
        char for char in unicodedata.normalize("NFKD", word) if not unicodedata.combining(char)
    )
    # A letter such as ß or ø has no plain form; any letter will do to hold the word together.
    plain = "".join(char if char.isascii() else "q" for char in letters)
    return word if _censor_plain(plain) == plain else MASK


def _censor_plain(text: str) -> str:
    masked = _filter().check_profanity(text).get("processed_text") or text
    masked = masked.replace("🖕", MASK)
    return _WORD.sub(lambda word: MASK if _hides_profanity(word[0]) else word[0], masked)


def _hides_profanity(word: str) -> bool:
    if _ROOTS.search(word):
        return True
    parts = _SEAMS.sub(" ", word)
    return parts != word and len(parts.strip()) > 2 and _filter().is_profane(parts)


@cache
def _filter() -> Any:
    # Imported on first use, so that workers and commands do not pay for it.
    from glin_profanity import Filter

    # Its leetspeak mode is off because it reads numbers, and so moves, as words.
    return Filter(
        {
            "languages": ["english"],
            "ignore_words": f"{_NAMES}, {_TABLE_TALK}".split(", "),
            "custom_words": _MISSING.split(", "),
            "whitelist": _SAFE_PHRASES,
            "replace_with": MASK,
        }
    )
