"""The ROC curve as text, which reads without colour. plotext is loaded only to draw it."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import product
from textwrap import wrap

from rich.text import Text

from quiz.document.blocks import Point
from quiz.document.numbers import trimmed

SHADE = "░"
QUARTERS = (0, 0.25, 0.5, 0.75, 1)
MARGIN_ROWS = 3  # the x axis, its ticks and its label


def roc_plot(points: Sequence[Point], width: int = 44, height: int = 13) -> list[Text]:
    """The (FPR, TPR) points joined by straight lines, with the area under them shaded."""
    import plotext  # type: ignore[import-untyped]

    # plotext would put its key over the data, and the y label under the x axis.
    heading = wrap(f"↑ true positive rate   {SHADE} AUC   · chance", width)
    curve, rows = thinned(points), height - len(heading) - MARGIN_ROWS - 1
    chance = [(row / rows, row / rows) for row in range(rows + 1)]
    grid = product((n / (2 * width) for n in range(2 * width + 1)), (y for _, y in chance))
    area = [(x, y) for x, y in grid if y <= _height_at(x, curve)]
    plotext.clear_figure()
    plotext.limit_size(False, False)
    plotext.plot_size(width, height - len(heading) - 1)
    plotext.xaxes(True, False)
    plotext.yaxes(True, False)
    plotext.xlim(0, 1)
    plotext.ylim(0, 1)
    for set_ticks, has_room in ((plotext.xticks, width >= 36), (plotext.yticks, rows % 4 == 0)):
        ticks = QUARTERS if has_room else QUARTERS[::2]
        set_ticks(list(ticks), list(map(trimmed, ticks)))
    plotext.scatter(*zip(*area, strict=True), marker=SHADE)
    plotext.scatter(*zip(*chance, strict=True), marker="·")
    plotext.plot(*zip(*curve, strict=True), marker="braille")
    body = plotext.uncolorize(plotext.build()).splitlines()
    footing = "false positive rate →".rjust(width)
    texts = [Text(line.rstrip()) for line in (*heading, *body, footing)]
    for text in texts:
        text.highlight_regex(f"·?{SHADE}[{SHADE}·]*", "area")
        text.highlight_regex("[·⠁-⣿]+", "accent")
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
