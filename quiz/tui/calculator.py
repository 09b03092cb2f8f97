"""The working from counts alone: for a split, or for a confusion matrix."""

import re

from rich.text import Text

from engine.metrics import Outcomes
from quiz.errors import Refusal
from quiz.explain.classifier_report import outcome_lines
from quiz.explain.from_counts import counts_lines, read_counts
from quiz.render.terminal import lay_out
from quiz.tui.page import Page

CELL = re.compile(r"([tf][pn]) *[=:]? *(\d{1,12})\b(?![.]\d)", re.IGNORECASE)
GUIDE = (
    "Type counts, and the working appears as you go.",
    "  9,5                       one node: its entropy and Gini\n"
    "  2,3/4,0/3,2               a split: each branch's class counts\n"
    "  tp=8 fp=2 fn=4 tn=86      a confusion matrix: every metric",
)


class CalculatorPage(Page):
    title = "Calculator"
    about = "\n\n".join(GUIDE)
    invitation = "2,3/4,0/3,2  or  tp=8 fp=2 fn=4 tn=86"

    def body(self, width: int) -> list[Text]:
        try:
            return self.working(width) if self.typed.strip() else lay_out(GUIDE, width)
        except Refusal as reason:
            return lay_out([*GUIDE, f"… {reason}"], width)

    def working(self, width: int) -> list[Text]:
        if not re.search("[tf]", self.typed, re.IGNORECASE):
            return counts_lines(read_counts(self.typed), width)
        cells = {name.lower(): int(count) for name, count in CELL.findall(self.typed)}
        if not cells.keys() >= {"tp", "fp", "fn"}:
            raise Refusal("give whole counts for tp, fp and fn, and for tn if it is known")
        return outcome_lines(Outcomes(**{"tn": 0} | cells), width, tn_known="tn" in cells)
