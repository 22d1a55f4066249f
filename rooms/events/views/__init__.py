"""An event's `pages`, the POSTs of those `entering` it, and those of its organiser."""
