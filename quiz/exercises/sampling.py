"""Problems on a forest's two kinds of chance: which rows a tree gets, and which features."""

import math

from engine.ensembles import chance_left_out, chance_offered
from quiz.document.blocks import Block, Figure
from quiz.document.numbers import listed, percent
from quiz.exercises.folds import rows_at_hand
from quiz.exercises.option_names import rows_left_out
from quiz.marking.mistakes import Mistake
from quiz.marking.subsets import Subset
from quiz.problem.draw import Draw
from quiz.problem.problem import Problem, numeric
from quiz.working.steps import Step, Working

FEW_ROWS = 12  # with more, a rounded 1 − 1/n is too coarse to raise to a power
MISSED = "A row is left out only if every draw misses it, and the draws are independent."
EXACTLY = "Use the exact formula, not its limit for large tables."


def bootstrap(draw: Draw) -> Problem:
    """Level 1 reads a sample, level 2 finds a row's chance, and level 3 an expected count."""
    return (_rows_left_out, _row_chance, _expected_rows)[draw.level - 1](draw)


def _rows_left_out(draw: Draw) -> Problem:
    rows, opening = rows_at_hand(draw, draw.randint(7, 10))
    if rows > 14:
        rows, opening = 10, f"{opening} Take just the first 10."
    numbers = [str(row) for row in range(1, rows + 1)]
    sample = draw.choices(numbers, k=rows)
    out = [row for row in numbers if row not in sample]
    draw.require(out, "it has too few rows to sample")
    working = Working()
    drawn = working.count("In the bag", "different rows drawn", rows - len(out))
    working.say("In the bag", f"They are {listed(row for row in numbers if row in sample)}.")
    working.count("Left out", "rows never drawn", len(out), sum=f"{rows} − {drawn}")
    prompt: list[Block] = [
        f"{opening} The rows are numbered 1 to {rows}, and one tree's bootstrap sample is:",
        Figure(["  ".join(sample)]),
        "Which rows are out of the bag for this tree?",
    ]
    return Problem(
        prompt,
        {"asked": "rows left out", "rows": rows, "sample": sample},
        working,
        Subset(numbers, frozenset(out), wording=rows_left_out(numbers)),
        "The bag is the sample. Go through the rows, and see whether each was ever drawn.",
        f"The tree never sees {percent(len(out) / rows)} of the rows, so they can test it. "
        "For a large table that share is about 37%.",
        [
            Mistake("in-and-out-swapped", frozenset(sample)),
            Mistake("repeats-for-left-out", frozenset(r for r in sample if sample.count(r) > 1)),
        ],
    )


def _row_chance(draw: Draw) -> Problem:
    rows, opening = rows_at_hand(draw, draw.randint(3, FEW_ROWS))
    working, inside = Working(), draw.settled((True, False))
    last = _left_out_step(working, rows, rows)
    if inside:
        last = working.add("In the bag", "P(drawn at least once)", f"1 − {last}", 1 - last.value)
        last.mistakes = [
            Mistake("in-and-out-swapped", 1 - last.value),
            Mistake("one-draw-only", 1 / rows),
            Mistake("draw-chances-added", 1),
        ]
    event = "appears in it at least once" if inside else "is left out of it"
    prompt = (
        f"{opening} A bootstrap sample makes {rows} draws from them, with replacement. What is "
        f"the chance that a given row {event}? {EXACTLY} Give 3 decimals."
    )
    limit = "1 − 1/e ≈ 0.632" if inside else "1/e ≈ 0.368"
    given = {"asked": "chance", "rows": rows, "draws": rows, "in_bag": inside}
    return numeric([prompt], given, working, MISSED, f"As the table grows, this tends to {limit}.")


def _expected_rows(draw: Draw) -> Problem:
    rows, opening = rows_at_hand(draw, draw.choice((8, 10, 20, 25, 40, 50)))
    draws = max(2, round(rows * draw.choice((0.5, 0.6, 0.75, 0.8, 1, 1))))
    working, inside = Working(), draw.settled((True, False))
    out = _left_out_step(working, rows, draws)
    value, places = rows * (1 - out.value if inside else out.value), 2 if rows <= 50 else 1
    working.add(
        "Expected",
        "different rows drawn" if inside else "rows left out",
        f"{rows}·(1 − {out})" if inside else f"{rows}·{out}",
        value,
        formula="expected count = rows × the chance for one row",
        places=places,
        mistakes=[
            Mistake("in-and-out-swapped", rows - value),
            Mistake("repeats-ignored", draws if inside else rows - draws),
            Mistake("chance-for-count", value / rows),
        ],
    )
    counted = "different rows it holds" if inside else "rows that it leaves out"
    prompt = (
        f"{opening} One tree's sample makes {draws} draws from them, with replacement. What is the "
        f"expected number of {counted}? {EXACTLY} Give "
        f"{'2 decimals' if rows <= 50 else '1 decimal'}."
    )
    meaning = (
        f"Some draws are repeats, so on average the tree sees {percent(1 - out.value)} of the rows."
    )
    given = {"asked": "expected", "rows": rows, "draws": draws, "in_bag": inside}
    return numeric([prompt], given, working, MISSED, meaning)


def _left_out_step(working: Working, rows: int, draws: int) -> Step:
    miss: Step | str = f"(1 − 1/{rows})"
    if rows <= FEW_ROWS:
        miss = working.add("One draw", "P(one draw misses it)", f"1 − 1/{rows}", 1 - 1 / rows)
    value = chance_left_out(rows, draws)
    return working.add(
        "Every draw",
        "P(left out)",
        f"{miss}^{draws}",
        value,
        formula="P(left out) = (1 − 1/rows)^draws",
        mistakes=[Mistake("in-and-out-swapped", 1 - value), Mistake("one-draw-only", 1 - 1 / rows)],
    )


def feature_subset(draw: Draw) -> Problem:
    """Level 1 has one feature and one split, level 2 several splits, level 3 several features."""
    draw.without_table("a forest's settings")
    if draw.settled((True, False)):
        offered = draw.randint(3, 4 if draw.level == 3 else 6)
        features, rule = offered**2, "√d"
    else:
        features = draw.randint(6, 16 if draw.level == 3 else 24)
        offered = draw.randint(2, min(features // 2, 5))
        rule = str(offered)
    opening = (
        f"A random forest for {draw.scenario.things} has d = {features} features. Each split is "
        f"offered {rule} of them, drawn afresh without replacement."
    )
    wanted = draw.randint(2, 3) if draw.level == 3 else 1
    splits = draw.randint(2, 5) if draw.level == 2 else 1
    working, name = Working(), draw.choice(list(draw.scenario.features))
    if rule == "√d":
        working.count("Offered", "features offered", offered, sum=f"√{features}")
    drawn = working.steps[0] if working.steps else offered
    if draw.level == 3:
        question = f"that a given split is offered at least one of the {wanted} strongest features"
        _any_feature(working, features, offered, wanted)
    else:
        question = f"that a given split is offered the feature {name}"
        one = working.add("One split", "P(offered)", f"{drawn}/{features}", offered / features)
        one.mistakes = [
            Mistake("one-feature-drawn", 1 / features),
            Mistake("not-offered-given", 1 - one.value),
            Mistake("features-replaced", 1 - (1 - 1 / features) ** offered, steers=False),
        ]
        if splits > 1:
            question = (
                f"that the feature {name} is offered to at least one of {splits} given splits"
            )
            _any_split(working, one, splits)
    return numeric(
        [f"{opening} What is the chance {question}? Give 3 decimals."],
        {"features": features, "offered": offered, "wanted": wanted, "splits": splits},
        working,
        "Every feature is equally likely to be among those drawn."
        if draw.level == 1
        else "For 'at least one', find the chance of none, and take it from 1.",
        "When a strong feature is not on offer, the split must use another. "
        "That is what makes the trees differ more than bagging alone would.",
    )


def _any_split(working: Working, one: Step, splits: int) -> None:
    never = working.add(
        "Never", "P(never offered)", f"(1 − {one})^{splits}", (1 - one.value) ** splits
    )
    working.add(
        "Some split", "P(offered at least once)", f"1 − {never}", 1 - never.value
    ).mistakes = [
        Mistake("not-offered-given", never.value),
        Mistake("one-split-only", one.value),
        Mistake("offer-chances-added", splits * one.value),
        Mistake("offered-every-time", one.value**splits),
    ]


def _any_feature(working: Working, features: int, offered: int, wanted: int) -> None:
    value = chance_offered(features, offered, wanted)
    replaced = math.pow(1 - wanted / features, offered)
    none = working.add(
        "None",
        "P(none of them offered)",
        "·".join(f"({features - wanted - n}/{features - n})" for n in range(offered)),
        1 - value,
        remark="each draw in turn must be one of the other features",
        mistakes=[Mistake("features-replaced", replaced)],
    )
    working.add("Some", "P(at least one offered)", f"1 − {none}", value).mistakes = [
        Mistake("not-offered-given", 1 - value),
        Mistake("features-replaced", 1 - replaced),
        Mistake("offer-chances-added", wanted * offered / features),
    ]
