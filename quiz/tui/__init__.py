"""The terminal interface: one Textual screen that shows a stack of plain pages."""
