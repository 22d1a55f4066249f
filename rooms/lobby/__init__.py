"""Finding an opponent: who is here and whose seat is open, quick match, and challenges."""
