"""Importing, with a preview where cards can be dropped, merged or split before saving."""

from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Container

from cards.collection import Collection
from cards.decks.note import cards_of
from cards.transfer.corrections import merged, split
from cards.transfer.merge import Import
from cards.transfer.read import read_cards
from cards.transfer.result import Found, Reading
from cards.transfer.save import save
from cards.transfer.spreadsheet.columns import Layout
from quiz.document.blocks import styled
from quiz.document.numbers import counted
from quiz.errors import Refusal
from quiz.tui.screen import TutorScreen
from quiz.tui.widgets.dialogs import Ask, AskPath, Choose, Read, Report, Wait
from quiz.tui.widgets.document import Document, Pane
from quiz.tui.widgets.long_table import LongTable
from quiz.tui.widgets.menu import Entry
from quiz.views.card import card_blocks
from quiz.views.import_result import skipped_text, summary_of

MOST_SKIPPED = 200
WHICH = (
    "Course notes, Markdown, CSV, TSV, xlsx, Quizlet's export and Anki's .apkg or text export all "
    "work. You will see the cards before anything is saved.\n\nWhich file or folder?"
)


def choose_file(app: App[None]) -> AskPath:
    def read(path: str, report: Report) -> tuple[Path, Reading]:
        return Path(path), read_cards(Path(path), None, report)

    return AskPath("Import cards", WHICH, read, lambda both: app.push_screen(PreviewScreen(*both)))


class PreviewScreen(TutorScreen):
    BINDINGS = [
        Binding("enter", "save", "Save", priority=True),
        Binding("d", "drop", "Drop"),
        Binding("m", "merge", "Merge"),
        Binding("s", "split", "Split"),
        Binding("n", "name_deck", "Deck"),
        Binding("u,ctrl+z", "undo", "Undo"),
        Binding("k", "skipped", "What was skipped", show=False),
        Binding("e", "encoding", "Read it in another encoding", show=False),
    ]
    HELP = (
        "Merge makes the next card part of this one's answer. Split makes a line of the answer a "
        "new question."
    )

    def __init__(self, path: Path, reading: Reading) -> None:
        super().__init__()
        self.path, self.reading, self.cards = path, reading, list(reading.found)
        self.deck: str | None = None
        self.earlier: list[tuple[int, int, list[Found]]] = []  # where, how many, and what was there
        self.table, self.preview = LongTable(self._rows), Document()

    def body(self) -> ComposeResult:
        self.set_heading("Import", self.path.name)
        yield Container(self.table, Pane("Card", self.preview, id="detail"), id="beside")

    def _rows(self, limit: int) -> list[tuple[str, str]]:
        skipped = f" · {len(self.reading.skipped):,} skipped (k)" * bool(self.reading.skipped)
        self.set_status(counted(len(self.cards), "note") + skipped)
        return [(cards_of(each.note, "")[0].front, each.place[-12:]) for each in self.cards[:limit]]

    def on_data_table_row_highlighted(self) -> None:
        if chosen := self.cards[self.table.cursor_row :][:1]:
            remarks = [styled((remark, "warn")) for remark in self.reading.remarks[:3]]
            self.preview.show([*card_blocks(cards_of(chosen[0].note, "")[0]), *remarks])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("save", "drop", "merge", "split"):
            return bool(self.cards)
        return action != "undo" or bool(self.earlier)

    def _change(self, count: int, new: list[Found]) -> None:
        at = self.table.cursor_row
        self.earlier.append((at, len(new), self.cards[at : at + count]))
        self._put(at, count, new)

    def _put(self, at: int, count: int, new: list[Found]) -> None:
        self.cards[at : at + count] = new
        self.preview.show(["Every card has been dropped."] * (not self.cards))
        self.table.reload(max(0, min(at, len(self.cards) - 1)))
        self.on_data_table_row_highlighted()
        self.refresh_bindings()

    def action_undo(self) -> None:
        self._put(*self.earlier.pop())

    def action_drop(self) -> None:
        self._change(1, [])

    def action_merge(self) -> None:
        if len(both := self.cards[self.table.cursor_row :][:2]) < 2:
            raise Refusal("there is no card after this one to merge into it")
        self._change(2, [merged(*both)])

    def action_split(self) -> None:
        def at(line: int) -> None:
            self._change(1, list(split(card, line)))

        card = self.cards[self.table.cursor_row]
        lines = enumerate(card.note.back.split("\n")[:-1])
        entries = [Entry(text, partial(at, n)) for n, text in lines if n and text.strip()]
        if not entries:
            raise Refusal("this answer is too short to split")
        self.app.push_screen(Choose("Which line is the new question?", entries))

    def action_name_deck(self) -> None:
        def name(typed: str) -> None:
            self.deck = typed or None

        self.app.push_screen(Ask("Deck", "Into which deck?", name, self.deck or self.path.stem))

    def action_encoding(self) -> None:
        def read(encoding: str) -> None:
            self.reading = read_cards(self.path, Layout(encoding=encoding or None))
            self.earlier = []
            self._put(0, len(self.cards), list(self.reading.found))

        self.app.push_screen(Ask("Encoding", "Which encoding is the file in?", read, "cp1252"))

    def action_skipped(self) -> None:
        lines = [*self.reading.remarks, *map(skipped_text, self.reading.skipped[:MOST_SKIPPED])]
        self.app.push_screen(Read("Skipped", ["\n".join(lines) or "Nothing was skipped."]))

    def action_save(self) -> None:
        ours, reading = self.collection, replace(self.reading, found=self.cards)

        def work(report: Report) -> list[str]:
            # A connection belongs to one thread.
            with closing(Collection(ours.home, ours.drills, ours.clock)) as collection:
                job = Import(collection, reading, self.path, self.deck)
                job.leave_out([each for _, _, old in self.earlier for each in old])
                summary = summary_of(job, save(job, report))
            return [*summary, *map(skipped_text, job.skipped[:MOST_SKIPPED]), *reading.remarks]

        def done(lines: list[str]) -> None:
            self.app.switch_screen(Read("Imported", ["\n".join(lines)]))

        self.app.push_screen(Wait("Importing", work, done))
