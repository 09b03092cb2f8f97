"""A card of raw notes while its passages are being gathered."""

from dataclasses import dataclass, field

from cards.transfer.raw_notes import line_cues as wording
from cards.transfer.raw_notes.passages import Kind, Passage


@dataclass
class Draft:
    front: list[Passage]
    back: list[Passage] = field(default_factory=list)
    subheadings: int = 0
    step: int = 0  # where a numbered list in the answer has got to
    defines: bool = False  # a glossary line

    @property
    def question(self) -> str:
        lines = (
            part.text if part is self.front[0] or part.kind is Kind.PROSE else as_written([part])
            for part in self.front
        )
        return "\n".join(lines).strip()

    @property
    def is_bare(self) -> bool:
        first = self.front[0]
        labelled = first.kind is Kind.QUESTION or any(p.kind is Kind.ANSWER for p in self.back[:1])
        return not labelled and not wording.is_question(first.text) and len(self.front) == 1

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
