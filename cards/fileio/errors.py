"""The one error that this package raises on purpose."""


class CardsError(Exception):
    """Something a person can put right. The message names the cause and the place."""

    def at(self, line: int) -> "LineError":
        """Placed at that line, unless it knows its own."""
        return self if isinstance(self, LineError) else LineError(line, str(self))


class LineError(CardsError):
    """A fault at a line of a file. Whoever opened the file adds its name."""

    def __init__(self, line: int, reason: str, file: str = "") -> None:
        super().__init__(f"line {line}: {reason}")
        self.line = line
        self.reason = reason
        self.file = file
