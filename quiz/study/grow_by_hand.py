"""A tree being grown by hand. With a method each move is checked; without, any move is allowed."""

from quiz.exercises.hand_tree import HandTree, Place, explained, objection
from quiz.exercises.questions import METHODS, Method, Question
from quiz.marking.verdict import Marking, Verdict
from quiz.problem.sample import Sample


class Growing:
    def __init__(self, sample: Sample, method: Method | None, *, checked: bool = True) -> None:
        self.sample = sample
        self.method = method or METHODS["id3"]
        self.checked = checked and method is not None
        self.tree = HandTree()
        self._made: list[HandTree] = []

    @property
    def open_places(self) -> list[Place]:
        return [
            place
            for place in self.tree.places(self.sample)
            if not (place.node.label or place.node.question)
        ]

    def questions(self, place: Place) -> dict[str, list[Question]]:
        """What could be asked there, by feature. It is offered at pure nodes too."""
        found: dict[str, list[Question]] = {}
        for question in self.method.questions(place.sample):
            found.setdefault(question.feature, []).append(question)
        return found

    def play(self, place: Place, move: HandTree) -> Marking | None:
        """Make the move unless it is wrong. A tied choice is followed as the learner made it."""
        if self.checked and (why := objection(self.method, place, move)):
            return Marking(Verdict.WRONG, f"Not at {place.name}: {why}.")
        node = place.node
        node.label, node.question = move.label, move.question
        node.children = [HandTree() for _ in move.question.edges] if move.question else []
        self._made.append(node)
        return Marking(Verdict.CORRECT, explained(self.method, place)) if self.checked else None

    def undo(self) -> None:
        if self._made:
            node = self._made.pop()
            node.label, node.question, node.children = None, None, []
