"""Every write to an event: its entries, rounds, games and honours, and the organiser's desk."""
