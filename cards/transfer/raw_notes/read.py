"""Reads raw course notes, where only wording and layout tell a question from its answer."""

import re
from collections import Counter

from cards.decks.note import Note
from cards.transfer.raw_notes import line_cues as wording
from cards.transfer.raw_notes.card_boundaries import Sorter
from cards.transfer.raw_notes.drafts import Draft, as_written
from cards.transfer.raw_notes.passages import Kind, Passage, passages_of, split
from cards.transfer.result import Found, Reading, Skipped

SAMPLE = 20_000
GLOSSARY_TERMS, GLOSSARY_ANSWER = 3, 400
GLOSSARY_SHARE = 5  # at least one passage in so many defines a term


def read_notes(text: str) -> Reading:
    passages = _with_run_in_answers(passages_of(text))
    drafts, loose = Sorter(passages).sorted()
    headed = [draft for draft in drafts if draft.is_bare]
    # An essay has the odd colon or dash too.
    terms = sum(draft.defines for draft in drafts)
    unasked = len(headed) + terms == len(drafts) and terms * GLOSSARY_SHARE < len(passages)
    if unasked and not _is_glossary(headed):
        drafts, loose = [], [passages] if passages else []
    elif len(headed) == 1 and headed[0].front[0] is passages[0]:
        loose.append(drafts[0].front + drafts.pop(0).back)  # a title and its introduction
    reading = Reading()
    skips = [(run, "no question comes before this text") for run in loose]
    for draft in drafts:
        front, back = draft.question, as_written(draft.back, labels=False)
        if front and back:
            reading.found.append(Found(Note("", front, back), f"line {draft.front[0].line}"))
        else:
            reason = "a question without an answer" if front else "an answer without a question"
            skips.append((draft.front + draft.back, reason))
    for run, reason in sorted(skips, key=lambda skip: skip[0][0].line):
        title = len(run) == 1 and (run[0].heads or wording.DIVISION.match(run[0].text))
        place = f"line {run[0].line}"
        reading.skipped.append(Skipped(place, "a title" if title else reason, as_written(run)))
    return reading


def looks_like_notes(text: str) -> bool:
    """Whether the text is notes, as against one card to a row."""
    sample = text[:SAMPLE]
    lines = [line.strip() for line in sample.split("\n") if line.strip()]
    if sample.startswith(("#separator:", "#html:")):
        return False
    passages = passages_of(sample)
    kinds = Counter(passage.kind for passage in passages)
    rows = [line for line in lines if not re.match(r"(?:\W|\w{1,4}[.):]|\w+ \d+\W?)\t", line)]
    if sum("\t" in row for row in rows) * 2 > len(lines) or re.search(r"\w.?\s?/{4}", sample):
        return False
    if kinds[Kind.QUESTION] and kinds[Kind.ANSWER]:
        return True
    # Prose has a space after its commas, and its questions end their lines.
    if sum(bool(re.search(r"[,;|]\S|\?\s?[,;|]", row)) for row in rows) * 2 > len(lines):
        return False
    return bool(read_notes(sample).found)


def _is_glossary(drafts: list[Draft]) -> bool:
    """An essay has headings too, but says more under each."""
    length = sum(len(part.text) for draft in drafts for part in draft.back)
    return len(drafts) >= GLOSSARY_TERMS and length <= GLOSSARY_ANSWER * len(drafts)


def _with_run_in_answers(passages: list[Passage]) -> list[Passage]:
    """An answer shares its question's line only where that is the habit; else it is rhetoric."""
    ends = [
        part.text.find("? ") + 1
        if part.kind in (Kind.PROSE, Kind.NUMBERED, Kind.QUESTION)
        and wording.INTERROGATIVE.match(part.text)
        and not wording.is_question(part.text)
        else 0
        for part in passages
    ]
    if sum(map(bool, ends)) < max(2, len(passages) / 2):
        return passages
    pairs = zip(passages, ends, strict=True)
    return [new for part, end in pairs for new in (split(part, end, end + 1) if end else [part])]
