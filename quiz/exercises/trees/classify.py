"""Using a tree that is already grown."""

from dataclasses import replace

from quiz.document.numbers import listed
from quiz.exercises.hand_tree import HandTree, grown
from quiz.exercises.questions import METHODS, Question, per_value
from quiz.marking.choices import Choice
from quiz.problem.draw import Draw
from quiz.problem.problem import Problem, numeric
from quiz.problem.sample import Sample, cell_text
from quiz.working.steps import Working

IDEA = "Start at the root and ask only the questions on the path. Other columns do not matter."


def make(draw: Draw) -> Problem:
    """Level 1 has categories, level 2 a threshold too, and level 3 several rows to score."""
    sample, tree = _tree(draw)
    draw.require(tree.question, "its rows cannot be split")
    given = {"target": sample.target, "tree": tree.as_data()}
    working = Working()
    if draw.level == 3:
        rows = draw.sample(sample.rows, min(len(sample.rows), draw.randint(3, 4)))
        wrong = 0
        for number, row in enumerate(rows, 1):
            path, label = tree.follow(row)
            wrong += label != row[sample.target]
            working.say(
                "Follow",
                f"Row {number}: {' → '.join([*path, str(label)])}, which is "
                f"{'right' if label == row[sample.target] else 'wrong'}.",
            )
        draw.prefer(wrong == draw.settled((0, 1, 1, 2, 2, 3)))
        draw.prefer(len({tuple(tree.follow(row)[0]) for row in rows}) >= 3)
        working.count("Count", "wrong", wrong)
        table = replace(sample, rows=rows).grid()._replace(folds=False)
        prompt = f"This tree predicts {sample.target}. How many of the rows does it get wrong?"
        return numeric(
            [prompt, tree.sketch(), table],
            given | {"rows": rows},
            working,
            IDEA,
            "Errors on rows that the tree has not seen are what a test set counts.",
        )
    row = {name: draw.choice(sample.column(name)) for name in sample.columns}
    path, label = tree.follow(row)
    draw.require(label)
    draw.prefer(len(path) > 1 and label == draw.settled(sample.classes))
    for step in path:
        working.say("Follow", f"{step}, so take that branch.")
    working.say("Leaf", f"The leaf says {label}.")
    facts = listed(f"{name} = {cell_text(value)}" for name, value in row.items())
    return Problem(
        [
            f"This tree predicts {sample.target} for {sample.things}. "
            f"What does it predict when {facts}?",
            tree.sketch(),
        ],
        given | {"row": row},
        working,
        Choice(draw.sample(sample.classes, len(sample.classes)), str(label)),
        IDEA,
        f"Only {len(path)} of the tree's tests were needed.",
    )


def _tree(draw: Draw) -> tuple[Sample, HandTree]:
    if own := draw.own:
        names = [*own.features(draw, 4 if own.values else 0), *own.numeric[:2]]
        draw.require(names, "it has no column with few enough values")
        sample = own.sample(draw, names, 16)
        return sample, grown(METHODS["id3"], sample, depth=2)
    classes = 2 if draw.level == 3 else 3
    sample = draw.measured([4] * classes, draw.features(3))
    questions = [per_value(sample, name) for name in sample.features]
    if draw.level > 1:
        # A threshold that some row lies on exactly, to see which side it goes.
        feature = draw.scenario.measure.name
        questions[draw.randrange(2)] = Question(
            feature, sorted(sample.column(feature))[draw.randint(3, 5)]
        )
    root, *others = questions
    children = [_stump(draw, draw.choice(others), sample, root, n) for n in range(len(root.edges))]
    draw.require(1 <= sum(bool(child.question) for child in children) <= 2)
    return sample, HandTree(None, root, children)


def _stump(
    draw: Draw, question: Question, sample: Sample, above: Question, branch: int
) -> HandTree:
    """Leaves follow the scenario's leanings, so that the tree makes sense."""

    def leaning(asked: Question, place: int) -> float:
        share, measure = place / (len(asked.edges) - 1), draw.scenario.measure
        return 1 - share if asked.threshold is not None and measure.start > measure.stop else share

    tilt, last = draw.uniform(-0.2, 0.2), len(sample.classes) - 1
    totals = [
        (0.6 * leaning(above, branch) + 0.4 * leaning(question, n) + tilt)
        for n in range(len(question.edges))
    ]
    labels = [sample.classes[min(max(round(total * last), 0), last)] for total in totals]
    if len(set(labels)) == 1:
        return HandTree(labels[0])
    return HandTree(None, question, [HandTree(label) for label in labels])
