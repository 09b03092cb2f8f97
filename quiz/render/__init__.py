"""Turns blocks into terminal lines, Markdown or HTML."""
