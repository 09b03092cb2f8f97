"""Writes notes as Q:, A: and C: cards, each under a comment that holds its other fields."""

import json
import re
from collections.abc import Sequence

from cards.decks.note import Note, written_fields

CARD_COMMENT = "<!-- card "
SIDES = {"Q:": "front", "C:": "cloze", "A:": "back"}
MARKER = re.compile(rf"[QAC]:|{CARD_COMMENT}|---+\s*$|#{{1,6}} ")


def markdown_text(notes: Sequence[Note]) -> str:
    return "\n".join(map(_card, notes))


def unescaped(line: str) -> str:
    return line[1:] if line.startswith("\\") and _is_special(line) else line


def _card(note: Note) -> str:
    fields = written_fields(note._replace(front="", cloze="", back=""))
    # Two hyphens could end the comment early.
    comment = json.dumps(fields, ensure_ascii=False).replace("--", "-\\u002d")
    lines = [f"{CARD_COMMENT}{comment} -->"]
    for label, side in SIDES.items():
        if text := getattr(note, side):
            first, *rest = text.split("\n")
            lines.append(f"{label} {first}")
            lines += [f"\\{line}" if line.strip() and _is_special(line) else line for line in rest]
            if rest and not rest[-1].strip():
                lines[-1] = f"\\{rest[-1]}"  # or it would pass for the gap between cards
    return "\n".join(lines) + "\n"


def _is_special(line: str) -> bool:
    bare = line.lstrip("\\")
    return not bare.strip() or bool(MARKER.match(bare))
