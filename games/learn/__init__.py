"""Lessons, puzzles and analysis. They use the one board, but store no game."""
