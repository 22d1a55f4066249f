"""Sockets, and how changes reach them."""
