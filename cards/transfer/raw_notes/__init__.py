"""Cards found in course notes that were not written as cards."""
