"""Endgame tables: building them, and keeping them on disk."""
