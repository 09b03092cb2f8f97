"""Browsing the cards: search as you type, filters, and each card's history."""

from datetime import datetime
from functools import partial

from rich.text import Text

from cards.decks.note import Card
from cards.memory import Memory, Rating
from cards.store.due import Scope
from cards.store.search import STATES, Query, find, matching
from cards.store.word_index import tags
from quiz.document.blocks import Grid
from quiz.document.numbers import counted, percent
from quiz.render.terminal import lay_out, spread, wrap
from quiz.study.timetable import Timetable
from quiz.tui.card_actions import CardActions, Undo
from quiz.tui.menu import MenuPage, Option
from quiz.tui.page import Host, Key, Page, clickable
from quiz.views.card import card_lines
from quiz.views.days import due_text

AHEAD = 2  # cards fetched beyond a screenful
MOST_COUNTED = 1000
MAX_HISTORY = 100


class UndoingPage(Page):
    def __init__(self, host: Host, done: list[Undo] | None = None) -> None:
        super().__init__(host)
        self.done = [] if done is None else done
        self.actions = CardActions(host, self.did)
        self.timetable = Timetable(host.collection)

    def due(self, card: Card, memory: Memory) -> str:
        return due_text(memory, self.timetable.due_day(card, memory), self.timetable.today)

    def did(self, undo: Undo) -> None:
        self.done.append(undo)
        self.on_return()

    def undo(self) -> None:
        if not self.done:
            self.host.flash("Nothing to undo.")
            return
        self.done[-1][1]()
        self.host.flash(f"Undone: {self.done.pop()[0].lower()}.")
        self.on_return()


class BrowsePage(UndoingPage):
    title = "Cards"
    about = "Type to search. A card marked ! keeps lapsing, and may be worth rewording."
    invitation = "search"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.query, self.cursor = Query(), 0
        self.on_return()
        host.soon(self.refresh)

    def refresh(self) -> None:
        self.host.collection.refresh()
        self.on_return()

    def on_return(self) -> None:
        self.timetable = Timetable(self.host.collection)
        self.search()

    def search(self) -> None:
        database, query = self.host.collection.database, self.timetable.dated(self.query)
        self.count = len(matching(database, query, MOST_COUNTED))
        self.limit = self.cursor + self.height + AHEAD
        self.found = list(find(database, query, self.limit))
        self.cursor = max(0, min(self.cursor, len(self.found) - 1))

    def on_typed(self) -> None:
        self.filter(self.query._replace(words=self.typed))

    def filter(self, query: Query) -> None:
        self.query, self.cursor, self.top = query, 0, 0
        self.search()

    def status(self) -> Text:
        filters = [part for part in (*self.query.scope, self.query.tag, self.query.state) if part]
        count = (
            f"{MOST_COUNTED:,}+ cards"
            if self.count == MOST_COUNTED
            else counted(self.count, "card")
        )
        return Text(" · ".join([*filters, count]), "muted")

    def body(self, width: int) -> list[Text]:
        if len(self.found) == self.limit < self.height:  # The window is taller than was assumed.
            self.search()
        lines = [Text()] * len(self.found)
        if self.in_view:
            self.top = min(max(self.top, self.cursor + 1 - self.height), self.cursor)
        self.top = max(0, min(self.top, len(lines) - self.height))
        for place in range(self.top, min(len(lines), self.top + self.height)):
            card, memory = self.found[place]
            here = place == self.cursor
            left = Text(
                f"{'▸' if here else ' '} "
                f"{'! ' * memory.is_leech}{' '.join(card.front[:300].split())}"
            )
            line = spread(left, Text(f" {self.due(card, memory)}", "muted"), width)
            if here:
                line.stylize_before("selected")
            lines[place] = clickable(line, str(place))
        return lines or [Text("No card matches.", "muted")]

    def keys(self) -> list[Key]:
        moves = {"down": 1, "up": -1, "pagedown": 10, "pageup": -10}
        keys = [
            Key(name, f"Move {steps:+}", partial(self.move, steps), False)
            for name, steps in moves.items()
        ]
        if self.found:
            card = self.found[self.cursor][0]
            keys += [
                Key("enter", "Open", partial(self.on_click, str(self.cursor))),
                Key("ctrl+e", "Edit", partial(self.actions.edit, card)),
            ]
        return [
            *keys,
            Key("ctrl+n", "Add", partial(self.actions.add, self.query.scope.deck)),
            Key("tab", "Filter", lambda: self.host.open(FiltersPage(self))),
            Key("ctrl+z", "Undo", self.undo, bool(self.done)),
            self.back_key(),
        ]

    def move(self, steps: int) -> None:
        self.cursor = max(0, self.cursor + steps)
        if self.cursor + self.height > len(self.found):
            self.search()
        self.in_view = range(self.cursor, self.cursor + 1)

    def on_click(self, target: str) -> None:
        self.cursor = int(target)
        self.host.open(CardDetailPage(self.host, self.found[self.cursor][0].id, self.done))


class FiltersPage(MenuPage):
    title = "Filter the cards"

    def __init__(self, browser: BrowsePage) -> None:
        super().__init__(browser.host)
        self.browser, query, collection = browser, browser.query, browser.host.collection
        choices = [("Everything", "", Query(query.words))]
        choices += [(state, "state", query._replace(state=state)) for state in STATES]
        choices += [
            (deck, "deck", query._replace(scope=Scope(deck))) for deck in collection.index.decks()
        ]
        choices += [
            (topic, "topic", query._replace(scope=query.scope._replace(topic=topic)))
            for topic in collection.index.topics(query.scope.deck)
        ]
        choices += [(tag, "tag", query._replace(tag=tag)) for tag in tags(collection.database)]
        self.options = [
            Option(name, partial(self.choose, narrowed), what) for name, what, narrowed in choices
        ]

    def choose(self, query: Query) -> None:
        self.browser.filter(query)
        self.host.back()


class CardDetailPage(UndoingPage):
    def __init__(self, host: Host, card_id: str, done: list[Undo] | None = None) -> None:
        super().__init__(host, done)
        self.title = self.card_id = card_id
        self.on_return()

    def on_return(self) -> None:
        collection = self.host.collection
        self.timetable = Timetable(collection)
        self.card = collection.index.card(self.card_id)
        self.memory = collection.progress.memory(self.card_id)
        self.history = collection.progress.history(self.card_id)[-MAX_HISTORY:]

    def status(self) -> Text:
        return Text(self.due(self.card, self.memory) if self.card else "deleted", "muted")

    def body(self, width: int) -> list[Text]:
        if not self.card:
            return [Text("This card has been deleted.")]
        rows = [
            [
                f"{datetime.fromtimestamp(entry.at // 1000):%Y-%m-%d %H:%M}",
                entry.action,
                Rating(entry.rating).name if entry.rating else "",
            ]
            for entry in reversed(self.history)
        ]
        history = lay_out([Grid(["When", "What", "Grade"], rows)], width) if rows else []
        facts = wrap(Text(self.facts(self.card, self.memory), "muted"), width)
        return [*card_lines(self.card, width, revealed=True), Text(), *facts, *history]

    def facts(self, card: Card, memory: Memory) -> str:
        note = card.note
        facts = " · ".join(
            filter(None, (card.deck, note.topic, *note.source, *(f"#{tag}" for tag in note.tags)))
        )
        if not memory.reviews:
            return f"{facts}\nNot studied yet."
        tomorrow = self.timetable.today + 1
        recall = percent(self.host.collection.progress.scheduler.recall(memory, tomorrow))
        advice = " It keeps lapsing: try rewording it." if memory.is_leech else ""
        return (
            f"{facts}\n{counted(memory.reviews, 'review')}, {counted(memory.lapses, 'lapse')}; "
            f"predicted recall tomorrow {recall}.{advice}"
        )

    def keys(self) -> list[Key]:
        keys = []
        if card := self.card:
            keys = [
                Key("e ctrl+e", "Edit", partial(self.actions.edit, card)),
                Key(
                    "s",
                    "Resume" if self.memory.suspended else "Suspend",
                    partial(self.actions.suspend, card),
                ),
                Key("r", "Reset", partial(self.actions.reset, card)),
                Key("d delete", "Delete", partial(self.actions.delete, card)),
            ]
        return [*keys, Key("u ctrl+z", "Undo", self.undo, bool(self.done)), self.back_key()]
