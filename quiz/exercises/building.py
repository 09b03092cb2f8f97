"""Problems on growing a tree: one decision, or all of them."""

from dataclasses import replace

from quiz.document.blocks import Grid
from quiz.document.numbers import fixed, listed
from quiz.errors import Refusal
from quiz.exercises.hand_tree import HandTree, Place, grown
from quiz.exercises.option_names import next_steps
from quiz.exercises.questions import METHODS, Method, per_value
from quiz.exercises.rivals import clear_winners, score_steps
from quiz.exercises.tree_answer import TreeAnswer
from quiz.marking.choices import Choice
from quiz.marking.mistakes import Mistake
from quiz.problem.draw import Draw
from quiz.problem.problem import Problem
from quiz.problem.sample import Sample
from quiz.working.formulas import ENTROPY
from quiz.working.steps import Working

ID3 = METHODS["id3"]
CASES = (
    ("pure", "split"),
    ("pure", "split", "split", "exhausted"),
    ("split", "exhausted", "empty"),
)


def next_step(draw: Draw) -> Problem:
    """The higher the level, the more features there are and the deeper the node may lie."""
    case = draw.settled(CASES[draw.level - 1])
    features = draw.features(2 if draw.level == 1 or case == "exhausted" else 3)
    sample = draw.table(draw.sizes(draw.randint(10, 13), 2, 4), features)
    places = [place for place in _paths(draw, sample) if draw.own or _case_of(place) == case]
    draw.require(places)
    place = draw.choice(places)
    here, best, working = place.sample, ID3.best(place.sample), Working()
    working.say(
        "Rows",
        f"The rows with {place.name}: {here.tally()}."
        if here.rows
        else f"No row has {place.name}.",
    )
    mistakes = [
        Mistake("feature-reused", f"split on {name}")
        for name in sample.features
        if any(step.startswith(f"{name} = ") for step in place.path)
    ]
    if best:
        if len(scores := ID3.scores(here)) > 1:
            clear_winners(draw, scores)
            score_steps(working, here, [question.feature for question in scores], ENTROPY)
        right = [f"split on {question.feature}" for question in best]
        mistakes += [Mistake("stopped-too-soon", f"leaf: {label}") for label in here.classes]
    else:
        right = [f"leaf: {label}" for label in place.labels]
        draw.prefer(len(right) == 1)
    working.say("Decide", explained(ID3, place))
    options = [
        *(f"split on {name}" for name in sample.features),
        *(f"leaf: {label}" for label in sample.classes),
    ]
    opening = (
        f"ID3 is learning {sample.target} from these {sample.things}. "
        f"Suppose that it has reached the branch where {place.name}."
    )
    return Problem(
        [
            f"{opening} What does it do there? It splits only on a feature that divides the rows.",
            sample.grid(),
        ],
        sample.given_rows()
        | {"where": dict(step.split(" = ", 1) for step in place.path), "classes": sample.classes},
        working,
        Choice(
            draw.sample(options, len(options)),
            right[0],
            right,
            next_steps(sample.features, sample.classes),
        ),
        "List the rows that reach the branch. Then go through ID3's three reasons to stop.",
        "ID3 stops at a pure node, at an empty branch, and when no feature is left.",
        mistakes,
    )


def _paths(draw: Draw, sample: Sample) -> list[Place]:
    """Nodes under a first split by gain, and under a second where the rows are still mixed."""
    tree = grown(ID3, sample, depth=1)
    draw.require(tree.question, "its rows cannot be split")
    for place in list(tree.places(sample))[1:]:
        if best := ID3.best(place.sample):
            question = per_value(sample, best[0].feature)
            place.node.question, place.node.children = (
                question,
                [HandTree() for _ in question.edges],
            )
    return list(tree.places(sample))[1:]


def _case_of(place: Place) -> str:
    if not place.sample.is_mixed:
        return "pure" if place.sample.rows else "empty"
    if len(place.path) == len(place.sample.features):
        return "exhausted"
    return "split" if ID3.questions(place.sample) else "stuck"


def explained(method: Method, place: Place) -> str:
    """What the algorithm does at a node, and why."""
    sample, labels = place.sample, listed(place.labels, "or")
    if not sample.rows:
        return f"No rows come here, so it is a leaf with its parent's majority: {labels}."
    if not sample.is_mixed:
        return f"The rows all agree, so it is a leaf: {labels}."
    if not (best := method.best(sample)):
        return (
            f"No feature is left to divide the rows, so it is a leaf with the majority: {labels}."
        )
    score = fixed(method.score(sample, best[0]))
    if len(best) > 1:
        return f"A tie: {listed((question.title for question in best), 'or')} may be taken."
    return f"Split on {best[0].title}, whose {method.score_name} of {score} is the highest."


def build_tree(draw: Draw) -> Problem:
    """Level 1 is ID3, level 2 CART, and level 3 C4.5 with a numeric column."""
    algorithm = list(METHODS)[draw.level - 1]
    method = METHODS[algorithm]
    sample = _table_to_grow(draw, algorithm)
    tree = grown(method, sample)
    draw.require(tree.question, "its rows cannot be split")
    draw.prefer(4 <= tree.leaves <= 6)
    working = Working()
    for place in tree.places(sample):
        if place.node.question:
            scores = method.scores(place.sample)
            if len(scores) > 1:
                clear_winners(draw, scores)
            stage = f"At {place.name}"
            working.say(stage, f"The rows here: {place.sample.tally()}.")
            working.say(
                stage,
                Grid(
                    ["Split", method.score_name],
                    [[q.title, fixed(score)] for q, score in scores.items()],
                ),
            )
            working.say(stage, explained(method, place))
    working.say("The tree", tree.sketch())
    rule = (
        "Split until a node is pure or nothing divides it, and do not prune. "
        "Any tied choice is right."
    )
    if not method.binary:
        rule += " An empty branch takes its parent's majority."
    return Problem(
        [
            f"Grow the tree for {sample.target} with {method.name} ({method.rule}). {rule}",
            sample.grid(),
        ],
        sample.given_rows() | {"algorithm": algorithm},
        working,
        TreeAnswer(sample, tree, method),
        "At each node, look only at the rows that reach it, and take the highest "
        f"{method.score_name}.",
        "Each choice was the best at its own node; the algorithm never looks ahead or goes back.",
    )


def _table_to_grow(draw: Draw, algorithm: str) -> Sample:
    size = draw.randint(7, 9) if draw.level != 2 else draw.randint(8, 10)
    counts = draw.sizes(size, 2, 3)
    if own := draw.own:
        features = list(own.features(draw, 4 if own.values else 0))
        if algorithm != "id3" or not features:
            features += draw.sample(own.numeric, min(2, len(own.numeric)))
        if not features:
            raise Refusal("it has no column with few enough values")
        return own.sample(draw, features, size)
    if algorithm == "c45":
        sample = draw.measured(counts, draw.features(2))
    else:
        sample = draw.table(counts, draw.features(3))
    # Rows that differ only in class would end in tied leaves, which teach nothing here.
    alike = {tuple(row[name] for name in sample.columns): row[sample.target] for row in sample.rows}
    rows = [
        row | {sample.target: alike[tuple(row[name] for name in sample.columns)]}
        for row in sample.rows
    ]
    return replace(sample, rows=rows)
