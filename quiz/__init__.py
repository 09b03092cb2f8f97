"""The tutor: exercises, marking, the day's session, and the two ways to use them."""
