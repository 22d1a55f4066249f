"""Room codes: short enough to read aloud, with no two characters that look alike."""

import re
import unicodedata

from django.utils.crypto import get_random_string

ALPHABET = "ABCDEFGHJKMNPQRTUWXY3479"
LENGTH = 6

_IN_LINK = re.compile(r"/[er]/([\w-]+)", re.IGNORECASE)
_IGNORED = re.compile(r"[\s_\-\u200b-\u2015\u2212]")
_CODE = re.compile(f"[A-Z0-9]{{{LENGTH}}}")


def new_code() -> str:
    return get_random_string(LENGTH, ALPHABET)


def read_code(text: str) -> str | None:
    """The code in what someone typed or pasted, a link included; None if it cannot be one."""
    text = unicodedata.normalize("NFKC", text[:2000])
    if link := _IN_LINK.search(text):
        text = link[1]
    code = _IGNORED.sub("", text).upper()
    return code if _CODE.fullmatch(code) else None
