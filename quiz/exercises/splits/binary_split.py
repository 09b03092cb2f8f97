"""How CART divides a column's values into two groups."""

from dataclasses import replace

from engine import splits
from engine.textbook.examples import Examples
from engine.textbook.questions import Question, groupings
from quiz.document.blocks import Grid
from quiz.document.numbers import listed
from quiz.exercises.option_names import ONE_SIDE
from quiz.exercises.splits._compare_splits import two_way_steps
from quiz.exercises.splits._draw_node import presented
from quiz.exercises.winners import clear_winners, leader
from quiz.marking.subsets import Subset
from quiz.marking.tree_words import smaller_group, smaller_side, title
from quiz.problem.kit import GINI, Draw, Mistake, Problem, Working


def make(draw: Draw) -> Problem:
    """Level 1 gives counts for three values, level 2 rows, and level 3 counts for four."""
    size = draw.randint(10, 14) if draw.level == 2 else draw.randint(14, 28)
    features = draw.features(1, values=(4,) if draw.level == 3 and not draw.own else (3,))
    sample = draw.table(
        draw.sizes(size, 2, 4), features, draw.uniform(0.2, 0.7), counts_only=draw.level != 2
    )
    (feature,) = sample.features
    values = list(sample.branches(feature))
    draw.require(3 <= len(values) <= 4 and sample.is_mixed, "it has no column of 3 or 4 values")
    sample = replace(sample, values={feature: draw.sample(values, len(values))})
    node = presented(sample, [feature], as_rows=draw.level == 2)
    gains = {each: splits.gain(each.counts(sample), GINI.of) for each in groupings(sample, feature)}
    best = clear_winners(draw, gains)
    working, tried = node.working(), list(gains)
    if len(values) > 3 and len(sample.classes) == 2:
        tried = _in_order(working, sample, feature, tried)
    steps = two_way_steps(working, sample, {each: smaller_side(each) for each in tried}, GINI)
    working.say("Choose", f"The gain is highest for {listed(map(title, best), 'or')}.")
    question = (
        f"Breiman's CART splits in two. Which grouping of {feature}'s values has the highest Gini "
        "gain? Name the values of one side; either will do."
    )
    answer = Subset(
        sample.values[feature],
        _side(best[0]),
        [_side(each) for each in best],
        grouping=True,
        wording=ONE_SIDE,
    )
    idea = "Values with a similar mix of classes belong together. Pool each side's counts."
    meaning = "If a side is still mixed and has several values, CART can split them lower down."
    mistakes = [Mistake("lowest-gain", _side(min(gains, key=gains.__getitem__)))]
    follows = leader({_side(each): step for each, step in steps.items()})
    return Problem(
        node.prompt(question), node.given, working, answer, idea, meaning, mistakes, follows
    )


def _in_order(
    working: Working, sample: Examples, feature: str, everything: list[Question]
) -> list[Question]:
    branches = sample.branches(feature)
    order = sorted(branches, key=lambda value: branches[value][0] / sum(branches[value]))
    shares = [f"{branches[value][0]}/{sum(branches[value])}" for value in order]
    rule = "With two classes, the best grouping is a cut in the order of the share of"
    working.say("Order", f"{rule} {sample.classes[0]}.", Grid(order, [shares]))
    cuts = [set(order[:size]) for size in range(1, len(order))]
    return [each for cut in cuts for each in everything if cut in map(set, each.groups)]


def _side(question: Question) -> frozenset[str]:
    return frozenset(smaller_group(question))
