"""Finding an opponent: quick match and challenges."""
