"""The chance that a random forest offers a feature to a split."""

import math

from engine.ensembles import chance_offered
from quiz.problem.kit import Draw, Mistake, Problem, Step, Working, numeric


def make(draw: Draw) -> Problem:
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
