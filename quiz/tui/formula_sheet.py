"""Every formula on one page."""

from rich.text import Text

from quiz.render.terminal import hanging, pad
from quiz.tui.page import Key, Page
from quiz.working.formulas import SHEET


class FormulaSheetPage(Page):
    title = "Formulas"

    def body(self, width: int) -> list[Text]:
        lines: list[Text] = []
        for topic, formulas in SHEET.items():
            lines += ([Text()] if lines else []) + [Text(topic, "heading")]
            for name, formula in formulas.items():
                lines += hanging(
                    Text(pad(f"  {name}", min(24, width // 2)), "muted"), Text(formula), width
                )
        return lines

    def keys(self) -> list[Key]:
        return [Key("escape ctrl+f", "Back", self.host.back)]
