"""An event's code reads like a room's, but holds a letter that no room's has, so the two can share
one box on the home page."""

import secrets

from rooms import codes

MARKS = "SZ"


def new_code() -> str:
    letters = list(codes.new_code())
    letters[secrets.randbelow(len(letters))] = secrets.choice(MARKS)
    return "".join(letters)


def read_code(text: str) -> str | None:
    """The code in what someone typed or pasted; None if it cannot be an event's."""
    # No code has a 5 or a 2, which are what the marks look like from the back of a room.
    code = (codes.read_code(text) or "").translate(str.maketrans("52", MARKS))
    return code if any(mark in code for mark in MARKS) else None
