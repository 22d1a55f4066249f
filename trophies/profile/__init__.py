"""The page at /p/ID/, and the pictures that go with it."""
