"""Flashcards: decks, scheduling and the store of progress. Nothing here knows about trees."""
