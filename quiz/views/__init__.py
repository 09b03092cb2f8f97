"""The blocks that show a card, a problem, a plan or progress."""
