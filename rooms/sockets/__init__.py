"""What consumers stand on: their base, channel layer and threads, and who is in each room."""
