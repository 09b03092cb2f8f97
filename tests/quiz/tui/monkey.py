"""Seeded random input for the real app.

python -m tests.quiz.tui.monkey FIRST_SEED SECONDS runs it for longer than the test does.
"""

import asyncio
import random
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import chdir, closing
from pathlib import Path
from unittest.mock import patch

from textual import events
from textual.keys import key_to_character

from cards.collection import Collection
from quiz.exercises.catalogue import DRILLS, KINDS
from quiz.marking.answer import Answer
from quiz.study.mock_exam.paper import PROBLEM, PaperQuestion, set_paper
from quiz.tui.app import Tutor
from quiz.tui.ask import AskPage
from quiz.tui.exam import ExamPage
from quiz.tui.home import PLACES, HomePage
from quiz.tui.practice import practise
from quiz.tui.waiting import WaitingPage

FILES = {
    "cards.csv": 'One?,1\n決定木?,"木\nThree?\n3"\n{{c1::a}} and {{c2::b}},\nalone\nTwo?,2\n',
    "table.csv": "名,size,y\n木,1,a\n木,?,b\nx,3,a\nx,4,b\n,5,b\n",
    "row.csv": "a,y\n1,p\n",
}
WORDS = ["0.5", "0", "-1", "1e999", "1/0", "9,5", "2,3/4,0", "0,0", "tp=0 fp=0 fn=0", "#1", "yes",
         "tomorrow", "in 2 weeks", "31 December 9999", "light", "{{c1::x}}", "size", "²", "nan",
         "unknown"]  # fmt: skip
PASTES = ["9" * 5000, "word " * 30_000, "(" * 3000, "a\r\nb\n\n\tc\n" * 40, "\x1b[2J\x1b]0;x\x07\0",
          "決定木🌳👩‍👩‍👧" * 30, "e\u0301\u200b\u2028\u202e" * 9,
          "[/bold] $\\frac{ <b>", " ", ""]  # fmt: skip
STRAYS = ["up", "down", "left", "right", "pageup", "pagedown", "home", "end", "tab", "backspace",
          "delete", "ctrl+u", "ctrl+w", "ctrl+a", "ctrl+k", "ctrl+x", "ctrl+v", "shift+left", "f5",
          "shift+home", "space", "enter", "question_mark", "u", "a", "7", "é"]  # fmt: skip
DETOURS = ("escape", "question_mark", "f1", "f2", "ctrl+q", "ctrl+f")
STARTS = ["s", *(key for key, _, _ in PLACES), *KINDS, *(f"exam {name}" for name in KINDS)]


class Monkey:
    def __init__(self, app, pilot, seed):
        self.app, self.pilot, self.chance = app, pilot, random.Random(seed)
        self.events = Counter()  # by page
        app.leave = lambda: None

    async def visit(self, start, moves):
        app, name = self.app, start.removeprefix("exam ")
        if start in KINDS:
            app.run_action_of(lambda: practise(app, [KINDS[name]]))
        elif name in KINDS:
            paper = set_paper(app.collection, 5, self.chance)
            seed, level = self.chance.randrange(1, 10**5), self.chance.randint(1, 3)
            paper.questions.insert(0, PaperQuestion(PROBLEM, name, KINDS[name].topic, seed, level))
            app.run_action_of(lambda: app.open(ExamPage(app, paper)))
        else:
            await self.press(start)
        kinds = {self.offered: 55, self.answer: 14, self.stray: 12, self.click: 8, self.wheel: 3,
                 self.paste: 4, self.resize: 2, self.tick: 2}  # fmt: skip
        for move in self.chance.choices(list(kinds), list(kinds.values()), k=moves):
            if isinstance(app.page, HomePage):
                break
            await move()
            await asyncio.sleep(0.01 * isinstance(app.page, WaitingPage))
        for _ in range(2 * len(app.pages)):
            await self.press("escape")
        assert isinstance(app.page, HomePage), f"Escape does not leave {app.page}"

    def look(self):
        self.events[type(self.app.page).__name__] += 1
        lines = self.app.canvas.lines
        assert len(lines) == self.app.size.height
        assert any(line.plain.strip() for line in lines), "the screen is blank"
        for row, line in enumerate(lines):
            assert not any(character < " " for character in line.plain), repr(line.plain)
            if self.chance.random() < 0.1:
                self.app.canvas.render_line(row)

    async def press(self, name):
        await self.app.on_event(events.Key(name, key_to_character(name)))
        self.look()

    async def offered(self):
        keys = self.app.all_keys()
        weights = [0.08 if key.first in DETOURS else 1 for key in keys]
        await self.press(self.chance.choice(self.chance.choices(keys, weights)[0].keys.split()))

    async def stray(self):
        await self.press(self.chance.choice(STRAYS))

    async def answer(self):
        page, text = self.app.page, self.chance.choice(WORDS)
        if page.invitation is None:
            return
        if isinstance(page, AskPage) and "file" in page.question:
            text = self.chance.choice(list(FILES))
        elif isinstance(asked := getattr(page, "asked", None), Answer):
            text = self.chance.choice([asked.text, text])
        await self.press("end")
        await self.press("ctrl+u")
        await self.app.press(text[0], text[0])
        assert self.app.page is page and page.typed == text[0], f"{text!r} lost its start"
        await self.paste(text[1:])
        await self.press("enter")

    async def paste(self, text=None):
        await self.app.on_event(events.Paste(self.chance.choice(PASTES) if text is None else text))
        self.look()

    async def click(self):
        x, y = (self.chance.randrange(side) for side in self.app.size)
        for _ in range(self.chance.choice((1, 1, 2))):
            await self.app.on_click(events.Click(None, x, y, 0, 0, 1, *[False] * 3))
            self.look()

    async def wheel(self):
        self.chance.choice((self.app.on_mouse_scroll_up, self.app.on_mouse_scroll_down))()
        self.look()

    async def resize(self):
        most = self.chance.choice(((1, 1), (6, 4), (40, 12), (120, 40), (250, 70)))
        size = [self.chance.choice((side, self.chance.randint(1, side))) for side in most]
        await self.pilot.resize_terminal(*size)
        await self.pilot.pause(0)
        self.look()

    async def tick(self):
        if isinstance(self.app.page, ExamPage) and self.chance.random() < 0.3:
            self.app.page.paper.seconds_used += 10**4
        self.app._tick()
        self.look()


def rampage(collection, folder, seed, starts, moves):
    """Returns how many events each page was left showing after."""

    async def drive():
        app = Tutor(collection, HomePage)
        async with app.run_test() as pilot:
            monkey = Monkey(app, pilot, seed)
            for start in starts:
                await monkey.visit(start, moves)
        return monkey.events

    def inside(typed):
        return str(folder / typed.replace("/", "").replace("..", ""))

    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    seeds, real = random.Random(seed), random.Random.seed
    with (
        chdir(folder),
        patch("quiz.tui.importing.typed_path", inside),
        patch("quiz.tui.explorer.typed_path", inside),
        # The tutor's own dice too, so that a failure can be repeated.
        patch.object(
            random.Random,
            "seed",
            lambda self, a=None: real(self, seeds.random() if a is None else a),
        ),
    ):
        return asyncio.run(drive())


def main(seed, seconds):
    seen, end = Counter(), time.monotonic() + seconds
    while time.monotonic() < end:
        starts = [*STARTS[:13], *STARTS[13 + seed % 13 :: 13]]
        random.Random(seed).shuffle(starts)
        with (
            tempfile.TemporaryDirectory() as name,
            closing(Collection(Path(name, "home"), DRILLS)) as collection,
        ):
            try:
                seen += rampage(collection, Path(name), seed, starts, 50)
            except Exception:
                print(f"Seed {seed}: {traceback.format_exc(-4)[-1500:]}", flush=True)
        seed += 1
    print(f"{seen.total():,} events, up to seed {seed - 1}: {dict(seen)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
