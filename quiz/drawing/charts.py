"""Small pictures of progress. Each reads by its shapes, without colour."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import groupby

from rich.text import Text

from cards.search import notes_of
from quiz.drawing.layout import bar, pad, wrap
from quiz.numbers import percent

SHADES = "·░▒▓█"
EIGHTHS = " ▁▂▃▄▅▆▇█"


def meter(share: float, width: int = 20) -> Text:
    return Text.assemble(bar(share, width), f" {round(100 * share):>3}%")


def heatmap(counts: Mapping[int, int], today: int, width: int) -> list[Text]:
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
            line.append(
                shade.ljust(cell) * len(list(run)), "faint" if shade == SHADES[0] else "accent"
            )
        lines.append(line)
    return lines


def columns(counts: Sequence[int], today: int, width: int, height: int = 3) -> list[Text]:
    """A column for each day from today."""
    step = max(4, len(str(max(counts, default=0))) + 1)
    counts, tallest = counts[: width // step], max([*counts, 1])
    eighths = [-(-8 * height * count // tallest) for count in counts]
    rows = [
        Text(
            "".join((EIGHTHS[min(max(tall - 8 * row, 0), 8)] * 3).ljust(step) for tall in eighths),
            "accent",
        )
        for row in reversed(range(height))
    ]
    days = (f"{date.fromordinal(today + n):%a}".ljust(step) for n in range(len(counts)))
    return [
        *rows,
        Text("".join(f"{count:>3}".ljust(step) for count in counts)),
        Text("".join(days), "muted"),
    ]


def coverage_lines(coverage: Mapping[str, float], width: int) -> list[Text]:
    lines = []
    for notes, group in groupby(coverage, notes_of):
        shares = [coverage[source] for source in group]
        marks = Text(
            " ".join("■" if share == 1 else "□" if share else "·" for share in shares[:200]),
            "accent",
        )
        lines += wrap(
            Text.assemble(pad(notes, 16), marks, (f"  {shares.count(1)}/{len(shares)}", "muted")),
            width,
        )
    return lines


def retention_text(share: float | None) -> str:
    return "not tested yet" if share is None else percent(share)
