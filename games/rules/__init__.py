"""The rules of draughts as pure data and functions. Nothing here knows Django or the time."""
