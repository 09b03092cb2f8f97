"""What pruning cut, and why."""

from engine.estimators.tree_learner import TreeLearner
from engine.pruning import Cut
from engine.trace import SLIGHT
from quiz.document.blocks import Block, Grid, Heading
from quiz.document.numbers import counted, fixed, readable, trimmed
from quiz.explain.labels import Named

MAX_SHOWN = 12


def pruning_blocks(model: TreeLearner, *, everything: bool) -> list[Block]:
    if not (model.cuts_ or model.prune or model.path_ or model.significance):
        return []
    grown, named = len(model.grown_.leaves()), Named(model, grown=True)
    result = (
        f"{counted(grown, 'leaf', 'leaves')} became {model.get_n_leaves():,}."
        if model.cuts_
        else "Nothing was cut."
    )
    blocks: list[Block] = [Heading("Pruning"), f"{_method(model)} {result}".strip()]
    if model.path_:
        blocks.append(_path_grid(model, everything))
    cuts = (
        model.cuts_
        if everything
        else sorted(model.cuts_, key=lambda cut: -named.tree.weight[cut.node])[:MAX_SHOWN]
    )
    if cuts:
        more = (
            [f"… and {len(model.cuts_) - len(cuts):,} smaller cuts."]
            if len(cuts) < len(model.cuts_)
            else []
        )
        blocks.append(
            "\n".join(
                [f"• At {named.place(cut.node)}: {reason(cut, named)}" for cut in cuts] + more
            )
        )
    return blocks


def cuts_at(named: Named, node: int) -> list[str]:
    """What pruning did to one node of the pruned tree."""
    origin, grown = int(named.tree.origin[node]), named.grown
    cuts = [cut for cut in named.model.cuts_ if origin in (cut.node, cut.raised)]
    said = [f"Pruning: {reason(cut, grown)}" for cut in cuts]
    if abs(grown.tree.weight[origin] - named.tree.weight[node]) > SLIGHT:
        said.append(
            "A subtree was raised, so more rows come here now. This is the node as it was grown."
        )
    return said


def reason(cut: Cut, named: Named) -> str:
    test = f"the test of {named.feature(cut.node)}"
    with_cut, without = trimmed(cut.cut, 3), trimmed(cut.kept, 3)
    match cut.method:
        case "pessimistic":
            return f"{test} is cut. Estimated errors: {with_cut} as a leaf, {without} with it."
        case "raising":
            raised = named.feature(cut.raised or 0)
            return (
                f"{raised} is raised to replace {test}. Estimated errors: "
                f"{with_cut}, against {without}."
            )
        case "collapse":
            return f"{test} is cut, as it leaves as many training errors ({without}) as a leaf."
        case "reduced-error":
            return f"{test} is cut. Validation error: {with_cut} as a leaf, {without} with it."
        case "chi-square":
            return f"{test} is not made: χ² gives p = {fixed(cut.cut)}, above {readable(cut.kept)}."
        case "leaf-limit":
            return f"{test} is not made: it would bring the leaves to {without}, over {with_cut}."
    return (
        f"{test} is cut: it saves {readable(cut.cut, 4)} of risk per leaf, no more than α = "
        f"{readable(cut.kept, 4)}."
    )


def _method(model: TreeLearner) -> str:
    if model.prune == "pessimistic":
        slack = (
            ""
            if getattr(model, "textbook", False)
            else " J48 lets the smaller tree be worse by 0.1."
        )
        return f"Each leaf's errors are estimated by the top of a confidence interval.{slack}"
    if model.prune == "reduced-error":
        return (
            f"{counted(len(model.validation_rows_), 'row')} were held out of the growing, to "
            "judge each cut."
        )
    if model.path_:
        risk = "squared error" if model.tree_.regression else model.risk
        chosen = (
            " α gives the smallest tree within one standard error of the best cross-validated risk."
        )
        return (
            f"The weakest link is cut in turn, with {risk} per row as the "
            f"risk.{chosen * (model.ccp_alpha is None)}"
        )
    return ""


def _path_grid(model: TreeLearner, everything: bool) -> Grid:
    path = model.path_
    assert path is not None
    chosen = int(path.ccp_alphas.searchsorted((model.alpha_ or 0) * (1 + 1e-9), side="right")) - 1
    header, rows = ["α from", "leaves", "risk"], []
    for n in range(len(path.leaves)):
        if everything or n in (0, len(path.leaves) - 1) or abs(n - chosen) <= MAX_SHOWN // 2:
            rows.append(
                [
                    readable(path.ccp_alphas[n], 4),
                    str(path.leaves[n]),
                    readable(round(path.risks[n], 12), 4),
                ]
            )
            if path.validated is not None and path.standard_errors is not None:
                rows[-1].append(
                    f"{readable(path.validated[n], 4)} ± {readable(path.standard_errors[n], 2)}"
                )
            rows[-1].append("← chosen" if n == chosen else "")
    return Grid(
        header + (["cross-validated"] if path.validated is not None else []) + [""],
        rows,
        results=True,
    )
