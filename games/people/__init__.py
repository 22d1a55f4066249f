"""What a player has besides a name: an account, ratings and alerts."""
