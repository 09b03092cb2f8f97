"""Decides where each card of raw notes begins."""

from cards.transfer.raw_notes import glossary
from cards.transfer.raw_notes import line_cues as wording
from cards.transfer.raw_notes.drafts import Draft
from cards.transfer.raw_notes.passages import Kind, Passage, split

END = Passage(0, Kind.QUESTION, [], "", True)


class Sorter:
    """Gives each passage to a question, to an answer or to neither."""

    def __init__(self, passages: list[Passage]) -> None:
        self.passages = [part for part in passages if part.kind is not Kind.RULE]
        self.drafts: list[Draft] = []
        self.number = 0
        self.has_glossary = self.has_lists = False  # whether earlier cards took these forms
        asking = [part for part in passages if part.asks]
        labelled = [part for part in passages if part.kind is Kind.QUESTION]
        questions = asking + labelled
        self.spaced = sum(part.spaced for part in questions) > max(1, len(questions) / 2)
        self.labelled = len(labelled) > 2 * len(asking) and len(labelled) > 1

    def sorted(self) -> tuple[list[Draft], list[list[Passage]]]:
        loose: list[list[Passage]] = []
        draft: Draft | None = None
        padded = [*self.passages, END, END]
        for at, part in enumerate(self.passages):
            after, later = padded[at + 1], padded[at + 2]
            if draft and draft.defines and not glossary.elaborates(draft.back[-1], part):
                draft = None
            if draft and not draft.back and self._extends(draft, part, after):
                draft.front.append(part)
            elif (not draft or draft.back) and glossary.is_title(part, after, later, first=not at):
                loose.append([part])
                draft = None
            elif (term := glossary.entry(part, after)) and self._is_free(draft, part, after):
                front, back = split(part, term.end("term"), term.end())
                self.drafts.append(draft := Draft([front], [back], defines=True))
                self.has_glossary = True
            elif draft and draft.defines:
                draft.add(part, after)
            elif self._is_title(draft, part, after):
                loose.append([part])
                draft = None
            elif self._opens(draft, part, after, later):
                self.drafts.append(draft := Draft([part]))
                self.number = part.number or self.number
                self.has_lists |= part.heads and part.text.endswith(":")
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

    def _is_free(self, draft: Draft | None, part: Passage, after: Passage) -> bool:
        """Whether a glossary line stands outside the answer in hand."""
        if draft is None:
            return True
        if self.labelled or not _ends_at_gap(draft, part):
            return False
        listing = any(glossary.entry(line, END) for line in draft.back[-2:])
        if listing or wording.mentions(draft.front[0].text[: wording.MAX_QUESTION], part.text):
            return False
        return self.has_glossary or bool(glossary.entry(after, END))

    def _heads_list(self, draft: Draft, part: Passage, after: Passage) -> bool:
        """Whether "Heading:" over a list is a card. No one sign is enough, so two must agree."""
        if not (part.spaced and part.text.endswith(":")):
            return False
        if after.kind not in (Kind.DETAIL, Kind.NUMBERED) or len(part.text.split()) < 2:
            return False
        question = draft.front[0].text[: wording.MAX_QUESTION]
        leans = wording.CONNECTIVE.match(part.text) or wording.REFERS_BACK.search(part.text)
        divided = draft.subheadings or any(
            line.heads and line.text.endswith(":") for line in draft.back[:2]
        )
        if leans or divided or wording.ASPECT.match(part.text):
            return False
        shared = wording.subjects(question) & wording.subjects(part.text)
        if shared & wording.subjects(part.text.split()[0]):
            return False
        whole = " of " in part.text  # it names its own subject
        return sum([_ends_at_gap(draft, part), self.has_lists, not shared, whole]) >= 2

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
        return scene or (
            part.heads and (_heads_card(draft, part, after) or self._heads_list(draft, part, after))
        )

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


def _ends_at_gap(draft: Draft, part: Passage) -> bool:
    """A blank line means something only after a card that was written without any."""
    if not (part.spaced and draft.back) or draft.back[0].spaced or draft.back[-1].spaced:
        return False
    return bool(draft.back[-1].text) and not draft.back[-1].text.endswith(":")


def _heads_card(draft: Draft, part: Passage, after: Passage) -> bool:
    """Whether a heading begins a new card, as against a part of the answer in hand."""
    if _stops(after) or wording.ASPECT.match(part.text):
        return False
    if part.text.endswith(":"):
        return draft.front[0].text.endswith(":") and draft.front[0].heads
    if after.heads and not (wording.ASPECT.match(after.text) or after.text.endswith(":")):
        return draft.is_bare and draft.back[-1].heads and len(draft.back) == 1
    if len(draft.back) > 1 and draft.back[-1].heads and draft.back[-2].heads:
        return part.spaced and not draft.back[-1].spaced  # else a list without bullets goes on
    question = " ".join(line.text for line in draft.front[:2])[: wording.MAX_QUESTION]
    return not draft.subheadings or not (
        draft.subheadings < wording.promised(question) or wording.mentions(question, part.text)
    )
