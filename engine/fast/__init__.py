"""The textbook's algorithm, run on a whole level of nodes at a time."""
