"""Growing a tree by hand: pick a node, see its rows, and choose a split or a leaf."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from rich.text import Text

from quiz.document.blocks import Grid
from quiz.document.numbers import fixed, trimmed
from quiz.exercises.hand_tree import HandTree, Place
from quiz.exercises.questions import Question
from quiz.marking.calculator import calculate
from quiz.marking.tree import TreeAnswer
from quiz.marking.verdict import Marking, Unreadable
from quiz.problem.problem import Problem
from quiz.render.terminal import grid, lay_out, wrap
from quiz.render.trees import tree_lines
from quiz.study.attempt import Attempt, Hint, Rung
from quiz.study.grow_by_hand import Growing
from quiz.tui.formula_sheet import FormulaSheetPage
from quiz.tui.page import Host, Key, Page, clickable
from quiz.views.verdict import marking_lines

HERE = "▸ ? ◂"
Move = tuple[str, Callable[[], None]]


class GrowPage(Page):
    about = (
        "The node marked ▸ ? ◂ is the one to decide. "
        "The box is a calculator for working out scores; "
        "asking to see them counts as a hint."
    )
    invitation = "a calculator, if you want one"

    def __init__(
        self,
        host: Host,
        problem: Problem,
        answer: TreeAnswer,
        then: Callable[[str], object],
        attempt: Attempt | None = None,
    ) -> None:
        """Without an attempt, as in an exam, no move is checked."""
        super().__init__(host)
        self.problem, self.then, self.attempt = problem, then, attempt
        self.growing = Growing(answer.sample, answer.method, checked=attempt is not None)
        self.shows_rows = answer.method is not None
        self.title = (
            f"Grow by hand · {answer.method.name}, by {answer.method.score_name}"
            if answer.method
            else "Build the tree"
        )
        self.node = self.pointer = 0
        self.feature: str | None = None  # whose thresholds or groupings are on offer
        self.scored: Place | None = None
        self.marking: Marking | None = None

    @property
    def place(self) -> Place | None:
        places = self.growing.open_places
        return places[self.node % len(places)] if places else None

    def body(self, width: int) -> list[Text]:
        place = self.place
        sketch = self.growing.tree.sketch()
        for drawn, each in zip(
            sketch.walk(), self.growing.tree.places(self.growing.sample), strict=True
        ):
            if place and each.node is place.node:
                drawn.label = HERE
        details = self._details(place, width) if place else []
        room = width - max((line.cell_len for line in details), default=0) - 3
        picture = [
            Text(line) for line in tree_lines(sketch, width if not details else max(room, 0))
        ]
        left = max(line.cell_len for line in picture)
        for line in picture:
            line.highlight_words([HERE], "heading")
        heading = [] if self.shows_rows else [*lay_out(self.problem.prompt, width), Text()]
        if left > room:
            return (
                heading
                + details
                + ([Text()] if details else [])
                + [Text(line) for line in tree_lines(sketch, width)]
            )
        pairs = zip_longest(picture, details, fillvalue=Text())
        return heading + [Text.assemble(a, " " * (room + 3 - a.cell_len), b) for a, b in pairs]

    def _details(self, place: Place, width: int) -> list[Text]:
        if not self.shows_rows:
            return []
        sample = place.sample
        lines = wrap(
            Text(f"At {place.name}" if sample.rows else f"No rows come to {place.name}", "heading"),
            width // 2 + 4,
        )
        if sample.rows:
            lines += grid(sample.grid(), 0)
        if self.scored and self.scored.node is place.node and sample.is_mixed:
            method = self.growing.method
            scores = [
                [question.title, fixed(score)] for question, score in method.scores(sample).items()
            ]
            lines += [Text(), *grid(Grid(["Split", method.score_name], scores), width)]
        return lines

    def moves(self) -> list[Move]:
        if not (place := self.place):
            return []
        questions = self.growing.questions(place)
        if self.feature:
            return [
                (q.title.removeprefix(self.feature).strip(), partial(self.play, HandTree(None, q)))
                for q in questions[self.feature]
            ]
        splits: list[Move] = [
            (f"split on {name}", partial(self.split, found)) for name, found in questions.items()
        ]
        return splits + [
            (f"leaf: {label}", partial(self.play, HandTree(label)))
            for label in place.sample.classes
        ]

    def notice(self, width: int) -> list[Text]:
        lines = [Text(f"{self.feature}: " if self.feature else "")]
        for number, (name, _) in enumerate(self.moves()):
            here = number == self.pointer
            button = clickable(
                Text(f"{'▸' if here else ' '} {name} ", "selected" if here else ""), str(number)
            )
            if lines[-1].cell_len + button.cell_len > width:
                lines.append(Text())
            lines[-1] = Text.assemble(lines[-1], button, " ")
        return (marking_lines(self.marking, width) if self.marking else []) + lines

    def echo(self) -> Text:
        try:
            return Text(f"= {trimmed(calculate(self.typed).value)}" if self.typed else "", "muted")
        except Unreadable as reason:
            return Text(f"… {reason}", "muted")

    def keys(self) -> list[Key]:
        undo = Key("ctrl+z", "Undo", self.undo, not self.growing.checked)
        if not self.place:
            return [Key("enter", "Hand it in", self.hand_in), undo, self.back_key()]
        scores = [Key("ctrl+t", "Scores", self.show_scores)] if self.growing.checked else []
        return [
            Key("enter", "Work it out", self.work_out)
            if self.typed
            else Key("enter", "Choose", lambda: self.on_click(str(self.pointer))),
            Key("down", "Move", partial(self.point, 1)),
            Key("up", "Previous move", partial(self.point, -1), shown=False),
            *(
                [
                    Key("right", "Move", partial(self.point, 1), False),
                    Key("left", "Previous move", partial(self.point, -1), False),
                ]
                if not self.typed
                else []
            ),
            Key("tab", "Next node", partial(self.go_to, self.node + 1)),
            *scores,
            undo,
            *(
                [
                    Key(
                        "ctrl+f",
                        "Formulas",
                        lambda: self.host.open(FormulaSheetPage(self.host)),
                        False,
                    )
                ]
                if self.attempt
                else []
            ),
            Key(
                "escape", "Back", partial(self.go_to, self.node) if self.feature else self.host.back
            ),
        ]

    def work_out(self) -> None:
        """Enter after a sum must not also make a move."""
        self.host.flash(f"{self.typed} {self.echo().plain}")
        self.typed = ""

    def point(self, steps: int) -> None:
        self.pointer = (self.pointer + steps) % len(self.moves())

    def go_to(self, node: int) -> None:
        self.node, self.pointer, self.feature = node, 0, None

    def on_click(self, target: str) -> None:
        self.moves()[int(target)][1]()

    def split(self, questions: list[Question]) -> None:
        if len(questions) == 1:
            self.play(HandTree(None, questions[0]))
        else:
            self.feature, self.pointer = questions[0].feature, 0

    def play(self, move: HandTree) -> None:
        assert self.place
        self.node %= len(self.growing.open_places)
        self.marking = self.growing.play(self.place, move)
        if self.attempt and self.marking:
            self.attempt.count(self.marking)
        self.go_to(self.node)
        self.typed = ""

    def undo(self) -> None:
        self.growing.undo()
        self.marking = None
        self.go_to(0)

    def show_scores(self) -> None:
        self.scored = self.place
        if self.attempt and not self.attempt.hints:
            self.attempt.hints.append(Hint(Rung.IDEA))

    def hand_in(self) -> None:
        self.host.back()
        self.then(self.growing.tree.text())
