"""The sizes and roles of training, validation and test sets, and of folds."""

from quiz.problem.kit import Draw, Mistake, Problem, Step, Working, numeric

ROLES = {
    "training": "to grow the candidate trees",
    "validation": "to choose among the candidate trees",
    "test": "to estimate how well the chosen tree does on new data",
}
PERCENTAGES = ((70, 20, 10), (60, 25, 15), (70, 10, 20), (60, 15, 25), (50, 30, 20), (65, 15, 20))
FOLDS = (3, 4, 5, 6, 8, 10)
TOO_FEW = "it has too few rows to divide"
IDEA = "Each fold is held out once, while one tree is grown on all the other folds."


def make(draw: Draw) -> Problem:
    """Level 1 has three sets, level 2 folds, and level 3 folds beside a test set."""
    return (_three_sets, _folds, _tuning)[draw.level - 1](draw)


def _three_sets(draw: Draw) -> Problem:
    rows, opening = draw.rows_at_hand(20 * draw.randint(4, 45))
    shares = dict(zip(ROLES, draw.choice(PERCENTAGES), strict=True))
    sizes = {name: rows * share // 100 for name, share in shares.items()}
    exact = sum(sizes.values()) == rows
    sizes["training"] = rows - sizes["validation"] - sizes["test"]
    draw.require(all(sizes.values()), TOO_FEW)
    asked, working = draw.settled(list(ROLES)), Working()
    working.say("Role", f"It is the {asked} set that is used {ROLES[asked]}.")
    written, remark = f"{rows}·{shares[asked]}/100", ""
    if not exact:
        written, remark = "", f"{shares[asked]}% of {rows}, rounded down"
    if not exact and asked == "training":
        written, remark = f"{rows} − {sizes['validation']} − {sizes['test']}", ""
    mistakes = [Mistake(f"{name}-set-given", size) for name, size in sizes.items() if name != asked]
    working.count("Size", "rows in that set", sizes[asked], remark, sum=written, mistakes=mistakes)
    rounding = "" if exact else " Round the last two down, and give the rest to training."
    prompt = (
        f"{opening} They are divided into {shares['training']}% training, {shares['validation']}% "
        f"validation and {shares['test']}% test.{rounding} How many rows are used {ROLES[asked]}?"
    )
    given = {"asked": asked, "rows": rows, "percentages": shares}
    idea = "Each of the three sets has one job. Decide whose job this is."
    meaning = (
        "Training rows grow the trees, validation rows choose one, and test rows score it once."
    )
    return numeric([prompt], given, working, idea, meaning)


def _folds(draw: Draw) -> Problem:
    rows, opening = draw.rows_at_hand(draw.choice(FOLDS) * 5 * draw.randint(2, 16))
    even = [folds for folds in FOLDS if rows % folds == 0]
    folds = draw.choice(even) if even and not draw.special else rows
    draw.require(rows > 2, TOO_FEW)
    working = Working()
    _training_rows(working, rows, rows, folds)
    method = f"{folds}-fold" if folds < rows else "leave-one-out"
    return numeric(
        [f"{opening} In {method} cross-validation, how many rows is each tree trained on?"],
        {"asked": "rows per tree", "rows": rows, "test_rows": 0, "folds": folds},
        working,
        IDEA,
        f"There are {folds} trees. Each row is validated on once, and helps train {folds - 1}.",
    )


def _tuning(draw: Draw) -> Problem:
    rows, opening = draw.rows_at_hand(20 * draw.randint(5, 45))
    folds, share, depths = draw.choice(FOLDS), draw.choice((10, 20, 25, 30)), draw.randint(3, 8)
    rest = rows * (100 - share) // 100 // folds * folds
    draw.require(rest >= 2 * folds, TOO_FEW)
    draw.prefer(100 * rest == rows * (100 - share))
    held = f"{rows - rest} rows" if draw.own else f"{share}%"
    asked, working = draw.settled(("rows per tree", "trees")), Working()
    if asked == "trees":
        question = "How many trees are grown in all?"
        _trees_grown(working, depths, folds)
    else:
        question = "How many rows is each cross-validation tree trained on?"
        written = f"{rows} − {rows - rest}" if draw.own else f"{rows} − {rows}·{share}/100"
        left = working.count("Test set", "rows outside the test set", rest, sum=written)
        last = _training_rows(working, left, rest, folds)
        slip = Mistake("test-rows-in-folds", rows * (folds - 1) / folds)
        last.mistakes += [*([] if rows % folds else [slip])]
    prompt = (
        f"{opening} You set aside {held} as a test set. On the rest, you score each of {depths} "
        f"maximum depths by {folds}-fold cross-validation, growing new trees for each depth. Then "
        f"you grow one final tree at the best depth, and test it. {question}"
    )
    given = {"rows": rows, "test_rows": rows - rest, "folds": folds, "depths": depths}
    meaning = "The test rows take no part in choosing the depth, so the final score is a fair one."
    return numeric([prompt], {"asked": asked, **given}, working, IDEA, meaning)


def _training_rows(working: Working, written: Step | int, rows: int, folds: int) -> Step:
    fold = working.count("Fold", "rows in a fold", rows // folds, sum=f"{written}/{folds}")
    return working.count(
        "Training",
        "rows for each tree",
        rows - rows // folds,
        sum=f"{written} − {fold}",
        mistakes=[Mistake("one-fold-given", rows // folds), Mistake("no-fold-held-out", rows)],
    )


def _trees_grown(working: Working, depths: int, folds: int) -> None:
    tried = working.count(
        "Folds", "cross-validation trees", depths * folds, sum=f"{depths}·{folds}"
    )
    mistakes = [
        Mistake("final-tree-forgotten", depths * folds),
        Mistake("one-tree-per-depth", depths + 1),
        Mistake("one-tree-per-fold", folds + 1),
    ]
    working.count(
        "Total", "trees in all", depths * folds + 1, sum=f"{tried} + 1", mistakes=mistakes
    )
