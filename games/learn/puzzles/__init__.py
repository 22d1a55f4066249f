"""Puzzles: those that ship with the site, their miner, and what players make of them."""
