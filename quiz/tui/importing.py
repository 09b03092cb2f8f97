"""Importing, with a preview where cards can be dropped, merged or split before saving."""

from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from rich.text import Text

from cards.collection import Collection
from cards.decks.note import cards_of
from cards.fileio.text import printable
from cards.transfer.corrections import merged, split
from cards.transfer.merge import Import
from cards.transfer.read import read_cards
from cards.transfer.result import Found, Reading
from cards.transfer.save import save
from quiz.document.numbers import counted
from quiz.errors import Refusal
from quiz.render.terminal import lay_out, spread
from quiz.tui.ask import AskPage, typed_path
from quiz.tui.menu import MenuPage, Option
from quiz.tui.page import Host, Key, Page, clickable
from quiz.tui.waiting import Report, WaitingPage
from quiz.views.card import card_lines
from quiz.views.import_result import skipped_text, summary_of

MOST_SKIPPED = 200


class ImportPage(AskPage):
    def __init__(self, host: Host) -> None:
        question = (
            "Which file or folder? Type its path, or drop it on this window.\n\n"
            "Course notes, Markdown, CSV, TSV, xlsx, Quizlet's export and Anki's .apkg or "
            "text export all work. "
            "You will see the cards before anything is saved."
        )
        super().__init__(host, "Import cards", question, self.read)

    def read(self, text: str) -> None:
        if not text:
            raise Refusal("give the path of a file or a folder")
        path = Path(typed_path(text))
        WaitingPage(
            self.host,
            "Reading",
            partial(read_cards, path, None),
            lambda reading: self.host.replace(PreviewPage(self.host, path, reading)),
        ).start()


class TextPage(Page):
    def __init__(self, host: Host, title: str, lines: list[str]) -> None:
        super().__init__(host)
        self.title, self.lines = title, lines

    def body(self, width: int) -> list[Text]:
        return lay_out(["\n".join(self.lines)], width)

    def keys(self) -> list[Key]:
        return [Key("enter escape", "Done", self.host.back)]


class PreviewPage(Page):
    about = (
        "Merge makes the next card part of this one's answer. "
        "Split makes a line of the answer a new question."
    )

    def __init__(self, host: Host, path: Path, reading: Reading) -> None:
        super().__init__(host)
        self.path, self.reading = path, reading
        self.title = printable(f"Import {path.name}")
        self.deck: str | None = None
        self.cards, self.cursor, self.offset = list(reading.found), 0, 0
        self.earlier: list[tuple[int, int, list[Found]]] = []

    def status(self) -> Text:
        skipped = f" · {len(self.reading.skipped):,} skipped (k)" if self.reading.skipped else ""
        return Text(f"{counted(len(self.cards), 'note')}{skipped}", "muted")

    def body(self, width: int) -> list[Text]:
        if not self.cards:
            return [Text("Every card has been dropped.")]
        room = min(len(self.cards), max(3, self.height // 3))
        first, lines = max(0, min(self.cursor - room // 2, len(self.cards) - room)), []
        for place in range(first, first + room):
            note, where, _ = self.cards[place]
            front = " ".join(cards_of(note, "")[0].front[:300].split())
            line = spread(
                Text(f"{'▸' if place == self.cursor else ' '} {front}"),
                Text(where[-24:], "muted"),
                width,
            )
            line.stylize_before("selected" if place == self.cursor else "")
            lines.append(clickable(line, str(place)))
        card = card_lines(cards_of(self.cards[self.cursor].note, "")[0], width, revealed=True)
        self.offset = max(0, min(self.offset, len(card) - (self.height - room - 1)))
        return [*lines, Text(), *card[self.offset :]]

    def scroll(self, columns: int, rows: int) -> None:
        self.offset += rows

    def keys(self) -> list[Key]:
        undo = Key("u ctrl+z", "Undo", self.undo, bool(self.earlier))
        if not self.cards:
            return [undo, self.back_key()]
        skipped = TextPage(
            self.host,
            "Skipped",
            [*self.reading.remarks, *map(skipped_text, self.reading.skipped[:MOST_SKIPPED])],
        )
        return [
            Key("enter", "Save", self.save),
            Key("down", "Next card", lambda: self.on_click(str(self.cursor + 1)), False),
            Key("up", "Previous card", lambda: self.on_click(str(self.cursor - 1)), False),
            Key("d", "Drop", partial(self.change, 1, [])),
            Key("m", "Merge", self.merge),
            Key("s", "Split", self.ask_where),
            Key(
                "n",
                "Deck",
                lambda: self.host.open(
                    AskPage(
                        self.host,
                        self.title,
                        "Into which deck?",
                        self.name_deck,
                        self.deck or self.path.stem,
                    )
                ),
            ),
            Key("k", "What was skipped", partial(self.host.open, skipped), False),
            undo,
            self.back_key(),
        ]

    def on_click(self, target: str) -> None:
        self.cursor, self.offset = int(target) % max(len(self.cards), 1), 0

    def change(self, count: int, new: list[Found]) -> None:
        self.earlier.append((self.cursor, len(new), self.cards[self.cursor : self.cursor + count]))
        self.cards[self.cursor : self.cursor + count] = new
        self.cursor = max(0, min(self.cursor, len(self.cards) - 1))

    def undo(self) -> None:
        if self.earlier:
            self.cursor, count, old = self.earlier.pop()
            self.cards[self.cursor : self.cursor + count] = old

    def merge(self) -> None:
        if self.cursor == len(self.cards) - 1:
            raise Refusal("there is no card after this one to merge into it")
        self.change(2, [merged(*self.cards[self.cursor : self.cursor + 2])])

    def ask_where(self) -> None:
        def at(line: int) -> None:
            self.change(1, list(split(self.cards[self.cursor], line)))
            self.host.back()

        lines = self.cards[self.cursor].note.back.split("\n")
        options = [
            Option("", partial(at, n), Text(line))
            for n, line in enumerate(lines[:-1])
            if n and line.strip()
        ]
        if not options:
            raise Refusal("this answer is too short to split")
        self.host.open(MenuPage(self.host, "Which line is the new question?", options))

    def name_deck(self, name: str) -> None:
        self.deck = name or None
        self.host.back()

    def save(self) -> None:
        ours = self.host.collection

        def work(report: Report) -> list[str]:
            # A connection belongs to one thread.
            with closing(Collection(ours.home, ours.drills, ours.clock)) as collection:
                job = Import(
                    collection, replace(self.reading, found=self.cards), self.path, self.deck
                )
                job.leave_out([each for _, _, old in self.earlier for each in old])
                summary = summary_of(job, save(job, report))
            return [*summary, *map(skipped_text, job.skipped[:MOST_SKIPPED]), *self.reading.remarks]

        WaitingPage(
            self.host,
            "Importing",
            work,
            lambda lines: self.host.replace(TextPage(self.host, "Imported", lines)),
        ).start()
