"""The daily session, practice, growing a tree by hand, and the quiz."""
