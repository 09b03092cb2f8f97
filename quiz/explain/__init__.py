"""The working behind a tree or a score, for any table."""
