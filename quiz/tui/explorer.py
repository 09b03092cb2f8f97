"""The explorer: move through a table's tree, beside each node's working and rows."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.widgets import Tab, Tabs

from engine.arrays import Array
from engine.estimators.tree_learner import TreeLearner
from quiz.document.blocks import Block, Stage
from quiz.document.numbers import counted
from quiz.errors import Refusal
from quiz.explain import fitting
from quiz.explain.held_out_error import errors_by_depth
from quiz.explain.labels import Named
from quiz.explain.node import node_blocks
from quiz.tables import BUNDLED, Dataset, dataset_from, read_table
from quiz.tui.screen import TutorScreen
from quiz.tui.widgets.dialogs import Ask, AskPath, Choose, Report, Wait
from quiz.tui.widgets.document import Document, Pane
from quiz.tui.widgets.menu import Entry
from quiz.tui.widgets.node_tree import NodeTree
from quiz.views.explorer import depth_blocks, row_blocks

MAX_NODES = 2000
VIEWS = ("Working", "Rows", "Depth")
ALGORITHMS: Sequence[tuple[str, str, dict[str, Any]]] = (
    ("ID3", "id3", {}),
    ("ID3 with Gini", "id3", {"criterion": "gini"}),
    ("C4.5 (J48)", "c45", {}),
    ("C4.5 (textbook)", "c45", {"textbook": True}),
    ("CART", "cart", {}),
)
Loaded = tuple[str, Dataset, int, TreeLearner]


def choose_table(app: App[None]) -> Choose:
    def show(loaded: Loaded) -> None:
        app.push_screen(ExplorerScreen(*loaded))

    def bundled(name: str) -> None:
        app.push_screen(Wait("Learning", partial(load, name), show))

    def own() -> None:
        which = "Which file? CSV, TSV, xlsx, ARFF and Markdown tables all work."
        app.push_screen(AskPath("Your own table", which, load, show))

    entries = [Entry(f"{name}\n   {by}", partial(bundled, name)) for name, by in BUNDLED.items()]
    return Choose("Explore a table", [*entries, Entry("Your own file…", own)])


def load(source: str, report: Report, target: str | None = None) -> Loaded:
    path = "./-" if source == "-" else source  # Standard input is the keyboard here.
    dataset = dataset_from(read_table(path), target=target)
    suited, _ = fitting.default_algorithm(dataset.data)
    algorithm = [name for _, name, _ in ALGORITHMS].index(suited)
    return source, dataset, algorithm, _fit(dataset, algorithm, None, report)


def _fit(dataset: Dataset, algorithm: int, depth: int | None, report: Report) -> TreeLearner:
    _, name, settings = ALGORITHMS[algorithm]
    model = fitting.fit(name, dataset.data, report, max_depth=depth, **settings)
    assert isinstance(model, TreeLearner)
    return model


class ExplorerScreen(TutorScreen):
    BINDINGS = [
        Binding("tab", "next_view", "View"),
        Binding("f", "fold", "Unfold"),
        Binding("a", "next_algorithm", "Algorithm"),
        Binding("minus", "deepen(-1)", "Shallower"),
        Binding("plus,equals_sign", "deepen(1)", "Deeper"),
        Binding("space,pagedown", "page(1)", "Scroll down", show=False, priority=True),
        Binding("pageup", "page(-1)", "Scroll up", show=False, priority=True),
        Binding("t", "ask_target", "Predict another column", show=False),
    ]
    HELP = (
        "The arrows choose a node. Depth shows the error of the unpruned tree cut at each depth, "
        "on its training rows and by five-fold cross-validation."
    )

    def __init__(self, source: str, dataset: Dataset, algorithm: int, model: TreeLearner) -> None:
        super().__init__()
        self.source, self.dataset, self.algorithm = source, dataset, algorithm
        self.named = Named(model)
        self.curves: dict[int, tuple[Array, Array]] = {}
        self.nodes, self.details = NodeTree(), Document()
        self.tabs = Tabs(*(Tab(view, id=view) for view in VIEWS))
        self.tabs.can_focus = False
        self.pane = Pane("", self.details)

    def body(self) -> ComposeResult:
        yield Container(self.nodes, Vertical(self.tabs, self.pane, id="detail"), id="beside")

    def on_mount(self) -> None:
        self._adopt(self.algorithm, self.named.model)

    def _adopt(self, algorithm: int, model: TreeLearner) -> None:
        self.algorithm, self.named = algorithm, Named(model)
        limit = "" if model.max_depth is None else f" · depth ≤ {model.max_depth}"
        leaves = counted(model.get_n_leaves(), "leaf", "leaves")
        self.set_heading(self.dataset.name, f"predicting {self.dataset.target}")
        self.set_status(f"{ALGORITHMS[algorithm][0]}{limit} · {leaves}")
        self.nodes.show(self.named.sketch(MAX_NODES), self.named.legend)
        self._show_details()

    def _show_details(self) -> None:
        node, view = self.nodes.chosen, self.tabs.active
        blocks: list[Block]
        if view == "Depth":
            blocks = depth_blocks(self.curves.get(self.algorithm), self.named.model)
        elif view == "Rows":
            blocks = row_blocks(self.dataset, self.named, node)
        else:
            blocks = [*node_blocks(self.named, node), *(() if node else self.dataset.notes)]
        # The winner's sums come first, and stay open.
        losers = [n for n, block in enumerate(blocks) if isinstance(block, Stage)][1:]
        self.details.show(blocks, self.named.legend, losers)
        self.pane.retitle("Error by depth" if view == "Depth" else f"At {self.named.place(node)}")
        self.pane.scroll_home(animate=False, immediate=True)

    def on_tree_node_highlighted(self) -> None:
        self._show_details()

    def on_tabs_tab_activated(self) -> None:
        def plot(curves: tuple[Array, Array]) -> None:
            self.curves[self.algorithm] = curves
            self._show_details()

        self._show_details()
        is_due = self.tabs.active == "Depth" and self.algorithm not in self.curves
        if is_due and len(self.dataset.data) > 1:
            job = partial(errors_by_depth, self.named.model)
            self.app.push_screen(Wait("Cross-validating", job, plot))

    def _refit(self, algorithm: int, depth: int | None) -> None:
        def adopt(model: TreeLearner) -> None:
            self._adopt(algorithm, model)
            self.on_tabs_tab_activated()

        self.app.push_screen(Wait("Learning", partial(_fit, self.dataset, algorithm, depth), adopt))

    def action_next_view(self) -> None:
        self.tabs.action_next_tab()

    def action_fold(self) -> None:
        self.details.fold_or_unfold()

    def action_page(self, pages: int) -> None:
        self.pane.scroll_relative(
            y=pages * (self.pane.size.height - 1), animate=False, immediate=True
        )

    def action_next_algorithm(self) -> None:
        if self.named.classes is None:
            raise Refusal("only CART predicts a number")
        self._refit((self.algorithm + 1) % len(ALGORITHMS), self.named.model.max_depth)

    def action_deepen(self, levels: int) -> None:
        depth, limit = self.named.model.grown_.depth, self.named.model.max_depth
        unlimited = levels > 0 and (limit is None or depth < limit)
        self._refit(self.algorithm, None if unlimited else max(0, depth + levels))

    def action_ask_target(self) -> None:
        def predict(target: str) -> None:
            job = partial(load, self.source, target=target)
            self.app.call_later(self.app.push_screen, Wait("Learning", job, replace))

        def replace(loaded: Loaded) -> None:
            self.app.switch_screen(ExplorerScreen(*loaded))

        columns = ", ".join(feature.name for feature in self.dataset.data.features[:60])
        question = f"Which column should the tree predict?\n\n{columns}"
        self.app.push_screen(Ask(self.dataset.name, question, predict))
