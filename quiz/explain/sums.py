"""One split's sums, written out. Each line uses the printed numbers above it, so they add up."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from engine import splits
from quiz.document.numbers import fixed
from quiz.render.lines import indented
from quiz.render.terminal import equation
from quiz.working.formulas import ENTROPY, Counts, Measure, fraction

PLACES = 4
MAX_BRANCHES = 12
MAX_TERMS = 8


def printed(value: float) -> float:
    return float(fixed(value, PLACES).replace("−", "-"))


def line(written: str, value: float, width: int) -> list[Text]:
    return equation(written, fixed(value, PLACES), width)


def impurity_line(name: str, counts: Counts, measure: Measure, width: int) -> list[Text]:
    classes = sum(n > 0 for n in counts)
    written = (
        ": pure"
        if classes == 1
        else f" = {measure.written(counts)}"
        if classes <= MAX_TERMS
        else ""
    )
    return line(f"{measure.symbol}({name}){written}", float(measure.of(counts)), width)


def weighted(
    sizes: Sequence[float], impurities: Sequence[float], width: int
) -> tuple[list[Text], float]:
    total = sum(sizes)
    pairs = list(zip(sizes, map(printed, impurities), strict=True))
    terms = [f"{fraction(size, total)}·{fixed(value, PLACES)}" for size, value in pairs]
    if len(terms) > MAX_BRANCHES:
        terms = [*terms[:3], "…"]
    left = printed(sum(size / total * value for size, value in pairs))
    return line(f"weighted = {' + '.join(terms)}", left, width), left


def gain_line(
    parent: float, left: float, known: float, whole: float, width: int
) -> tuple[list[Text], float]:
    """With gaps, the gain on the known rows is scaled by their share."""
    written, gain = f"{fixed(parent, PLACES)} − {fixed(left, PLACES)}", printed(parent) - left
    if whole - known > 1e-6:
        written, gain = f"{fraction(known, whole)}·({written})", gain * known / whole
    return line(f"gain = {written}", gain, width), printed(gain)


def split_lines(
    branches: Mapping[str, Counts],
    measure: Measure,
    width: int,
    *,
    gaps: float = 0,
    ratio: bool = False,
) -> list[Text]:
    width -= 2
    branches = {name: counts for name, counts in branches.items() if any(counts)}
    known = [sum(column) for column in zip(*branches.values(), strict=True)]
    sizes = [sum(counts) for counts in branches.values()]
    lines = impurity_line("known rows", known, measure, width) if gaps else []
    for name, counts in list(branches.items())[:MAX_BRANCHES]:
        lines += impurity_line(name, counts, measure, width)
    more, left = weighted(sizes, measure.of(list(branches.values())).tolist(), width)
    last, gain = gain_line(float(measure.of(known)), left, sum(sizes), sum(sizes) + gaps, width)
    lines += more + last
    if ratio:
        sizes += [gaps] if gaps else []
        bits = splits.split_information([[size] for size in sizes])
        written = f" = {ENTROPY.written(sizes)}" if 1 < len(sizes) <= MAX_TERMS else ""
        lines += line(f"split information{written}", bits, width)
        written = f"gain ratio = {fixed(gain, PLACES)} / {fixed(bits, PLACES)}"
        lines += (
            line(written, gain / printed(bits), width)
            if printed(bits)
            else [Text(f"{written}: undefined")]
        )
    return indented(lines, "  ")
