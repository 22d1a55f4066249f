"""Pages and POSTs: of `rooms` themselves, of the `actions` in one, and the `watch` list."""
