"""Lessons at `/learn/`: the `courses` as data, the `answers` to every move, and `progress`."""
