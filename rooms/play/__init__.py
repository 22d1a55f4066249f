"""What is done to a room: coming in, sitting down, claims, rematches and closing."""
