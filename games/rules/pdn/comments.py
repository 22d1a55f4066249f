"""Any text as a PDN comment, and back. PDN has no escapes, so HTML's stand in for them."""

import re

from games.rules.pdn.charsets import plain_lines

BEFORE = "[%before]"
"""Opens a comment that is about the next move, where its place would give it to the last."""

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_SPECIAL = re.compile(r"[{}]|^\[(?=%before\])|&(?=#(?:38|91|123|125);)")
_ESCAPED = re.compile(r"&#(38|91|123|125);")


def clean_comment(text: str) -> str:
    """As a file would give it back: plain line ends, no control characters, no space around."""
    return text and _UNPRINTABLE.sub(" ", plain_lines(text)).strip()


def write_comment(text: str, *, marked_before: bool = False) -> str:
    escaped = _SPECIAL.sub(lambda found: f"&#{ord(found[0])};", clean_comment(text))
    return f"{{{BEFORE} {escaped}}}" if marked_before else f"{{{escaped}}}"


def read_comment(inside: str) -> str:
    """From what stands between the braces."""
    return _ESCAPED.sub(lambda found: chr(int(found[1])), inside.removeprefix(BEFORE))
