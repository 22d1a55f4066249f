import games.moved  # noqa: F401
