"""A decision tree that the cursor moves through."""

from rich.style import Style
from rich.text import Span, Text
from textual.widgets import Tree
from textual.widgets.tree import TreeNode

from cards.fileio.text import printable
from quiz.document.blocks import Legend, Sketch
from quiz.render.classes import coloured
from quiz.render.trees import node_titles
from quiz.tui.theme import ROLES


class NodeTree(Tree[int]):
    def __init__(self) -> None:
        super().__init__(Text())
        self.border_title, self.guide_depth = "Tree", 3

    @property
    def chosen(self) -> int:
        return (self.cursor_node or self.root).data or 0

    def show(self, sketch: Sketch, legend: Legend) -> None:
        def label(lead: str, node: Sketch) -> Text:
            return coloured(Text(printable(lead + "  ".join(node_titles(node, legend)))), legend)

        self.reset(label("", sketch), sketch.node)
        waiting = [(self.root.expand(), sketch)]
        for parent, node in waiting:
            for edge, child in node.branches:
                add = parent.add if child.branches else parent.add_leaf
                waiting.append((add(label(f"{edge}: ", child), child.node).expand(), child))
        self.cursor_line = 0

    def render_label(self, node: TreeNode[int], base_style: Style, style: Style) -> Text:
        """Turns roles into the theme's colours, which would not read under the cursor."""
        text = super().render_label(node, base_style, style)
        text.spans = [self._in_colour(span, node is self.cursor_node) for span in text.spans]
        return text

    def _in_colour(self, span: Span, is_cursor: bool) -> Span:
        if not isinstance(span.style, str) or span.style not in ROLES:
            return span
        colour = self.app.theme_variables.get(ROLES[span.style].lstrip("$"), "")
        return span._replace(style="" if is_cursor else colour)
