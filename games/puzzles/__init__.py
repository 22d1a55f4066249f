"""Puzzles: those that ship with the site, and the miner that finds them."""
