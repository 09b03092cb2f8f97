import pytest

from quiz.render.plots import roc_plot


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
def test_a_plot_keeps_to_its_size(width, height):
    lines = roc([(0, 0), (1, 1)], width, height)
    assert len(lines) == height
    assert max(map(len, lines)) <= width
    assert "\x1b" not in "".join(lines)
