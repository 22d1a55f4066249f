"""Names for the ways that pieces move, under which tables, weights and networks are filed."""

from functools import cache
from pathlib import Path

from games.rules.movement import Jumps, Movement, Priority

DATA = Path(__file__).with_name("data")


def name_of(movement: Movement) -> str:
    """No two movements have one name."""
    priority = "+".join(each.replace("-", "") for each in movement.priority) or "any"
    words = [
        f"{movement.size}x{movement.size}{'straight' if movement.straight else ''}",
        "flying" if movement.flying_kings else "short",
        "backward" if movement.men_capture_backward else "forward",
        "most" if movement.priority == (Priority.MOST_PIECES,) else priority,
    ]
    options = {
        "sparing": not movement.men_capture_kings,
        "onward": movement.lands_to_go_on,
        "passing": movement.crowns_in_passing,
        "lifting": movement.lifts_at_once,
        movement.jumps.value: movement.jumps is not Jumps.FORCED,
    }
    return "-".join(words + [word for word, holds in options.items() if holds])


@cache
def nearest_trained(movement: Movement) -> str | None:
    """Of the movements with shipped weights, the one on this board that differs least."""
    board, *words = name_of(movement).split("-")
    names = sorted(path.stem.partition("-")[2] for path in DATA.glob(f"weights-{board}-*.npz"))
    return min(names, key=lambda name: _distance(words, name.split("-")[1:]), default=None)


def _distance(words: list[str], others: list[str]) -> tuple[bool, bool, int]:
    """How kings move matters most, and then how men capture."""
    return words[0] != others[0], words[1] != others[1], len(set(words) ^ set(others))
