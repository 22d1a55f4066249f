"""The filter for names and chat. It takes unmistakable abuse, and leaves the rest to reports.

A word that is also people's name, or harmless in another language, is not listed alone: Cock, Kike,
Semen, "negro", "en retard".
"""

import re
import unicodedata
from functools import cache
from itertools import groupby

from games.players.names.lookalikes import skeleton

MASK = "***"

_ABUSE = (
    "arsehole, bastards, big cock, big dick, bitch, bitches, blowjob, bullshit, cocksucker, cunt, "
    "cunts, dick head, dickhead, dickheads, dumbass, faggot, faggots, go die, handjob, hitler, "
    "kill urself, kill yourself, kiss my ass, kys, my cock, my dick, nigga, niggas, niggaz, porno, "
    "pussies, raghead, rapist, retarded, shit, shithead, shits, shitting, shitty, sieg heil, "
    "slutty, suck cock, suck dick, towelhead, twat, twats, wanker, wankers, wetback, whore, "
    "whores, your dick"
)
_INSULTS = "ass, bastard, dick, fag, kike, prick, pussy, retard, slut"
"""Abuse only when said of the reader."""
_YOU = "you, you are a, you re a, youre a, ur a"
_INSIDE_WORDS = "asshole, fuck, nigger"

_STAND_INS = {"a": "4@", "e": "3", "i": "1!l", "o": "0", "s": "5$", "u": "*"}
_LETTER = r"[^\W\d_]"
_SEAM = r"(?-i:(?<=[a-z])(?=[A-Z][a-z]))"
"""Where the words of "BigShit" meet."""


def is_profane(text: str) -> bool:
    return censor(text) != text


def censor(text: str) -> str:
    """The text, with each abusive word or phrase replaced by asterisks."""
    seen = [at for at, char in enumerate(text) if unicodedata.category(char) not in ("Cf", "Mn")]
    plain = "".join(_as_latin(text[at]) for at in seen)
    for found in reversed(list(_pattern().finditer(plain))):
        text = text[: seen[found.start()]] + MASK + text[seen[found.end() - 1] + 1 :]
    return text


def _as_latin(char: str) -> str:
    return char if char.isascii() or len(like := skeleton(char)) != 1 else like


@cache
def _pattern() -> re.Pattern[str]:
    insults = rf"{_any_of(_YOU)}\W+{_any_of(_INSULTS)}"
    # "Snigger" is the one innocent word that holds any of these.
    inside = rf"{_LETTER}*?(?<!s(?=n)){_any_of(_INSIDE_WORDS)}{_LETTER}*"
    spelt_out = "|".join(r"[\W_]".join(word) for word in f"{_ABUSE}, {_INSIDE_WORDS}".split(", "))
    abuse = f"{_any_of(_ABUSE)}|{insults}|{inside}|{spelt_out}"
    return re.compile(f"🖕|(?:(?<!{_LETTER})|{_SEAM})(?:{abuse})(?:(?!{_LETTER})|{_SEAM})", re.I)


def _any_of(phrases: str) -> str:
    return f"(?:{'|'.join(map(_disguised, phrases.split(', ')))})"


def _disguised(phrase: str) -> str:
    """Matches "sh1t" and "shiiit". A letter that is only doubled may spell another word."""
    pattern = ""
    for char, run in groupby(phrase):
        letter, times = f"[{char}{_STAND_INS.get(char, '')}]", len(list(run))
        pattern += (
            rf"(?:[\W_]++|{_SEAM})" if char == " " else f"{letter}{{{times}}}(?:{letter}{{2,}})?"
        )
    return pattern
