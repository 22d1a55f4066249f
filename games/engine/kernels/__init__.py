"""The compiled search, and the arrays that it works on."""
