"""Cards in Markdown files."""
