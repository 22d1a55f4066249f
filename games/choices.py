"""What the forms that start a game offer."""

CLOCKS = {
    "none": ("None", ""),
    "3+0": ("3", "min"),
    "5+0": ("5", "min"),
    "10+0": ("10", "min"),
    "60/move": ("60 s", "a move"),
}
"""Each clock's label, and the small print under it."""

INCREMENTS = {"0": "None", "2": "+2 s", "3": "+3 s", "5": "+5 s", "10": "+10 s"}
