"""Plots as plain text, which read without colour. plotext is loaded only to draw one."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import cycle, product
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from quiz.document.blocks import LinePlot, Point
from quiz.document.numbers import trimmed

Ticks = Sequence[float]  # An axis runs from its first tick to its last.

MARKERS = "●○×+▲□"
SHADE = "░"
SHARED = "◆"
QUARTERS = (0, 0.25, 0.5, 0.75, 1)
MARGIN_ROWS = 3  # the x axis, its ticks and its label


class Layer(NamedTuple):
    points: Sequence[Point]
    marker: str
    joined: bool = False


def line_plot(plot: LinePlot, width: int, height: int = 16) -> list[Text]:
    """Each series has its own marker at its points, and dots between them."""
    series, x_label, y_label = plot
    everything = [point for points in series.values() for point in points]
    x = _ticks([x for x, _ in everything], max(2, width // 7))
    y = _ticks([y for _, y in everything], max(2, (height - MARGIN_ROWS) // 2))
    markers = dict(zip(series, cycle(MARKERS)))
    layers = [Layer(points, "·", joined=True) for points in series.values()]
    layers += [Layer(points, markers[name]) for name, points in series.items()]
    legend = [f"{marker} {name}" for name, marker in markers.items()]

    # One marker would hide another in the same cell, and its series would seem to have a gap.
    heading = _heading(y_label, [*legend, f"{SHARED} overlap"], width)
    rows = height - MARGIN_ROWS - len(heading)
    columns = width - 1 - max(len(label) for label in _labels(y))
    cells = [
        {(_snapped(a, x, columns), _snapped(b, y, rows)) for a, b in points}
        for points in series.values()
    ]
    shared = [cell for cell, n in Counter(c for own in cells for c in own).items() if n > 1]
    if not shared:
        heading = _heading(y_label, legend, width)
    return _draw(heading, [*layers, Layer(shared, SHARED)], x, y, x_label, width, height)


def roc_plot(points: Sequence[Point], width: int = 44, height: int = 13) -> list[Text]:
    """The (FPR, TPR) points joined by straight lines, with the area under them shaded."""
    curve = thinned(points)
    heading = _heading("true positive rate", [f"{SHADE} AUC", "· chance"], width)
    rows = height - len(heading) - MARGIN_ROWS - 1
    chance = [(row / rows, row / rows) for row in range(rows + 1)]
    grid = product((n / (2 * width) for n in range(2 * width + 1)), (y for _, y in chance))
    area = [(x, y) for x, y in grid if y <= _height_at(x, curve)]
    layers = [Layer(area, SHADE), Layer(chance, "·"), Layer(curve, "braille", joined=True)]
    x_ticks = QUARTERS if width >= 36 else QUARTERS[::2]
    y_ticks = QUARTERS if rows % 4 == 0 else QUARTERS[::2]
    texts = _draw(heading, layers, x_ticks, y_ticks, "false positive rate", width, height)
    for text in texts:
        text.highlight_regex(f"{SHADE}+", "faint")
        text.highlight_regex("[⠁-⣿]+", "accent")
    return texts


def thinned(points: Sequence[Point]) -> list[Point]:
    """Far finer than a screen or a page, yet it spares them a million points."""
    return list(dict.fromkeys((round(x * 1000) / 1000, round(y * 1000) / 1000) for x, y in points))


def _height_at(x: float, curve: Sequence[Point]) -> float:
    at = bisect_right(curve, (x, math.inf))
    if at in (0, len(curve)):
        return curve[-1][1] if at else 0
    (x0, y0), (x1, y1) = curve[at - 1 : at + 1]
    return y0 + (y1 - y0) * (x - x0) / (x1 - x0)


def _ticks(values: Sequence[float], steps: int) -> Ticks:
    """Ticks at round numbers, in about that many steps at most. Whole values get whole ticks."""
    low, high = min(values, default=0), max(values, default=1)
    if low == high:
        high = low + 1
    least = (high - low) / steps
    if all(value == int(value) for value in values) and high - low > 1:
        least = max(least, 1)
    power = 10.0 ** math.floor(math.log10(least))
    step = next(n * power for n in (1, 2, 5, 10) if n * power >= least * (1 - 1e-9))
    first, last = round(low / step, 9), round(high / step, 9)
    return [n * step for n in range(math.floor(first), math.ceil(last) + 1)]


def _snapped(value: float, ticks: Ticks, cells: int) -> float:
    """The value at the middle of the cell that this one is drawn in."""
    low, high = ticks[0], ticks[-1]
    size = (high - low) / (cells - 1)
    return low + math.floor(round((value - low) / size + 0.5, 8)) * size


def _labels(ticks: Ticks) -> list[str]:
    return [trimmed(tick, 9) for tick in ticks]


def _heading(y_label: str, legend: Sequence[str], width: int) -> list[str]:
    """plotext would put its legend over the data, and the y label under the x axis."""
    lines = [f"↑ {y_label}"]
    for entry in legend:
        if cell_len(f"{lines[-1]}   {entry}") <= width:
            lines[-1] += f"   {entry}"
        else:
            lines.append(entry)
    return lines


def _draw(
    heading: list[str], layers: list[Layer], x: Ticks, y: Ticks, label: str, width: int, height: int
) -> list[Text]:
    import plotext  # type: ignore[import-untyped]

    plotext.clear_figure()
    plotext.limit_size(False, False)
    plotext.plot_size(width, height - len(heading) - 1)
    plotext.xaxes(True, False)
    plotext.yaxes(True, False)
    plotext.xlim(x[0], x[-1])
    plotext.ylim(y[0], y[-1])
    plotext.xticks(list(x), _labels(x))
    plotext.yticks(list(y), _labels(y))
    for points, marker, joined in layers:
        if points:
            (plotext.plot if joined else plotext.scatter)(*zip(*points, strict=True), marker=marker)
    body = plotext.uncolorize(plotext.build()).splitlines()
    footing = " " * (width - cell_len(label) - 2) + f"{label} →"
    return [Text(line.rstrip()) for line in (*heading, *body, footing)]
