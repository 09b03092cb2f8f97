"""Each class has one shape and one colour. The shape alone tells them apart without colour."""

from collections.abc import Sequence

from rich.text import Text

from quiz.document.blocks import Legend
from quiz.document.numbers import trimmed

SHAPES = "●▲■◆▼★"
MOST_SHAPES = 16  # in a mix; more rows are given as numbers


def class_mark(label: str, legend: Legend) -> Text:
    """The shape and a space, or nothing if this is no class."""
    if label not in legend.classes or len(legend.classes) > len(SHAPES):
        return Text()
    place = legend.classes.index(label)
    return Text(f"{SHAPES[place]} ", f"class{place}")


def with_mark(label: str, legend: Legend) -> Text:
    mark = class_mark(label, legend)
    return Text(mark.plain + label, mark.style)


def mix(counts: Sequence[float]) -> str:
    """A shape for each row, as in ●●●▲▲, or for each class with its count."""
    if len(counts) > len(SHAPES):
        return ""
    pairs = [(shape, count) for shape, count in zip(SHAPES, counts, strict=False) if count > 0.005]
    if sum(counts) <= MOST_SHAPES and not any(count % 1 for count in counts):
        return "".join(shape * int(count) for shape, count in pairs)
    return " ".join(f"{shape}\u00a0{trimmed(count, 2)}" for shape, count in pairs)


def coloured(text: Text, legend: Legend) -> Text:
    """Each shape in its colour, with the count or the class name that follows it."""
    for place, (shape, label) in enumerate(zip(SHAPES, legend.classes, strict=False)):
        text.highlight_regex(rf"{shape}+(\u00a0[\d.]+)?", f"class{place}")
        text.highlight_words([f"{shape} {label}"], f"class{place}")
    return text
