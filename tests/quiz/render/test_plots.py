import pytest

from quiz.document.blocks import LinePlot
from quiz.render.plots import line_plot, roc_plot


def plot(series, width=60, height=12):
    return [line.plain for line in line_plot(LinePlot(series, "depth", "error"), width, height)]


def roc(*arguments):
    return [line.plain for line in roc_plot(*arguments)]


def on_curve(character):
    return "⠁" <= character <= "⣿"


def test_a_perfect_curve_runs_up_the_left_and_along_the_top():
    heading, top, *rest, _, ticks, label = roc([(0, 0), (0, 1), (1, 1)])
    assert all(row[6:44].strip("░·") == "" and len(row) == 44 for row in rest)
    assert "true positive rate" in heading
    assert "false positive rate" in label
    assert ticks.split() == ["0", "0.25", "0.5", "0.75", "1"]
    assert top.startswith("   1┤")
    assert all(map(on_curve, top[5:44]))
    assert [[i for i, c in enumerate(row) if on_curve(c)] for row in rest] == [[5]] * 8


def test_a_tie_is_a_slope():
    rows = roc([(0, 0), (1, 1)])[1:-3]
    starts = [next(i for i, c in enumerate(row) if on_curve(c)) for row in rows]
    assert starts == sorted(set(starts), reverse=True)


@pytest.mark.parametrize(("width", "height"), [(44, 13), (76, 14), (30, 10)])
@pytest.mark.parametrize("points", [[], [(1, 0)], [(1, 0.3), (2, 0.3)], [(0, 900), (4000, -2)]])
def test_a_plot_keeps_to_its_size(points, width, height):
    series = {"training": points, "validation": points}
    for lines in (plot(series, width, height), roc([(0, 0), (1, 1)], width, height)):
        assert len(lines) == height
        assert max(map(len, lines)) <= width
        assert "\x1b" not in "".join(lines)


def test_series_are_told_apart_without_colour():
    series = {"[train]": [(1, 0.4), (2, 0.2), (3, 0)], "test": [(1, 0.4), (2, 0.3), (3, 0.4)]}
    heading, *body = plot(series)
    assert heading == "↑ error   ● [train]   ○ test   ◆ overlap"
    assert [sum(row.count(marker) for row in body) for marker in "●○◆"] == [2, 2, 1]
    assert body[-2].split() == ["1", "2", "3"]
