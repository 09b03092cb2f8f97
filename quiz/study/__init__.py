"""What to show next and how it is graded, in plain Python."""
