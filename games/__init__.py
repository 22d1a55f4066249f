from games import compat  # noqa: F401
