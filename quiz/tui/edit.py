"""Writing a card."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text

from cards.decks.cloze import OPENING
from cards.decks.note import Card, Note
from cards.editor import OWN_DECK, Change, Editor
from quiz.render.terminal import indented, pad, paragraphs
from quiz.tui.page import Host, Key, Page, clickable

MARGIN = 10
NEARBY = 2000  # characters; wrapping the whole of a huge paste would take seconds for each key


class EditPage(Page):
    about = (
        "Write a question on the front and its answer on the back. For a cloze, put the whole "
        "sentence on the front and mark what to hide as {{c1::like this}}. Separate tags and "
        "sources with commas. An edited card keeps its progress."
    )
    invitation = ""
    boxed = False

    def __init__(
        self, host: Host, card: Card | None, deck: str | None, then: Callable[[Change], object]
    ) -> None:
        super().__init__(host)
        self.card, self.then = card, then
        self.title = "Edit card" if card else "Add a card"
        note = self.note = card.note if card else Note("")
        self.fields = {
            "Front": note.front or note.cloze,
            "Back": note.back,
            "Caution": note.caution,
            "Topic": note.topic,
            "Tags": ", ".join(note.tags),
            "Source": ", ".join(note.source),
        } | ({} if card else {"Deck": deck or OWN_DECK})
        self.original = dict(self.fields)
        self.field, self.typed = "Front", self.fields["Front"]
        self.warned = False

    def body(self, width: int) -> list[Text]:
        lines: list[Text] = []
        for name, value in self.fields.items():
            text = _drawn(value, self.selection if name == self.field else None)
            first, *rest = paragraphs(text, width - MARGIN)
            block = [
                Text.assemble(
                    (pad(name, MARGIN), "heading" if name == self.field else "muted"), first
                ),
                *indented(rest, " " * MARGIN),
            ]
            for row, line in enumerate(block, len(lines)):
                if any(span.style == "cursor" for span in line.spans):
                    self.in_view = range(row, row + 1)
            lines += [clickable(line, name) for line in block] + (
                [Text()] if name in ("Front", "Back") else []
            )
        return lines

    def keys(self) -> list[Key]:
        return [
            Key("ctrl+s", "Save", self.save),
            Key("tab", "Next field", partial(self.move, 1)),
            Key("shift+tab", "Previous field", partial(self.move, -1), shown=False),
            Key("enter", "New line", self.new_line, shown=False),
            Key("down", "Line down", partial(self.step, 1), shown=False),
            Key("up", "Line up", partial(self.step, -1), shown=False),
            Key("escape", "Cancel", self.cancel),
        ]

    def on_typed(self) -> None:
        self.fields[self.field], self.warned = self.typed, False

    def on_click(self, target: str) -> None:
        self.field, self.typed = target, self.fields[target]
        self.cursor_to = len(self.typed)

    def move(self, fields: int) -> None:
        names = list(self.fields)
        self.on_click(names[(names.index(self.field) + fields) % len(names)])

    def step(self, lines: int) -> None:
        at = self.selection[1]
        starts = [0, *(found.end() for found in re.finditer("\n", self.typed)), len(self.typed) + 1]
        line = self.typed.count("\n", 0, at)
        if 0 <= line + lines < len(starts) - 1:
            self.cursor_to = min(
                starts[line + lines] + at - starts[line], starts[line + lines + 1] - 1
            )
        else:
            self.move(lines)

    def new_line(self) -> None:
        if self.field not in ("Front", "Back"):
            self.move(1)
            return
        at = self.selection[1]
        self.typed, self.cursor_to = f"{self.typed[:at]}\n{self.typed[at:]}", at + 1
        self.on_typed()

    def save(self) -> None:
        fields, editor = self.fields, Editor(self.host.collection)

        def listed(name: str, old: Sequence[str]) -> Sequence[str]:
            return old if fields[name] == self.original[name] else tuple(fields[name].split(","))

        is_cloze = OPENING.search(fields["Front"])
        note = self.note._replace(
            front="" if is_cloze else fields["Front"],
            cloze=fields["Front"] if is_cloze else "",
            back=fields["Back"],
            caution=fields["Caution"],
            topic=" ".join(fields["Topic"].split()),
            tags=listed("Tags", self.note.tags),
            source=listed("Source", self.note.source),
        )
        if fields != self.original or not self.card:
            self.then(
                editor.replace(self.card, note)
                if self.card
                else editor.add(" ".join(fields["Deck"].split()) or OWN_DECK, note)
            )
        self.host.back()

    def cancel(self) -> None:
        if self.fields == self.original or self.warned:
            self.host.back()
        else:
            self.warned = True
            self.host.flash("Not saved. Press Escape again to discard your changes.", "warn")


def _drawn(value: str, selection: tuple[int, int] | None) -> Text:
    """The part of a field around the cursor, which is all of it for any ordinary card."""
    at = min(selection[1], len(value)) if selection else 0
    text = Text(value)
    if selection:
        if value[at : at + 1] in ("", " ", "\n"):
            # The cursor needs something to stand on that wrapping will not strip.
            text = Text(f"{value[:at]}▏{value[at:].removeprefix(' ')}")
        text.stylize("cursor", min(selection), max(*selection, at + 1))
    start = max(0, at // NEARBY - 1) * NEARBY
    end = start + 3 * NEARBY
    return Text.assemble(("…" if start else ""), text[start:end], ("…" if end < len(text) else ""))
