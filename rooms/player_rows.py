"""A player's rows in this app, when they are merged, deleted or asked for."""
