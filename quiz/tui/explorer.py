"""The explorer: move through a table's tree, and see each node's rows and working."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rich.text import Text

from engine.estimators.tree_learner import TreeLearner
from quiz.document.blocks import Figure, Grid
from quiz.document.numbers import counted, readable, trimmed
from quiz.explain import fitting
from quiz.explain.held_out_error import errors_by_depth
from quiz.explain.labels import Named
from quiz.explain.node import NodeWorking
from quiz.explain.pruning import reason
from quiz.render.plots import line_plot
from quiz.render.terminal import lay_out
from quiz.render.trees import outline
from quiz.tables import BUNDLED, Dataset, dataset_from, read_table
from quiz.tui.ask import AskPage, typed_path
from quiz.tui.menu import MenuPage, Option, tabs
from quiz.tui.page import Host, Key, Page, clickable
from quiz.tui.waiting import Report, WaitingPage

MAX_NODES = 2000
MAX_ROWS = 200
MAX_PLOTTED = 40
VIEWS = ("Working", "Rows", "Depth")
ALGORITHMS: Sequence[tuple[str, str, dict[str, Any]]] = (
    ("ID3", "id3", {}),
    ("ID3 with Gini", "id3", {"criterion": "gini"}),
    ("C4.5 (J48)", "c45", {}),
    ("C4.5 (textbook)", "c45", {"textbook": True}),
    ("CART", "cart", {}),
)


class TablesPage(MenuPage):
    title = "Explore a table"

    def __init__(self, host: Host) -> None:
        question = "Which file? CSV, TSV, xlsx, ARFF and Markdown tables all work."
        own = AskPage(
            host, "Your own table", question, lambda text: explore(host, typed_path(text))
        )
        options = [
            Option(name, partial(explore, host, name), credit) for name, credit in BUNDLED.items()
        ]
        super().__init__(
            host, options=[*options, Option("Your own file…", partial(host.open, own))]
        )


def explore(host: Host, source: str, target: str | None = None) -> None:
    def load(report: Report) -> ExplorerPage:
        path = "./-" if source == "-" else source  # Standard input is the keyboard here.
        page = ExplorerPage(host, source, dataset_from(read_table(path), target=target))
        page.adopt(page.fitted(page.algorithm, None, report))
        return page

    WaitingPage(host, f"Reading {source}", load, host.open).start()


class ExplorerPage(Page):
    about = (
        "The tree is above and the chosen node below. Depth plots the error of the unpruned tree "
        "cut at each depth, on its training rows and by five-fold cross-validation."
    )

    def __init__(self, host: Host, source: str, dataset: Dataset) -> None:
        super().__init__(host)
        self.source, self.dataset = source, dataset
        self.title = f"{dataset.name} · {dataset.target}"
        suited, _ = fitting.default_algorithm(dataset.data)
        self.algorithm = [name for _, name, _ in ALGORITHMS].index(suited)
        self.view = self.offset = 0
        self.curves: dict[int, tuple[Any, Any]] = {}

    def fitted(self, algorithm: int, depth: int | None, report: Report) -> tuple[int, TreeLearner]:
        _, name, settings = ALGORITHMS[algorithm]
        model = fitting.fit(name, self.dataset.data, report, max_depth=depth, **settings)
        assert isinstance(model, TreeLearner)
        return algorithm, model

    def adopt(self, fitted: tuple[int, TreeLearner]) -> None:
        self.algorithm, self.model = fitted
        self.named, self.grown = Named(self.model), Named(self.model, self.model.grown_)
        self.rows = list(outline(self.named.sketch(MAX_NODES)))
        self.cursor = self.offset = 0
        self._details: dict[tuple[int, int, int], list[Text]] = {}

    def refit(self, algorithm: int, depth: int | None) -> None:
        def adopt(fitted: tuple[int, TreeLearner]) -> None:
            self.adopt(fitted)
            self.show_view(self.view)

        WaitingPage(self.host, "Learning", partial(self.fitted, algorithm, depth), adopt).start()

    def status(self) -> Text:
        limit = "" if self.model.max_depth is None else f" · depth ≤ {self.model.max_depth}"
        leaves = counted(self.model.get_n_leaves(), "leaf", "leaves")
        return Text(f"{ALGORITHMS[self.algorithm][0]}{limit} · {leaves}", "muted")

    def body(self, width: int) -> list[Text]:
        room = min(len(self.rows), max(3, self.height // 3))
        first = max(0, min(self.cursor - room // 2, len(self.rows) - room))
        lines = []
        for place in range(first, first + room):
            here = place == self.cursor
            line = Text(f"{'▸' if here else ' '} {self.rows[place][0]}", "selected" if here else "")
            lines.append(clickable(line, str(place)))
        rule = Text.assemble(
            ("── ", "faint"), tabs(VIEWS, self.view), (" " + "─" * width, "faint")
        )[:width]
        room = max(1, self.height - room - 1)
        details = self.details(width, room)
        self.offset = max(0, min(self.offset, len(details) - room))
        shown = details[self.offset : self.offset + room]
        if self.offset + room < len(details):
            shown[-1] = Text("▼ space for more", "muted")
        return [*lines, rule, *shown]

    def details(self, width: int, height: int) -> list[Text]:
        node = self.rows[self.cursor][1].node
        if (key := (self.view, node, width)) not in self._details:
            views = (self.working, self.node_rows, partial(self.depths, height=height))
            self._details[key] = views[self.view](node, width)
        return self._details[key]

    def working(self, node: int, width: int) -> list[Text]:
        origin = int(self.model.tree_.origin[node])
        cuts = [
            f"Pruning: {reason(cut, self.grown)}"
            for cut in self.model.cuts_
            if origin in (cut.node, cut.raised)
        ]
        if self.grown.tree.weight[origin] != self.named.tree.weight[node]:
            cuts.append(
                "A subtree was raised, so more rows come here now. "
                "This is the node as it was grown."
            )
        return lay_out(cuts, width) + NodeWorking(self.model, origin, named=self.grown).lines(width)

    def node_rows(self, node: int, width: int) -> list[Text]:
        cases, data, named = (
            self.model.cases_at(self.model.tree_, node),
            self.model.search_.data,
            self.named,
        )
        partial_rows = bool((cases.weight != 1).any())
        rows = [
            [
                self.dataset.kept_rows[row] + 1,
                *map(named.cell, range(len(data.features)), data.X[row]),
                named.outcome(data.y[row]),
            ]
            + ([trimmed(weight, 2)] if partial_rows else [])
            for row, weight in zip(cases.row[:MAX_ROWS], cases.weight.tolist(), strict=False)
        ]
        header = ["#", *(feature.name for feature in data.features), self.dataset.target] + (
            ["weight"] if partial_rows else []
        )
        more = [f"… and {len(cases.row) - len(rows):,} more."] if len(cases.row) > len(rows) else []
        return lay_out([Grid(header, rows), *more] if rows else ["No rows come here."], width)

    def depths(self, node: int, width: int, height: int) -> list[Text]:
        if self.algorithm not in self.curves:
            return lay_out(["There is no validation error without rows to hold out."], width)
        training, validation = self.curves[self.algorithm]
        limit = self.model.max_depth
        at = len(training) - 1 if limit is None else min(limit, len(training) - 1)
        summary = (
            f"{'No limit' if limit is None else f'Depth {limit}'}: "
            f"training error {readable(training[at], 3)}, validation "
            f"{readable(validation[at], 3)}. Best depth: {validation.argmin()}."
        )
        series = {
            name: list(enumerate(curve[:MAX_PLOTTED].tolist()))
            for name, curve in (("training", training), ("validation", validation))
        }
        unit = "squared error" if self.dataset.data.classes is None else "error rate"
        plot = line_plot(
            series,
            max(30, min(width - 4, 64)),
            max(9, min(height - 1, 18)),
            x_label="depth",
            y_label=unit,
        )
        return lay_out([summary], width) + lay_out([Figure(plot)], width)

    def keys(self) -> list[Key]:
        return [
            Key("down", "Node", partial(self.move, 1)),
            Key("up", "Previous node", partial(self.move, -1), shown=False),
            Key("tab", "View", lambda: self.show_view((self.view + 1) % len(VIEWS))),
            Key("a", "Algorithm", self.next_algorithm),
            Key("minus", "Shallower", partial(self.deepen, -1)),
            Key("plus equals_sign", "Deeper", partial(self.deepen, 1)),
            Key("space pagedown", "Scroll down", partial(self.scroll, 0, 8), shown=False),
            Key("pageup", "Scroll up", partial(self.scroll, 0, -8), shown=False),
            Key("t", "Predict another column", self.ask_target, shown=False),
            self.back_key(),
        ]

    def scroll(self, columns: int, rows: int) -> None:
        self.left += columns
        self.offset += rows

    def move(self, steps: int) -> None:
        self.on_click(str((self.cursor + steps) % len(self.rows)))

    def on_click(self, target: str) -> None:
        self.cursor, self.offset = int(target), 0

    def show_view(self, view: int) -> None:
        def plot(curves: tuple[Any, Any]) -> None:
            self.curves[self.algorithm], self.view = curves, view
            self._details.clear()

        self.offset = 0
        if (
            VIEWS[view] == "Depth"
            and self.algorithm not in self.curves
            and len(self.dataset.data) > 1
        ):
            WaitingPage(
                self.host, "Cross-validating", partial(errors_by_depth, self.model), plot
            ).start()
        else:
            self.view = view

    def next_algorithm(self) -> None:
        if self.dataset.data.classes is None:
            self.host.flash("Only CART predicts a number.")
        else:
            self.refit((self.algorithm + 1) % len(ALGORITHMS), self.model.max_depth)

    def deepen(self, levels: int) -> None:
        depth = self.model.grown_.depth
        unlimited = levels > 0 and (self.model.max_depth is None or depth < self.model.max_depth)
        self.refit(self.algorithm, None if unlimited else max(0, depth + levels))

    def ask_target(self) -> None:
        columns = ", ".join(feature.name for feature in self.dataset.data.features[:60])
        question = f"Which column should the tree predict?\n\n{columns}"
        self.host.open(
            AskPage(self.host, self.title, question, partial(explore, self.host, self.source))
        )
