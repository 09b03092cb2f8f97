"""The SQLite file: the review log, and everything that is derived from it."""
