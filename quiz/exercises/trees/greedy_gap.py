"""What greed costs: ID3's tree beside the best one."""

from collections.abc import Callable
from math import inf

from engine.textbook.examples import Examples
from engine.textbook.learn import ID3, learn
from engine.textbook.smallest import smallest
from engine.textbook.tree import Node
from quiz.document.blocks import Legend
from quiz.document.numbers import fixed, listed
from quiz.problem.examples import given_rows, rows_grid
from quiz.problem.kit import Draw, Mistake, Problem, Working, numeric
from quiz.problem.trees import sketch

PANELS = (
    ("Lamp", "dark", "lit"),
    ("Alarm", "silent", "ringing"),
    ("Door", "shut", "open"),
    ("Pump", "idle", "running"),
)
WIRINGS: tuple[Callable[[bool, bool], bool], ...] = (
    lambda a, b: a != b,
    lambda a, b: a == b,
    lambda a, b: a != b,
    lambda a, b: a and b,
    lambda a, b: a or b,
)
TIES = (
    " ID3 splits on the highest gain, even if it is 0, among switches that divide the rows, and "
    "ties go to the leftmost."
)
STATES = ("off", "on")


def make(draw: Draw) -> Problem:
    """Level 1 shows ID3's tree, level 2 leaves it to be grown, and level 3 limits the depth."""
    draw.without_table("a table built to mislead a greedy learner")
    sample, depth = _panel(draw), 2 if draw.level == 3 else inf
    greedy = learn(sample, ID3, depth=depth)
    draw.require(greedy.question)
    best = smallest(sample, depth)

    def size(tree: Node) -> int:
        return sum(leaf.errors for leaf in tree.leaves) if draw.level == 3 else len(tree.leaves)

    gap, unit = size(greedy) - size(best), "errors" if draw.level == 3 else "leaves"
    draw.require(bool(gap) != (draw.settled(range(5)) == 0))
    working = Working()
    gains = listed(
        f"{question.feature} {fixed(gain)}" for question, gain in ID3.scores(sample).items()
    )
    working.say("Greedy", f"The gains at the root are {gains}.", sketch(greedy, counted=True))
    found = working.count("Greedy", f"ID3's {unit}", size(greedy))
    working.say("Best", "Trying each switch at the root, and looking ahead, finds this:")
    working.say("Best", sketch(best, counted=True))
    least = working.count("Best", f"fewest {unit}", size(best))
    slips = [Mistake("greedy-assumed-best", 0)]
    working.count("Gap", "gap", gap, sum=f"{found} − {least}", mistakes=slips)
    question = {
        1: (
            f"ID3 starts with {greedy.feature} and ends with {len(greedy.leaves)} leaves. "
            "How many fewer has the smallest tree that gets every row right?"
        ),
        2: "How many more leaves has ID3's tree than the smallest tree that gets every row right?",
        3: (
            "With at most two tests on a path, and the majority at each leaf, how many more "
            "rows does ID3's tree get wrong than "
            "the best such tree?"
        ),
    }[draw.level]
    ties = TIES if draw.level > 1 else ""
    meaning = "ID3 takes the best single step, and so misses switches that matter only together."
    problem = numeric(
        [
            f"Three switches were tried, to see what sets the {sample.target.lower()}. "
            f"{question}{ties}",
            rows_grid(sample),
        ],
        given_rows(sample) | {"depth": depth if draw.level == 3 else None},
        working,
        "Look for two switches that settle the result together, even if neither helps alone.",
        meaning if gap else "Greed costs nothing here, though it does not promise that.",
    )
    problem.legend = Legend(sample.classes, sample.features)
    return problem


def _panel(draw: Draw) -> Examples:
    """Two switches decide the result. The third only tends to agree with it."""
    (target, *classes), wiring = draw.settled(PANELS), draw.choice(WIRINGS)
    names = draw.sample("ABC", 3)
    settings = [(a, b) for a in (False, True) for b in (False, True)]
    rows = []
    for a, b in settings + draw.choices(settings, k=draw.randint(3, 6)):
        states = dict(zip(names, (a, b, wiring(a, b) != (draw.random() < 0.25)), strict=True))
        rows.append(
            {name: STATES[states[name]] for name in "ABC"} | {target: classes[wiring(a, b)]}
        )
    return Examples(target, classes, dict.fromkeys("ABC", STATES), draw.sample(rows, len(rows)))
