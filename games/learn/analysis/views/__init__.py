"""The board, the position editor, PDN in and out, and studies."""
