"""HTML, Markdown and LaTeX as readable Unicode. The parsers load only when a card needs them."""

MARKUPS = ("html", "markdown")
OPEN, CLOSE = "\ue000", "\ue001"  # round the asked part of a cloze; they pass through unchanged


def readable(text: str, markup: str) -> str:
    raise NotImplementedError


def markup_of(*texts: str) -> str:
    """The markup that these sides of a card appear to be in, or "" for plain text."""
    raise NotImplementedError
