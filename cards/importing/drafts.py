"""Decides where each card of raw notes begins."""

from dataclasses import dataclass, field

from cards.importing import wording
from cards.importing.passages import Kind, Passage

END = Passage(0, Kind.QUESTION, [], "", True)


@dataclass
class Draft:
    front: list[Passage]
    back: list[Passage] = field(default_factory=list)
    subheadings: int = 0
    step: int = 0  # where a numbered list in the answer has got to

    @property
    def question(self) -> str:
        lines = (
            part.text if part is self.front[0] or part.kind is Kind.PROSE else as_written([part])
            for part in self.front
        )
        return "\n".join(lines).strip()

    def add(self, part: Passage, after: Passage) -> None:
        """Only an answer that begins with a sub-heading is expected to have more of them."""
        first = not any(earlier.text for earlier in self.back[:2])
        self.back.append(part)
        if part.kind is Kind.NUMBERED:
            self.step = part.number or 0
        labelled = part.kind is Kind.ANSWER and after.kind is Kind.DETAIL
        heads = (part.heads and not after.heads) or (labelled and wording.is_heading(part.text))
        if heads and (first or self.subheadings) and not part.text.endswith(":"):
            self.subheadings += 1


def is_bare(draft: Draft) -> bool:
    first = draft.front[0]
    labelled = first.kind is Kind.QUESTION or any(p.kind is Kind.ANSWER for p in draft.back[:1])
    return not labelled and not wording.is_question(first.text) and len(draft.front) == 1


def as_written(passages: list[Passage], *, labels: bool = True) -> str:
    lines: list[str] = []
    for part in passages:
        if part.spaced and lines and lines[-1]:
            lines.append("")
        if labels or part.kind is not Kind.ANSWER or part is not passages[0]:
            lines += part.written
        elif part.text:
            lines.append(part.text)
    return "\n".join(lines).strip("\n")


class Sorter:
    """Gives each passage to a question, to an answer or to neither."""

    def __init__(self, passages: list[Passage]) -> None:
        self.passages = [part for part in passages if part.kind is not Kind.RULE]
        self.drafts: list[Draft] = []
        self.number = 0
        asking = [part for part in passages if part.asks]
        labelled = [part for part in passages if part.kind is Kind.QUESTION]
        self.spaced = sum(part.spaced for part in asking + labelled) > max(
            1, len(asking + labelled) / 2
        )
        self.labelled = len(labelled) > 2 * len(asking) and len(labelled) > 1

    def sorted(self) -> tuple[list[Draft], list[list[Passage]]]:
        loose: list[list[Passage]] = []
        draft: Draft | None = None
        padded = [*self.passages, END, END]
        for at, part in enumerate(self.passages):
            after, later = padded[at + 1], padded[at + 2]
            if draft and not draft.back and self._extends(draft, part, after):
                draft.front.append(part)
            elif self._is_title(draft, part, after):
                loose.append([part])
                draft = None
            elif self._opens(draft, part, after, later):
                self.drafts.append(draft := Draft([part]))
                self.number = part.number or self.number
            elif draft:
                draft.add(part, after)
            elif loose and at and loose[-1][-1] is padded[at - 1] and not loose[-1][0].heads:
                loose[-1].append(part)
            else:
                loose.append([part])
        self._find_unlabelled_answers()
        return self.drafts, loose

    def _find_unlabelled_answers(self) -> None:
        """After "Question 2" with no "Answer 2", all that follows is still in its front."""
        for draft in self.drafts:
            if not draft.back and draft.front[0].kind is Kind.QUESTION:
                keep = 1 if draft.front[0].text else 2
                draft.front, draft.back = draft.front[:keep], draft.front[keep:]

    def _extends(self, draft: Draft, part: Passage, after: Passage) -> bool:
        first = draft.front[0]
        if part.kind in (Kind.QUESTION, Kind.ANSWER):
            return False
        if first.kind is Kind.QUESTION and (first.number is not None or self.labelled):
            return True
        if not draft.front[-1].text or (after.kind is Kind.ANSWER and not part.asks):
            return part.kind is not Kind.NUMBERED
        if not part.asks:
            return False
        follows_up = wording.REFERS_BACK.search(part.text) or wording.RHETORICAL.match(part.text)
        together = not part.spaced and (self.spaced or bool(follows_up))
        return (together or not wording.is_question(draft.front[-1].text)) and not _stops(after)

    def _is_title(self, draft: Draft | None, part: Passage, after: Passage) -> bool:
        if part.kind is not Kind.PROSE or part.asks or (draft and not draft.back):
            return False
        if wording.DIVISION.match(part.text) and len(part.text) < 80 and part.text[-1] != ".":
            return draft is None or _stops(after) or after.heads
        numbered = after.kind is Kind.NUMBERED and wording.is_question(after.text)
        if not (part.heads and (_stops(after) or numbered or (not draft and after.heads))):
            return False
        if draft is None or part.written[0].startswith("#"):
            return True
        # A short last line of an answer looks much the same, so more is asked of a title here.
        words = [word for word in part.text.split() if len(word) > 3]
        grand = all(word[0].isupper() for word in words) or not draft.back[0].spaced
        return after is not END and part.spaced and grand and draft.back[-1].text.endswith(".")

    def _opens(self, draft: Draft | None, part: Passage, after: Passage, later: Passage) -> bool:
        if part.kind is Kind.NUMBERED:
            return self._opens_numbered(draft, part, after)
        if part.kind is not Kind.PROSE:
            return part.kind is Kind.QUESTION
        task = wording.is_task(part.text)
        if after.kind is Kind.ANSWER and after.number is None and (part.asks or part.heads or task):
            return True
        scene = not part.asks and part.spaced and self.spaced and after.asks and not after.spaced
        scene = scene and not _stops(later) and not wording.RHETORICAL.match(after.text)
        if draft is None:
            return part.asks or part.heads or scene or (task and not _stops(after))
        if draft.front[0].number is not None or (self.spaced and not part.spaced):
            return False
        several = len(wording.sentences(part.text)) > 1
        if not draft.back:
            return part.asks and not several and not wording.RHETORICAL.match(part.text)
        last = draft.back[-1].text
        if not last or last.endswith(":") or self.labelled:
            return False
        if part.asks:
            rhetorical = wording.RHETORICAL.match(part.text) or (several and _stops(after))
            return not rhetorical and not wording.sentences(part.text)[-1].startswith("But ")
        if task:
            return not (_stops(after) or wording.is_task(last) or wording.is_task(after.text))
        return scene or (part.heads and _heads_card(draft, part, after))

    def _opens_numbered(self, draft: Draft | None, part: Passage, after: Passage) -> bool:
        asks = wording.is_question(part.text)
        if after.kind is Kind.ANSWER:
            return True
        if draft is None:
            return asks or after.kind is not Kind.NUMBERED
        if draft.front[0].kind is not Kind.NUMBERED:
            listed = not draft.back or draft.back[-1].text.endswith(":") or draft.step
            own = draft.front[0].number is None and after.kind is not Kind.NUMBERED
            return asks and own and not listed and not _stops(after)
        if draft.step and part.number == draft.step + 1:
            return asks and part.number == self.number + 1
        return part.number == self.number + 1 or (asks and (part.number or 0) > self.number)


def _stops(part: Passage) -> bool:
    return part.kind is Kind.QUESTION or (part.asks and not wording.RHETORICAL.match(part.text))


def _heads_card(draft: Draft, part: Passage, after: Passage) -> bool:
    """Whether a heading begins a new card, as against a part of the answer in hand."""
    if _stops(after) or wording.ASPECT.match(part.text):
        return False
    if part.text.endswith(":"):
        return draft.front[0].text.endswith(":") and draft.front[0].heads
    if after.heads and not (wording.ASPECT.match(after.text) or after.text.endswith(":")):
        return is_bare(draft) and draft.back[-1].heads and len(draft.back) == 1
    if len(draft.back) > 1 and draft.back[-1].heads and draft.back[-2].heads:
        return part.spaced and not draft.back[-1].spaced  # else a list without bullets goes on
    question = " ".join(line.text for line in draft.front[:2])[: wording.MAX_QUESTION]
    return not draft.subheadings or not (
        draft.subheadings < wording.promised(question) or wording.mentions(question, part.text)
    )
