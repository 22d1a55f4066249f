import games.compat  # noqa: F401
