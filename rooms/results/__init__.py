"""What a finished game offers its players: its deciding moment, their progress, and a next step."""
