"""Finished games, replayed and reviewed."""
