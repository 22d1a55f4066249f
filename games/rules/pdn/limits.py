"""How much the reader takes."""

# Past these the whole file is refused.
MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_GAMES = 10_000
FILE_SECONDS = 20.0
"""Of processor time, to find where its games are."""

# Past these one game is refused.
GAME_SECONDS = 1.0
"""Of processor time, to play its moves."""
MAX_PLIES = 2_000
MAX_VARIATION_DEPTH = 50
MAX_NODES = 10_000
"""Moves in all the lines of a tree."""

# The games that are replayed to learn which rule set a file holds.
SAMPLE_GAMES = 32
DECISIVE_LEAD = 3
"""The sample ends early once one rule set has fitted this many more than any other."""
SAMPLE_SECONDS = 0.4

# Past these the rest is left out, with a note.
MAX_TAGS = 64
MAX_TAG_LENGTH = 255
MAX_MARKS = 8
