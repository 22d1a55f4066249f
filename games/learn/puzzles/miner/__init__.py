"""Finding puzzles in self-play. Only the `mine` command imports this."""
