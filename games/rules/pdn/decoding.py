"""From an upload, in whichever encoding it was saved, to text with plain line ends."""

import codecs
import re

from games.rules.pdn.limits import MAX_BYTES, MAX_MEGABYTES
from games.rules.pdn.records import PdnError

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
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

# Indexed by code point. `surrogateescape` parks each byte that is not UTF-8 at U+DC80 and up.
_STRAY_BYTES = "".join(map(chr, range(0xDC80))) + bytes(range(128, 256)).decode("cp1252", "replace")


def decode(data: bytes | str) -> str:
    if len(data) > MAX_BYTES or (
        isinstance(data, str) and len(data.encode(errors="replace")) > MAX_BYTES
    ):
        raise PdnError(f"The file is larger than {MAX_MEGABYTES} MB. Split it into smaller files.")
    text = _SURROGATE.sub("\ufffd", data) if isinstance(data, str) else _from_bytes(data)
    sample = text[:_SAMPLE].rstrip("\x00")
    if sample.startswith(_DOCUMENTS) or len(_CONTROL.findall(sample)) > 4 + len(sample) // 50:
        raise PdnError("This is not a plain text file. Unpack it, or save it as text, first.")
    for old, new in _REPLACEMENTS:
        text = text.replace(old, new)
    return text


def _from_bytes(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # PDN is mostly ASCII, so UTF-16 without a mark shows as a zero in every other byte.
    sample = data[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > len(sample) // 4:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        # Byte by byte, since collections are often several files joined together.
        return data.decode(errors="surrogateescape").translate(_STRAY_BYTES)
