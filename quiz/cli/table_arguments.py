"""The options of the commands that read a table."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from quiz.tables import Options

ALGORITHMS = ("id3", "c45", "cart", "bagging", "forest")
PRUNINGS = ("none", "pessimistic", "reduced-error", "cost-complexity")


def _algorithm(typed: str) -> str:
    return typed.lower().replace(".", "")


def reading_options(command: ArgumentParser) -> None:
    """One for each field of `quiz.tables.Options`."""
    add = command.add_argument_group("reading the table, where it is guessed wrongly").add_argument
    add("--encoding", metavar="NAME", help="such as cp1252")
    add("--sheet", metavar="NAME", help="of a workbook")
    add("--separator", metavar="CHAR", help="between cells")
    add("--first-line", type=int, metavar="N", help="where the table starts, with its header")
    add("--last-line", type=int, metavar="N", help="where it ends")
    add("--header", action=BooleanOptionalAction, help="whether the first row names the columns")
    add("--all-rows", action="store_true", help="keep lines that look like totals, units or notes")
    add("--decimal", choices=(".", ","), metavar="CHAR", help="the decimal point: . or ,")
    add("--dates", choices=("dmy", "mdy"), help="whether the day or the month comes first")
    add("--case", choices=("keep", "merge"), help="whether Yes and yes are two values or one")
    add("--gaps", metavar="WORDS", help="the words for a missing value, such as '?,unknown'")


def options_in(arguments: Namespace) -> "Options":
    from quiz.tables import Options

    return Options._make(getattr(arguments, name) for name in Options._fields)


def _output_options(add: Callable[..., object]) -> None:
    add("--output", metavar="OUT", help="write the working to a file ending in .md or .html")
    add("--force", action="store_true", help="replace OUT if it exists")


def solve_options(command: ArgumentParser) -> None:
    add = command.add_argument
    add("file", nargs="?", metavar="FILE", help="a table, - for standard input, or a bundled name")
    add("--counts", metavar="2,3/4,0", help="instead of a table: class counts for each branch")
    add(
        "--algorithm",
        type=_algorithm,
        choices=ALGORITHMS,
        help="default: id3; c45 for a table with gaps, and cart for regression",
    )
    add("--criterion", type=str.lower, choices=("entropy", "gini", "gain-ratio"))
    add("--textbook", action="store_true", default=None, help="C4.5 without J48's adjustments")
    add("--seed", type=int, default=0, help="for folds and forests")

    add = command.add_argument_group("columns").add_argument
    add("--target", metavar="COL", help="the column to predict (default: the last)")
    add("--task", choices=("classification", "regression"))
    add("--categorical", action="append", default=[], metavar="COL", help="take numbers as names")
    add("--numeric", action="append", default=[], metavar="COL", help="cut codes at thresholds")
    add("--keep", action="append", default=[], metavar="COL", help="use an identifier as a feature")
    add("--ignore", action="append", default=[], metavar="COL", help="leave a column out")
    reading_options(command)

    add = command.add_argument_group("remedies for overfitting").add_argument
    add("--max-depth", type=int, metavar="N")
    add("--max-leaves", type=int, metavar="N")
    add("--min-leaf", type=int, metavar="N", help="the fewest rows in a leaf")
    add("--chi-square", type=float, metavar="P", help="split only where significant at this level")
    add("--prune", choices=PRUNINGS, help="default: pessimistic for C4.5, otherwise none")
    add("--confidence", type=float, metavar="CF", help="for C4.5's pruning (default: 0.25)")
    add("--alpha", type=float, help="cost-complexity pruning at this price per leaf")
    add("--risk", choices=("misclassification", "impurity"), help="for cost-complexity pruning")

    add = command.add_argument_group("ensembles").add_argument
    add("--trees", type=int, metavar="N", help="default: 100")
    add("--features", type=int, metavar="N", help="offered at each draw (default: the square root)")
    add("--draw", choices=("split", "tree"), help="draw features at each split, or once per tree")
    add("--voting", choices=("soft", "hard"))

    add = command.add_mutually_exclusive_group().add_argument
    add("--folds", type=int, metavar="K", help="evaluate by K-fold cross-validation (default: 10)")
    add("--holdout", type=float, metavar="SHARE", help="evaluate on this share of the rows")
    add("--no-evaluation", action="store_true")

    add = command.add_argument_group("output").add_argument
    add("--all", action="store_true", help="summarise nothing")
    add("--classify", action="append", default=[], metavar="ROW", help="'A=x, B=y', or a file")
    add("--graphviz", nargs="?", const="-", metavar="OUT", help="write the tree in DOT")
    add("--mermaid", nargs="?", const="-", metavar="OUT", help="write the tree in Mermaid")
    _output_options(add)


def score_options(command: ArgumentParser) -> None:
    add = command.add_argument
    add("file", nargs="?", metavar="FILE", help="a table, or - for standard input")
    add("--truth", metavar="COL", help="the column of true classes")
    add("--predicted", metavar="COL", help="the column of predicted classes")
    add("--score", metavar="COL", help="the column of scores, higher for positive")
    add("--positive", metavar="VALUE", help="the class that counts as positive")
    add("--threshold", type=float, metavar="T", help="predict positive when the score is T or more")
    add("--exact-labels", action="store_true", help="do not match 0 with −1, or 1 with yes")
    _output_options(add)
    reading_options(command)
    add = command.add_argument_group("from counts, without a file").add_argument
    add("--tp", type=int, metavar="N", help="true positives")
    add("--fp", type=int, metavar="N", help="false positives")
    add("--fn", type=int, metavar="N", help="false negatives")
    add("--tn", type=int, metavar="N", help="true negatives, if known")
