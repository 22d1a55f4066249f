"""The engine behind version 2 of the Hub protocol, for other boards and tournaments."""
