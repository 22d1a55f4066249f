from games import moved  # noqa: F401
