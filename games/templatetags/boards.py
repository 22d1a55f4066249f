"""Boards and icons for templates. The layers are built in Python: a template loop over the
squares costs more than a whole move does."""

import cmath
from collections.abc import Collection
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from games.board.words import why_it_falls_short
from games.rules.fen import parse_fen
from games.rules.geometry import squares_of
from games.rules.notation import parse_path
from games.rules.position import Position, starting_position
from games.rules.rulesets import RuleSet
from games.rules.sides import Side

register = template.Library()
register.filter(why_it_falls_short)

# In squares: how far an arrow keeps from the centres at its ends, and the length of its barbs.
ARROW_START_GAP = 0.28
ARROW_END_GAP = 0.05
ARROW_BARB = 0.3


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    """A decorative icon from the sprite. The control around it supplies the words."""
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("img/icons.svg"),
        name,
    )


@register.simple_tag
def board_frame_attrs(
    rules: RuleSet, bottom: str | None = None, numbers: bool = False, extra: str = ""
) -> SafeString:
    """The class and data attributes of a `.board-frame` with the side `bottom` nearest."""
    classes = {
        "board-frame": True,
        "is-flipped": is_flipped(rules, bottom),
        "is-mirrored": rules.mirrored,
        "show-numbers": numbers,
        extra: extra,
    }
    return format_html(
        'class="{}" data-size="{}" data-colours="{}"',
        " ".join(name for name, wanted in classes.items() if wanted),
        rules.size,
        "-".join(rules.colours).lower(),
    )


@register.simple_tag
@lru_cache(maxsize=256)
def board_squares(rules: RuleSet, marks: str = "") -> SafeString:
    """The layer of dark squares, not interactive. `marks` reads like `last:11,15 target:18`."""
    classes = dict.fromkeys(rules.geometry.squares, "")
    for group in marks.split():
        mark, _, squares = group.partition(":")
        for square in squares.split(","):
            classes[int(square)] += f" is-{mark}"
    cells = format_html_join(
        "", '<i class="square s{0}{1}" data-square="{0}"></i>', classes.items()
    )
    return format_html('<div class="squares">{}</div>', cells)


@register.simple_tag
def board_buttons(rules: RuleSet, last: Collection[int] | None) -> SafeString:
    """The dark squares of a board that a script takes over. `last` are those of the last move."""
    return mark_safe(
        "".join(
            f'<button class="square s{square}{" is-last" if last and square in last else ""}" '
            f'type="button" data-square="{square}" aria-label="{square}" tabindex="-1"></button>'
            for square in rules.geometry.squares
        )
    )


@register.simple_tag
def board_pieces(rules: RuleSet, fen: str | Position) -> SafeString:
    position = _position(rules, fen)
    pieces = "".join(
        f'<i class="piece {side}{" king" * position.is_king(square)} s{square}"></i>'
        for side in Side
        for square in squares_of(position.pieces(side))
    )
    return mark_safe(f'<div class="pieces">{pieces}</div>')


@register.simple_tag
def board_arrows(rules: RuleSet, path: str) -> SafeString:
    """An arrow along each space-separated move. Every second one is coloured as a reply."""
    arrows = "".join(
        f'<path class="arrow-edge" d="{line}"/>'
        f'<path class="{"arrow-reply" if index % 2 else "arrow-move"}" d="{line}"/>'
        for index, line in enumerate(_arrow(rules, move) for move in str(path).split())
    )
    box = f"-0.5 -0.5 {rules.size} {rules.size}"
    return mark_safe(f'<svg class="arrows" viewBox="{box}" aria-hidden="true">{arrows}</svg>')


@register.inclusion_tag("games/diagram.html")
def diagram(
    rules: RuleSet,
    fen: str | Position = "",
    caption: str = "",
    path: str = "",
    marks: str = "",
    bottom: str | None = None,
    numbers: bool = False,
    decorative: bool = False,
) -> dict[str, Any]:
    """A still board, described in words unless it is `decorative`. No `fen` means the start."""
    position = _position(rules, fen)
    return {
        "rules": rules,
        "position": position,
        "caption": caption,
        "path": path,
        "marks": marks,
        "bottom": bottom,
        "numbers": numbers,
        "decorative": decorative,
        "description": "" if decorative else _describe(rules, position, str(path or "")),
    }


def is_flipped(rules: RuleSet, bottom: str | None) -> bool:
    """Whether the standard diagram is turned round. Without a side, the view is a spectator's."""
    side = bottom if bottom in tuple(Side) else rules.spectator_side
    return side == rules.top_side


def _position(rules: RuleSet, fen: str | Position) -> Position:
    if isinstance(fen, Position):
        return fen
    return parse_fen(rules, fen) if fen else starting_position(rules)


def _describe(rules: RuleSet, position: Position, path: str) -> str:
    sentences = [f"{rules.size} by {rules.size} board."]
    for side in Side:
        pieces = position.pieces(side)
        for word, mask in ((rules.men_word, ~position.kings), ("kings", position.kings)):
            if squares := ", ".join(map(str, squares_of(pieces & mask))):
                sentences.append(f"{rules.colour(side)} {word}: {squares}.")
    for move in path.split():
        sentences.append(f"Arrow: {' to '.join(map(str, parse_path(rules, move)))}.")
    return " ".join(sentences)


def _arrow(rules: RuleSet, move: str) -> str:
    """SVG path data for one move. Points are complex numbers, which makes turning them easy."""
    cells = [rules.geometry.cells[square] for square in parse_path(rules, move)]
    points = [complex(column, row) for row, column in cells]
    headings = [cmath.phase(end - start) for start, end in pairwise(points)]
    points[0] += cmath.rect(ARROW_START_GAP, headings[0])
    points[-1] -= cmath.rect(ARROW_END_GAP, headings[-1])
    tip = points[-1]
    left, right = (tip - cmath.rect(ARROW_BARB, headings[-1] + turn) for turn in (0.65, -0.65))
    return "".join(
        "M" + " ".join(f"{point.real:.2f},{point.imag:.2f}" for point in line)
        for line in (points, (left, tip, right))
    )
