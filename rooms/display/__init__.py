"""What pages show of rooms: a snapshot, its partials, and the header's count."""
