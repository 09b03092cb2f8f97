"""Reduced-error pruning, which judges each split on validation rows."""

from collections.abc import Mapping
from typing import Any

from quiz.document.blocks import Block, Grid
from quiz.document.numbers import counted, listed
from quiz.exercises.option_names import PRUNE_OR_KEEP, TESTS_THAT_REMAIN
from quiz.exercises.overfitting._draw_tree import (
    VERDICTS,
    Subtree,
    one_split,
    pair,
    two_levels,
    verdict,
)
from quiz.marking.choices import Choice
from quiz.marking.mistakes import Mistake
from quiz.marking.numbers import Numbers
from quiz.marking.subsets import Subset
from quiz.problem.draw import Draw
from quiz.problem.problem import Problem
from quiz.working.steps import Step, Working, added

IDEA = "Training rows fix what each leaf predicts. Validation rows then count its errors."
# The most validation errors at a leaf, when 0, 1, 2 or 3 tests should survive the pruning.
MOST_WRONG = (6, 4, 3, 2)
RULE = "Prune when the leaf makes no more validation errors than the subtree."


def make(draw: Draw) -> Problem:
    """Level 1 judges one split, level 2 must label its leaves first, and level 3 is a tree."""
    draw.without_table("a grown tree and its validation counts")
    return (_one_verdict, _both_errors, _whole_tree)[draw.level - 1](draw)


def _one_verdict(draw: Draw) -> Problem:
    node, classes = _validated(draw, one_split(draw, (2, 3), 4, 12)), draw.classes(2)
    working = Working()
    kept, cut = _error_steps(working, node)
    right = verdict(cut.value, kept.value)
    tie = cut.value == kept.value
    draw.require(tie if draw.special else right == draw.settled(VERDICTS) and not tie)
    working.say("Decide", _comparison(cut, kept))
    prompt: list[Block] = [
        f"This is part of a tree for {draw.scenario.things}. Under each leaf are the validation "
        f"rows that reach it, as {':'.join(classes)}. Most training rows at the {node.test} node "
        f"are '{classes[node.label]}', so a single leaf there would predict that.",
        node.sketch(classes, lambda part: "" if part.branches else pair(part.validation)),
        f"{RULE} What does reduced-error pruning do with this split?",
    ]
    return Problem(
        prompt,
        _given(node, classes, "verdict"),
        working,
        Choice(VERDICTS, right, wording=PRUNE_OR_KEEP),
        IDEA,
        _meaning(right),
        [Mistake("tie-kept", "keep")] if tie else [],
        lambda results: verdict(results[str(cut)], results[str(kept)]),
    )


def _both_errors(draw: Draw) -> Problem:
    node, classes = _validated(draw, one_split(draw, (3, 4), 4, 14)), draw.classes(2)
    working = Working()
    labels = listed(f"{value} → {classes[leaf.label]}" for value, leaf in node.branches.items())
    single = f"A single leaf has {pair(node.training)}, so it predicts {classes[node.label]}."
    working.say("Labels", f"From the training rows: {labels}. {single}")
    kept, cut = _error_steps(working, node)
    working.say("Decide", _comparison(cut, kept))
    draw.require(verdict(cut.value, kept.value) == draw.settled(VERDICTS))
    on_training = sum(leaf.training_errors for leaf in node.leaves), node.training_errors
    relabelled = sum(min(leaf.validation) for leaf in node.leaves), min(node.validation)
    kept.mistakes = [*kept.mistakes, Mistake("training-errors-counted", on_training[0])]
    cut.mistakes = [*cut.mistakes, Mistake("training-errors-counted", on_training[1])]
    draw.require(on_training != (kept.value, cut.value))
    header = [f"{part}\n{label}" for part in ("training", "validation") for label in classes]
    rows = [[value, *leaf.training, *leaf.validation] for value, leaf in node.branches.items()]
    prompt: list[Block] = [
        f"A node splits {draw.scenario.things} on {node.test}, into leaves. Reduced-error pruning "
        "compares this subtree with a single leaf in its place. Any leaf predicts the majority "
        "class of its training rows.",
        Grid([node.test, *header], rows),
        "How many validation errors does the subtree make, and how many would the leaf make?",
    ]
    return Problem(
        prompt,
        _given(node, classes, "errors"),
        working,
        Numbers(("subtree", "leaf"), (kept.value, cut.value), places=0),
        IDEA,
        _meaning(verdict(cut.value, kept.value)),
        [
            Mistake("training-errors-counted", on_training),
            Mistake("labelled-by-validation", relabelled),
        ],
        lambda results: (results[str(kept)], results[str(cut)]),
    )


def _whole_tree(draw: Draw) -> Problem:
    wanted = draw.settled((0, 1, 2, 2, 2, 3))
    tree, classes = _validated(draw, two_levels(draw, 50), MOST_WRONG[wanted]), draw.classes(2)
    working = Working()
    steps = {node.test: _judged(working, node) for node in tree.branches.values()}
    survivors = [min(both, key=lambda step: step.value) for both in steps.values()]
    steps[tree.test] = _judged(working, tree, survivors)

    def remaining(results: Mapping[str, float], ties_stay: bool = False) -> frozenset[str]:
        savings = {test: results[str(cut)] - results[str(k)] for test, (k, cut) in steps.items()}
        stay = frozenset(
            t for t, saved in savings.items() if saved > 0 or (ties_stay and not saved)
        )
        return stay if tree.test in stay else frozenset()

    exact = {str(step): step.value for step in working.steps}
    right = remaining(exact)
    draw.require(len(right) == wanted)
    before = sum(leaf.validation_errors for leaf in tree.leaves)
    after = int(min(step.value for step in steps[tree.test]))

    def note(node: Subtree) -> str:
        return f"({classes[node.label]})" if node.branches else pair(node.validation)

    prompt: list[Block] = [
        f"Under each leaf are its validation rows, as {':'.join(classes)}. Under "
        "each test is the class it would predict as a leaf.",
        tree.sketch(classes, note),
        "Apply reduced-error pruning from the bottom up, root included: make a node a leaf if "
        "that gives no more validation errors than its subtree now does. Which tests remain, if "
        "any?",
    ]
    tests = [tree.test, *(node.test for node in tree.branches.values())]
    return Problem(
        prompt,
        _given(tree, classes, "tests"),
        working,
        Subset(tests, right, wording=TESTS_THAT_REMAIN),
        "Settle the lowest tests first. Then judge the root against what is left below it.",
        f"Validation errors: {before} before pruning, and {after} after. They can never rise.",
        [
            Mistake("tie-kept", remaining(exact, ties_stay=True)),
            Mistake("pruned-tests-named", frozenset(tests) - right),
        ],
        remaining,
    )


def _validated(draw: Draw, tree: Subtree, most_wrong: int = 4) -> Subtree:
    """Deals out validation rows, which bear out some leaves and not others."""
    for node in tree.walk():
        if node.branches:
            below = [child.validation for child in node.branches.values()]
            node.validation = [sum(column) for column in zip(*below, strict=True)]
        else:
            right, wrong = draw.randint(1, 6), draw.randint(0, most_wrong)
            node.validation = [wrong, right] if node.label else [right, wrong]
    return tree


def _error_steps(
    working: Working, node: Subtree, below: list[Step] | None = None
) -> tuple[Step, Step]:
    """The validation errors with the split, and with a leaf in its place."""
    errors = [int(s.value) for s in below] if below else [n.validation_errors for n in node.leaves]
    relabelled = sum(min(leaf.validation) for leaf in node.leaves)
    kept = working.count(
        node.test,
        f"errors with the {node.test} split",
        sum(errors),
        "each branch as it stands after pruning" if below else "",
        sum=added(below or errors),
        mistakes=[] if below else [Mistake("labelled-by-validation", relabelled)],
    )
    cut = working.count(
        node.test,
        f"errors with a leaf for {node.test}",
        node.validation_errors,
        sum=added([leaf.validation[1 - node.label] for leaf in node.leaves]),
        mistakes=[Mistake("labelled-by-validation", min(node.validation))],
    )
    return kept, cut


def _judged(working: Working, node: Subtree, below: list[Step] | None = None) -> tuple[Step, Step]:
    kept, cut = _error_steps(working, node, below)
    working.say(node.test, _comparison(cut, kept))
    return kept, cut


def _comparison(cut: Step, kept: Step) -> str:
    return (
        f"The leaf makes {counted(int(cut.value), 'error')} and the subtree {kept.value:.0f}, "
        f"so {verdict(cut.value, kept.value)}."
    )


def _meaning(right: str) -> str:
    if right == "prune":
        return "The split helped on the training rows but not on unseen ones, so it goes."
    return "The split also helps on rows that it was not grown on, so it stays."


def _given(tree: Subtree, classes: list[str], asked: str) -> dict[str, Any]:
    return {"asked": asked, "classes": classes, "tree": tree.given()}
