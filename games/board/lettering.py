"""The site's name in pictures, whatever its length and script."""

import unicodedata
from functools import cache

from django.conf import settings
from PIL import ImageDraw, ImageFont

DISPLAY = "fraunces-bold.woff2"
FACES = (DISPLAY, "pictures/dejavu-serif-bold.woff2")
"""The second has Cyrillic, Greek and the rest of Latin."""
SMALLEST_SINGLE_LINE = 30


@cache
def font(size: int, face: str = DISPLAY) -> ImageFont.FreeTypeFont:
    path = settings.ASSETS_DIR / "static" / "fonts" / face
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def has_glyph(char: str, face: str = DISPLAY) -> bool:
    sample = font(32, face)
    return char.isascii() or bytes(sample.getmask(char)) != bytes(sample.getmask("\uffff"))


def face_for(text: str) -> str | None:
    """The first that has every letter."""
    letters = set(filter(str.isalpha, text))
    return next((face for face in FACES if all(has_glyph(each, face) for each in letters)), None)


def draw_fitted(
    draw: ImageDraw.ImageDraw, text: str, at: tuple[int, int], width: int, size: int, colour: str
) -> None:
    """Rightward from `at`, on one line or two. Nothing is drawn if no face has its script."""
    if not (face := face_for(text)):
        return
    shown = (c for c in text if has_glyph(c, face) and unicodedata.category(c)[0] not in "CM")
    text = " ".join("".join(shown).split())
    if font(SMALLEST_SINGLE_LINE, face).getlength(text) > width:
        text, size = _in_two(text), SMALLEST_SINGLE_LINE
    while max(map(font(size, face).getlength, text.split("\n"))) > width:
        size -= 1
    draw.text(at, text, colour, font(size, face), anchor="lm")


def _in_two(text: str) -> str:
    middle = len(text) // 2
    spaces = (at for at, char in enumerate(text) if char == " ")
    cut = min(spaces, key=lambda at: abs(at - middle), default=middle)
    return f"{text[:cut]}\n{text[cut:].lstrip()}"
