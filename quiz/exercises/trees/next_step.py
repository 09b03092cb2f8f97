"""One decision of ID3: split, or make a leaf."""

from quiz.exercises.hand_tree import HandTree, Place, explained, grown
from quiz.exercises.option_names import next_steps
from quiz.exercises.questions import METHODS, per_value
from quiz.exercises.splits._compare_features import score_steps
from quiz.exercises.winners import clear_winners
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


def make(draw: Draw) -> Problem:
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
