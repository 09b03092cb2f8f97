"""The working for a regression tree, whose impurity is the variance of a number."""

import math
from collections.abc import Mapping, Sequence
from operator import sub

import numpy as np

from engine import impurity, splits
from engine.arrays import Array
from quiz.document.numbers import readable
from quiz.marking.mistakes import Mistake
from quiz.working.splits import weighted_sum
from quiz.working.steps import Step, Working, added

Targets = Sequence[float] | Array


def variance_steps(working: Working, label: str, name: str, values: Targets) -> Step:
    if len(values) == 1 and not working.marked:  # A full-grown tree has very many of these.
        return working.add(label, f"Var({name})", 0, 0, remark="one row")
    size, shown = len(values), working.has_room(len(values))
    written = [f"({readable(v)})" if v < 0 else readable(v) for v in values] if shown else []
    total = f"({added(written)}) / {size}"
    mean = working.add(label, f"mean({name})", total * shown, np.mean(values))
    variance = impurity.variance(values)
    return working.add(
        label,
        f"Var({name})",
        f"({added([f'({value}−{mean})²' for value in written])}) / {size}" * shown,
        variance,
        redo=lambda centre, *_: sum((value - centre) ** 2 for value in values) / size,
        formula="Var = Σ (y − mean)² / n",
        mistakes=[
            Mistake("divided-by-n-less-1", variance * size / max(size - 1, 1)),
            Mistake("deviation-for-variance", math.sqrt(variance)),
        ],
    )


def fall_steps(
    working: Working,
    parent: Step,
    feature: str,
    branches: Mapping[str, Targets],
    places: int | None = None,
) -> Step:
    """Each branch's variance, their weighted sum, and how far that is below the parent's."""
    parts = [variance_steps(working, "Branches", *branch) for branch in branches.items()]
    sizes = [len(values) for values in branches.values()]
    fall = splits.variance_reduction(list(branches.values()))  # type: ignore[arg-type]
    unweighted = sum(part.value for part in parts) / len(parts)
    deviation = np.average([math.sqrt(part.value) for part in parts], weights=sizes)
    written, redo = weighted_sum(sizes, parts, sum(sizes))
    left = working.add(
        "Weighted",
        f"Var(S|{feature})",
        written,
        parent.value - fall,
        redo=redo,
        places=places,
        mistakes=[Mistake("unweighted-mean", unweighted)],
    )
    slips = [
        Mistake("remainder-given", left.value),
        Mistake("unweighted-mean", parent.value - unweighted),
        Mistake("sum-of-squares-given", fall * sum(sizes)),
        Mistake("deviation-for-variance", math.sqrt(parent.value) - float(deviation)),
    ]
    return working.add(
        "Reduction", "fall", f"{parent} − {left}", fall, redo=sub, places=places, mistakes=slips
    )
