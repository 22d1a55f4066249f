"""An event's `pages`, and the POSTs of its `entrants` and its `organiser`."""
