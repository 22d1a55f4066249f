"""Database helpers, due work and refusals. Nothing here knows checkers."""
