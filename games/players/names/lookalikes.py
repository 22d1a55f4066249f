"""Which names a reader could take for one another."""

import re
import unicodedata

# Each Latin letter, and the lower-case forms of what passes for it in either case.
_PASSES_FOR = {
    "a": "\u0430\u03b1\u0251\u1d00",
    "b": "\u0432\u044c\u03b2\u0299",
    "c": "\u0441\u03f2\u1d04",
    "d": "\u0501\u1d05",
    "e": "\u0435\u03b5\u1d07",
    "g": "\u0261\u0262\u0581",
    "h": "\u043d\u04bb\u03b7\u029c\u0570",
    "j": "\u0458\u03f3",
    "k": "\u043a\u03ba\u1d0b",
    "l": "i1|\u0456\u04cf\u03b9\u0131\u026a\u029f\u01c0",
    "m": "\u043c\u03bc\u1d0d",
    "n": "\u03bd\u0274\u0578",
    "o": "0\u043e\u03bf\u1d0f\u0585",
    "p": "\u0440\u03c1\u1d18",
    "q": "\u051b",
    "r": "\u0280",
    "s": "\u0455\ua731",
    "t": "\u0442\u03c4\u1d1b",
    "u": "\u1d1c\u057d",
    "v": "\u0475\u1d20",
    "w": "\u051d\u1d21",
    "x": "\u0445\u03c7",
    "y": "\u0443\u04af\u03c5",
    "z": "\u03b6",
}
_TO_LATIN = {ord(char): letter for letter, chars in _PASSES_FOR.items() for char in chars}
# Small nu, eta and upsilon pass for other letters than their capitals do.
_SMALL_GREEK = str.maketrans("\u03bd\u03b7\u03c5", "vnu")
# Accents and variation selectors. Other marks are the vowels of their scripts, and stay.
_DECORATION = re.compile("[\u0300-\u036f\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def skeleton(name: str) -> str:
    """What is left without case, width, accents, spacing, punctuation and look-alike letters.

    Accounts store it for each username, so a change here needs a data migration.
    """
    text = unicodedata.normalize("NFKD", name)
    text = _DECORATION.sub("", text.casefold()).translate(_TO_LATIN)
    kept = (char for char in text if unicodedata.category(char)[0] in "LMNS")
    return "".join(kept).replace("rn", "m")


def readings(name: str) -> set[str]:
    """The skeletons of the names that this one could pass for."""
    return {skeleton(name), skeleton(name.translate(_SMALL_GREEK))}
