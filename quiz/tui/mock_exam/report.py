"""After a mock exam: marking the open questions, and the report."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, OptionList

from quiz.document.numbers import percent
from quiz.study.mock_exam.marks import Marked, close_paper, weak_kinds
from quiz.study.mock_exam.paper import OPEN, Paper, PaperQuestion
from quiz.study.practice import Practice
from quiz.tui.messages import refusals_shown
from quiz.tui.screen import TutorScreen
from quiz.tui.study.practice import PracticeScreen
from quiz.tui.widgets.button import FlatButton
from quiz.tui.widgets.dialogs import Read
from quiz.tui.widgets.document import Document, Pane
from quiz.tui.widgets.menu import Entry, Menu
from quiz.views.mock_exam import gist, marked_blocks, marks_line, open_answer_blocks, topics_grid

OWN_MARKS = ("Wrong", "Partly right", "Right")


def after_handing_in(paper: Paper) -> TutorScreen:
    unmarked = [q for q in paper.questions if q.form == OPEN and q.attempted and q.own_mark is None]
    return OwnMarkScreen(paper, unmarked[0]) if unmarked else ReportScreen(paper)


class OwnMarkScreen(TutorScreen):
    BINDINGS = [
        Binding(str(marks), f"give({marks})", label) for marks, label in enumerate(OWN_MARKS)
    ]
    HEADING = "Mark your own answer"

    def __init__(self, paper: Paper, question: PaperQuestion) -> None:
        super().__init__()
        self.paper, self.question = paper, question

    def body(self) -> ComposeResult:
        answer = Document(open_answer_blocks(self.collection, self.question))
        buttons = (FlatButton(f"{n} {text}", name=str(n)) for n, text in enumerate(OWN_MARKS))
        pane = Pane("Compare your answer with the card", answer, can_focus=True)
        yield Vertical(pane, Horizontal(*buttons, id="grades"), id="card")

    def on_button_pressed(self, event: Button.Pressed) -> None:
        with refusals_shown(self):
            self.action_give(int(event.button.name or 0))

    def action_give(self, marks: int) -> None:
        self.question.own_mark = marks
        self.paper.save(self.collection)
        self.app.switch_screen(after_handing_in(self.paper))


class ReportScreen(TutorScreen):
    BINDINGS = [Binding("p", "practise", "Practise weak spots")]

    def __init__(self, paper: Paper) -> None:
        super().__init__()
        self.paper, self.detail = paper, Document()
        self.marked: list[tuple[int, Marked]] = []

    def body(self) -> ComposeResult:
        with refusals_shown(self):
            marked, result = close_paper(self.collection, self.paper)
            self.marked = sorted(enumerate(marked, 1), key=lambda pair: pair[1].is_full)
            self.set_heading("Mock exam", f"{result.score} ({percent(result.share)})")
            entries = []
            for number, each in self.marked:
                show, about = (
                    partial(self._open, number, each),
                    gist(self.collection, each.question),
                )
                entries.append(Entry(marks_line(number, each), show, about))
            topics = Pane("Marks by topic", Document([topics_grid(result)]), id="report")
            yield Vertical(topics, Menu(entries, "Questions, lost marks first"))
            yield Pane("How it was marked", self.detail, id="aside")

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.detail.show(*marked_blocks(self.collection, self.marked[event.option_index][1]))

    def _open(self, number: int, marked: Marked) -> None:
        self.app.push_screen(Read(f"Question {number}", *marked_blocks(self.collection, marked)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "practise" or bool(weak_kinds([each for _, each in self.marked]))

    def action_practise(self) -> None:
        kinds = weak_kinds([each for _, each in self.marked])
        self.app.push_screen(PracticeScreen(Practice(self.collection, kinds)))
