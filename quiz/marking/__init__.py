"""Reading what a learner types, and judging it."""
