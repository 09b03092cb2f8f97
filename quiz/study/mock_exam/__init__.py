"""Mock exams: setting a paper, sitting it, and marking it."""
