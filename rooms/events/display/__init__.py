"""An event as it is shown: its tables, its live partials and its files."""
