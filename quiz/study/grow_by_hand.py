"""A tree being grown by hand. With a method each move is checked; without, any move is allowed."""

from engine.textbook.examples import Examples
from engine.textbook.learn import ID3, Method
from engine.textbook.questions import Question
from engine.textbook.tree import Node, Place
from quiz.document.blocks import Sketch
from quiz.marking.tree_moves import explained, objection
from quiz.marking.tree_words import place_name
from quiz.marking.verdict import Marking, Verdict
from quiz.problem.trees import sketch


class Growing:
    """A node with neither a label nor a question is still to be decided."""

    def __init__(self, sample: Examples, method: Method | None, *, checked: bool = True) -> None:
        self.sample = sample
        self.method = method or ID3
        self.checked = checked and method is not None
        # Without a method the rows are a formula's truth table, which the learner must work out.
        self.shows_rows = method is not None
        self.tree = Node(tally=sample.tally)
        self._made: list[Node] = []

    @property
    def open_places(self) -> list[Place]:
        places = self.tree.places(self.sample)
        return [place for place in places if not (place.node.label or place.node.question)]

    def sketch(self) -> Sketch:
        return sketch(self.tree, counted=self.shows_rows)

    def questions(self, place: Place) -> dict[str, list[Question]]:
        """What could be asked there, by feature. It is offered at pure nodes too."""
        here = place.examples
        return {
            name: found for name in here.columns if (found := self.method.questions(here, name))
        }

    def play(self, place: Place, move: Node) -> Marking | None:
        """Make the move unless it is wrong. A tied choice is followed as the learner made it."""
        if self.checked and (why := objection(self.method, place, move)):
            return Marking(Verdict.WRONG, f"Not that move: at {place_name(place)}, {why}.")
        node, parts = place.node, move.question.divide(place.examples) if move.question else []
        node.label, node.question = move.label, move.question
        node.children = [Node(tally=part.tally) for part in parts]
        self._made.append(node)
        return Marking(Verdict.CORRECT, explained(self.method, place)) if self.checked else None

    def undo(self) -> None:
        if self._made:
            node = self._made.pop()
            node.label, node.question, node.children = None, None, []
