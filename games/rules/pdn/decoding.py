"""From an upload, in whichever encoding it was saved, to text with plain line ends."""

import re

import chardet

from games.rules.pdn.limits import MAX_BYTES, MAX_MEGABYTES
from games.rules.pdn.records import PdnError

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1252", "cp1251"),
)
_DOCUMENTS = ("PK\x03\x04", "%PDF-", "{\\rtf")
_SAMPLE = 4096
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_REPLACEMENTS = (
    ("\r\n", "\n"),
    *((line_end, "\n") for line_end in "\r\f\x85\u2028\u2029"),
    *((invisible, "") for invisible in "\x00\ufeff\u200b"),
)


def decode(data: bytes | str) -> str:
    if len(data) > MAX_BYTES or (
        isinstance(data, str) and len(data.encode(errors="replace")) > MAX_BYTES
    ):
        raise PdnError(f"The file is larger than {MAX_MEGABYTES} MB. Split it into smaller files.")
    text = _SURROGATE.sub("\ufffd", data) if isinstance(data, str) else _from_bytes(data)
    sample = text[:_SAMPLE].rstrip("\x00")
    if sample.startswith(_DOCUMENTS) or len(_CONTROL.findall(sample)) > 4 + len(sample) // 50:
        raise PdnError("This is not a plain text file. Unpack it, or save it as text, first.")
    return plain_lines(text)


def plain_lines(text: str) -> str:
    for old, new in _REPLACEMENTS:
        text = text.replace(old, new)
    return text


def _from_bytes(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)
    return data.decode(found["encoding"] or "utf-8", "replace")
