"""Trees as text: from the top down when they fit, and otherwise as an outline."""

from collections.abc import Iterator
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from quiz.document.blocks import Legend, Sketch
from quiz.render.classes import class_mark, coloured, mix

GAP = 2
MAX_INDENT = 16  # levels; a deeper outline states its depth instead
MAX_DRAWN = 40  # nodes, from the top down


def tree_lines(sketch: Sketch, width: int, legend: Legend) -> list[Text]:
    """With a legend, a node that knows its counts shows its mix of classes."""
    is_small = sum(1 for _ in sketch.walk()) <= MAX_DRAWN
    pictures = (_picture(sketch, each) for each in (legend, Legend()) if is_small)
    fitting = (picture.lines for picture in pictures if picture.width <= width)
    texts = [Text(line.rstrip()) for line in next(fitting, outline(sketch, legend))]
    for text in texts:
        text.highlight_regex("[─│┌┐└├┬┴┼]+", "muted")
    return [coloured(text, legend) for text in texts]


def node_titles(sketch: Sketch, legend: Legend) -> list[str]:
    """What a node says, a line at a time."""
    mark = "" if sketch.branches else class_mark(sketch.label, legend).plain
    shapes = mix(sketch.counts) if legend.classes else ""
    title = f"{mark}{sketch.label}" if mark else sketch.text
    return [line for line in (title, shapes or sketch.note) if line]


def outline(sketch: Sketch, legend: Legend) -> Iterator[str]:
    """A line for each node."""
    stack = [(sketch, "", "", 0)]
    while stack:
        node, lead, indent, depth = stack.pop()
        yield lead + "  ".join(node_titles(node, legend))
        if depth >= MAX_INDENT:
            indent = f"(depth {depth + 1}) ".rjust(3 * MAX_INDENT)
        for place, (edge, child) in enumerate(reversed(node.branches)):
            fork, below = ("├─ ", "│  ") if place else ("└─ ", "   ")
            stack.append((child, f"{indent}{fork}{edge}: ", indent + below, depth + 1))


class Picture(NamedTuple):
    lines: list[str]  # all equally wide
    stem: int  # the column that the parent's branch comes down

    @property
    def width(self) -> int:
        return cell_len(self.lines[0])

    def under(self, text: str) -> "Picture":
        """With a line of text on top, centred over the stem."""
        start = self.stem - cell_len(text) // 2
        left, right = max(0, -start), max(0, start + cell_len(text) - self.width)
        top = " " * (start + left) + text + " " * (self.width + right - start - cell_len(text))
        return Picture(
            [top, *(" " * left + line + " " * right for line in self.lines)], self.stem + left
        )


def _picture(sketch: Sketch, legend: Legend) -> Picture:
    titles = node_titles(sketch, legend) or [" "]
    picture = (
        _side_by_side([_picture(child, legend).under(edge) for edge, child in sketch.branches])
        if sketch.branches
        else Picture([" "], 0)
    )
    for title in reversed(titles):
        picture = picture.under(title)
    return picture if sketch.branches else picture._replace(lines=picture.lines[:-1])


def _side_by_side(parts: list[Picture]) -> Picture:
    height = max(len(part.lines) for part in parts)
    columns = [part.lines + [" " * part.width] * (height - len(part.lines)) for part in parts]
    stems, start = [], 0
    for part in parts:
        stems.append(start + part.stem)
        start += part.width + GAP
    stem = stems[len(stems) // 2] if len(stems) % 2 else (stems[0] + stems[-1]) // 2
    fork = [" "] * (start - GAP)
    fork[stems[0] : stems[-1]] = "─" * (stems[-1] - stems[0])
    for column in stems:
        fork[column] = "┬"
    fork[stems[0]], fork[stems[-1]] = "┌", "┐"
    fork[stem] = "│" if len(stems) == 1 else "┼" if stem in stems else "┴"
    return Picture(
        ["".join(fork), *((" " * GAP).join(row) for row in zip(*columns, strict=True))], stem
    )
