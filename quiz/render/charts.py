"""Small pictures of progress. Each reads by its shapes, without colour."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from itertools import groupby

from rich.text import Text

SHADES = "·░▒▓█"
EIGHTHS = " ▁▂▃▄▅▆▇█"


def calendar(counts: Mapping[int, int], today: int, width: int) -> list[Text]:
    """A column for each week, with Monday at the top."""
    first = min(counts, default=today)
    cell = 2 if today - first < 7 * ((width - 4) // 2 - 1) else 1
    weeks = min(53, (width - 4) // cell)
    start = today - date.fromordinal(today).weekday() - 7 * (weeks - 1)
    ordered, months = sorted(counts.values()) or [1], ""
    # Shaded by quartile, so that one marathon does not pale every other day.
    steps = [1, *(ordered[len(ordered) * quarter // 4] for quarter in (1, 2, 3))]
    for week in range(weeks - 2):
        if (monday := date.fromordinal(start + 7 * week)).day <= 7:
            months = months.ljust(week * cell) + f"{monday:%b}"
    lines = [Text(f"    {months}", "muted")]
    for weekday, name in enumerate(("Mon", "", "Wed", "", "Fri", "", "Sun")):
        shades = (
            SHADES[bisect_right(steps, counts.get(day, 0))]
            for day in range(start + weekday, today + 1, 7)
        )
        line = Text.assemble((f"{name:<4}", "muted"))
        for shade, run in groupby(shades):
            role = "faint" if shade == SHADES[0] else "accent"
            line.append(shade.ljust(cell) * len(list(run)), role)
        lines.append(line)
    return lines


def day_chart(counts: Sequence[int], today: int, width: int, height: int = 3) -> list[Text]:
    """A column for each day from today."""
    step = max(4, len(str(max(counts, default=0))) + 1)
    counts, tallest = counts[: width // step], max([*counts, 1])
    eighths = [-(-8 * height * count // tallest) for count in counts]

    def line(cells: Iterable[str], role: str = "") -> Text:
        return Text("".join(cell.ljust(step) for cell in cells), role)

    rows = [
        line((EIGHTHS[min(max(tall - 8 * row, 0), 8)] * 3 for tall in eighths), "accent")
        for row in reversed(range(height))
    ]
    days = (f"{date.fromordinal(today + n):%a}" for n in range(len(counts)))
    return [*rows, line(f"{count:>3}" for count in counts), line(days, "muted")]
