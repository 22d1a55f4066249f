"""Bot accounts: members' own programs, which play through `/api/`."""
