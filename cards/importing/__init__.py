"""Bringing cards in. Each format has a reader that gives a `Reading`; `merge` does the rest."""
