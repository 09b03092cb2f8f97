"""Reduced-error pruning, which judges each split on validation rows."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from engine.textbook.tree import Node
from quiz.document.blocks import Block, Grid
from quiz.document.numbers import counted, listed
from quiz.exercises.option_names import PRUNE_OR_KEEP, TESTS_THAT_REMAIN
from quiz.exercises.overfitting import _draw_tree as trees
from quiz.exercises.overfitting._draw_tree import VERDICTS, pair, verdict
from quiz.marking.numbers import Numbers
from quiz.marking.subsets import Subset
from quiz.problem.kit import Choice, Draw, Mistake, Problem, Step, Working, added
from quiz.problem.trees import branches, sketch

IDEA = "Training rows fix what each leaf predicts. Validation rows then count its errors."
# The most validation errors at a leaf, when 0, 1, 2 or 3 tests should survive the pruning.
MOST_WRONG = (6, 4, 3, 2)
RULE = "Prune when the leaf makes no more validation errors than the subtree."


def make(draw: Draw) -> Problem:
    """Level 1 judges one split, level 2 must label its leaves first, and level 3 is a tree."""
    draw.without_table("a grown tree and its validation counts")
    return (_one_verdict, _both_errors, _whole_tree)[draw.level - 1](draw)


def _one_verdict(draw: Draw) -> Problem:
    trained, classes = trees.one_split(draw, (2, 3), 4, 12), draw.classes(2)
    node, working = _validated(draw, trained), Working()
    kept, cut = _judged(working, node, "Decide")
    right = verdict(cut.value, kept.value)
    tie = cut.value == kept.value
    draw.require(tie if draw.special else right == draw.settled(VERDICTS) and not tie)
    prompt: list[Block] = [
        f"This is part of a tree for {draw.scenario.things}. Under each leaf are the validation "
        f"rows that reach it, as {':'.join(classes)}. Most training rows at the {node.feature} "
        f"node are '{node.label}', so a single leaf there would predict that.",
        sketch(node, trees.pair_at_leaves),
        f"{RULE} What does reduced-error pruning do with this split?",
    ]
    return Problem(
        prompt,
        _given(trained, node, "verdict"),
        working,
        Choice(VERDICTS, right, wording=PRUNE_OR_KEEP),
        IDEA,
        _meaning(right),
        [Mistake("tie-kept", "keep")] if tie else [],
        lambda results: verdict(results[str(cut)], results[str(kept)]),
    )


def _both_errors(draw: Draw) -> Problem:
    trained, classes = trees.one_split(draw, (3, 4), 4, 14), draw.classes(2)
    node, working = _validated(draw, trained), Working()
    labels = listed(f"{value} → {leaf.label}" for value, leaf in branches(node).items())
    single = f"A single leaf has {pair(trained)}, so it predicts {node.label}."
    working.say("Labels", f"From the training rows: {labels}. {single}")
    kept, cut = _judged(working, node, "Decide")
    draw.require(verdict(cut.value, kept.value) == draw.settled(VERDICTS))
    on_training = sum(leaf.errors for leaf in trained.leaves), trained.errors
    relabelled = sum(min(leaf.counts) for leaf in node.leaves), min(node.counts)
    kept.mistakes += [Mistake("training-errors-counted", on_training[0])]
    cut.mistakes += [Mistake("training-errors-counted", on_training[1])]
    draw.require(on_training != (kept.value, cut.value))
    header = [f"{part}\n{label}" for part in ("training", "validation") for label in classes]
    rows = [[v, *branches(trained)[v].counts, *leaf.counts] for v, leaf in branches(node).items()]
    prompt: list[Block] = [
        f"A node splits {draw.scenario.things} on {node.feature}, into leaves. Reduced-error "
        "pruning compares this subtree with a single leaf in its place. Any leaf predicts the "
        "majority class of its training rows.",
        Grid([node.feature, *header], rows),
        "How many validation errors does the subtree make, and how many would the leaf make?",
    ]
    return Problem(
        prompt,
        _given(trained, node, "errors"),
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
    trained, classes = trees.two_levels(draw, 50), draw.classes(2)
    tree, working = _validated(draw, trained, MOST_WRONG[wanted]), Working()
    steps = {node.feature: _judged(working, node, node.feature) for node in tree.children}
    survivors = [min(both, key=lambda step: step.value) for both in steps.values()]
    steps[tree.feature] = _judged(working, tree, tree.feature, survivors)

    def remaining(results: Mapping[str, float], ties_stay: bool = False) -> frozenset[str]:
        savings = {test: results[str(cut)] - results[str(k)] for test, (k, cut) in steps.items()}
        stay = frozenset(
            t for t, saved in savings.items() if saved > 0 or (ties_stay and not saved)
        )
        return stay if tree.feature in stay else frozenset()

    exact = {str(step): step.value for step in working.steps}
    right = remaining(exact)
    draw.require(len(right) == wanted)
    before = sum(leaf.errors for leaf in tree.leaves)
    after = int(min(step.value for step in steps[tree.feature]))

    def note(node: Node) -> str:
        return f"({node.label})" if node.children else pair(node)

    prompt: list[Block] = [
        f"Under each leaf are its validation rows, as {':'.join(classes)}. Under "
        "each test is the class it would predict as a leaf.",
        sketch(tree, note),
        "Apply reduced-error pruning from the bottom up, root included: make a node a leaf if "
        "that gives no more validation errors than its subtree now does. Which tests remain, if "
        "any?",
    ]
    tests = [tree.feature, *(node.feature for node in tree.children)]
    given = _given(trained, tree, "tests")
    answer = Subset(tests, right, wording=TESTS_THAT_REMAIN)
    idea = "Settle the lowest tests first. Then judge the root against what is left below it."
    meaning = f"Validation errors: {before} before pruning, and {after} after. They can never rise."
    mistakes = [
        Mistake("tie-kept", remaining(exact, ties_stay=True)),
        Mistake("pruned-tests-named", frozenset(tests) - right),
    ]
    return Problem(prompt, given, working, answer, idea, meaning, mistakes, remaining)


def _validated(draw: Draw, node: Node, most_wrong: int = 4) -> Node:
    """The same tree and labels, with validation rows that support only some of its leaves."""
    if children := [_validated(draw, child, most_wrong) for child in node.children]:
        tally = dict(zip(node.tally, trees.pooled(children), strict=True))
    else:
        right, wrong = draw.randint(1, 6), draw.randint(0, most_wrong)
        tally = {label: right if label == node.label else wrong for label in node.tally}
    return replace(node, children=children, tally=tally)


def _judged(
    working: Working, node: Node, stage: str, below: list[Step] | None = None
) -> tuple[Step, Step]:
    """The validation errors with the split, and with a leaf in its place. `stage` compares them."""
    errors = [int(s.value) for s in below] if below else [n.errors for n in node.leaves]
    relabelled = sum(min(leaf.counts) for leaf in node.leaves)
    kept = working.count(
        node.feature,
        f"errors with the {node.feature} split",
        sum(errors),
        "each branch as it stands after pruning" if below else "",
        sum=added(below or errors),
        mistakes=[] if below else [Mistake("labelled-by-validation", relabelled)],
    )
    cut = trees.leaf_errors_step(
        working, node.feature, f"errors with a leaf for {node.feature}", node
    )
    cut.mistakes = [Mistake("labelled-by-validation", min(node.counts))]
    made = f"The leaf makes {counted(node.errors, 'error')} and the subtree {sum(errors)}"
    working.say(stage, f"{made}, so {verdict(cut.value, kept.value)}.")
    return kept, cut


def _meaning(right: str) -> str:
    if right == "prune":
        return "The split helped on the training rows but not on unseen ones, so it goes."
    return "The split also helps on rows that it was not grown on, so it stays."


def _given(trained: Node, validated: Node, asked: str) -> dict[str, Any]:
    tree = trees.given_counts(training=trained, validation=validated)
    return {"asked": asked, "classes": list(trained.tally), "tree": tree}
