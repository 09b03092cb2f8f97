"""Runs the real app without a terminal, and reads its screen as text."""

import asyncio
import inspect
import random
from contextlib import asynccontextmanager
from functools import partial
from unittest.mock import patch

from textual import events
from textual.keys import key_to_character

from cards.store.due import Scope
from quiz.exercises.catalogue import KINDS
from quiz.study.daily_queue import Selection
from quiz.study.practice import Practice
from quiz.tui import places
from quiz.tui.app import Tutor
from quiz.tui.screen import Keys
from quiz.tui.study.practice import PracticeScreen

# The footer waits a moment before it changes, and the tests need not.
Keys.set_timer = lambda self, delay, rebuild: rebuild()


class Driver:
    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot

    @property
    def screen(self):
        return self.app.screen

    @property
    def text(self):
        strips = self.screen._compositor.render_strips()
        return "\n".join(strip.text.rstrip() for strip in strips)

    async def send(self, *burst):
        """All at once, as a fast typist or a slow link would send them."""
        for event in burst:
            self.app.post_message(event)
        await self.settle()

    async def settle(self):
        async def handled():
            arrived = asyncio.Event()
            self.app.call_later(arrived.set)
            await arrived.wait()
            await self.app.keys.join()
            quiet = 0
            while quiet < 4:
                await asyncio.sleep(0)
                quiet = 0 if self._is_busy() else quiet + 1
                if quiet == 2:  # Paints now, to save waiting for the next frame.
                    self.screen._on_timer_update()

        # An app that has crashed handles nothing more, so the wait has to watch for that.
        waiting = asyncio.create_task(handled())
        for _ in range(400):
            done, _ = await asyncio.wait([waiting], timeout=0.05)
            if self.app._exception:
                waiting.cancel()
                raise self.app._exception
            if self.app.return_code is not None:
                waiting.cancel()
                return None
            if done:
                return waiting.result()
        raise AssertionError(f"the app hangs on {self.screen}")

    def _is_busy(self):
        """The pilot's own pause is slow, and ends before a new screen is ready."""
        nodes = [self.app, *self.screen.walk_children(with_self=True)]
        return any(n.message_queue_size or n._next_callbacks for n in nodes) or not all(
            n.is_mounted for n in nodes[1:]
        )

    async def press(self, *keys):
        await self.send(*(events.Key(key, key_to_character(key)) for key in keys))

    async def paste(self, text):
        await self.send(events.Paste(text))

    async def answer(self, text):
        await self.send(events.Paste(text), events.Key("enter", None))

    async def mouse(self, kind, x, y):
        await self.send(kind(None, x, y, 0, 0, 1, False, False, False))

    async def click(self, x, y):
        await self.mouse(events.MouseDown, x, y)
        await self.mouse(events.MouseUp, x, y)

    def find(self, text):
        """The column and row where it starts."""
        assert text in self.text
        return next((s.index(text), y) for y, s in enumerate(self.text.split("\n")) if text in s)

    async def open(self, opener):
        self.app.call_later(lambda: self.app.push_screen(opener(self.app)))
        await self.settle()

    async def choose(self, name):
        """From the command palette."""
        await self.press("ctrl+o")
        await self.paste(name)
        hits = self.screen.query_one("CommandList")
        async with asyncio.timeout(10):
            while not (hits.option_count and name in str(hits.options[0].prompt)):
                await asyncio.sleep(0.02)
        await self.press("enter")
        await self.still()

    async def still(self):
        """The text, once scrolling and the footer have caught up."""
        seen = []
        while len(seen) < 3 or len(set(seen[-3:])) > 1:
            await asyncio.sleep(0.02)
            await self.settle()
            seen.append(self.text)
        return seen[-1]

    async def until(self, text):
        for _ in range(300):
            if text in self.text:
                return
            await asyncio.sleep(0.02)
            await self.settle()
        raise AssertionError(f"{text!r} never appeared on:\n{self.text}")


@asynccontextmanager
async def running(collection, first, size=(80, 24)):
    app = Tutor(collection, first)
    async with app.run_test(size=size, notifications=True) as pilot:
        tutor = Driver(app, pilot)
        await tutor.settle()
        try:
            yield tutor
        except AssertionError as failure:
            failure.add_note(tutor.text)
            raise


def loaded_dice(seed):
    """Seeds the tutor's own dice, so that a run can be repeated."""
    seeds, real = random.Random(seed), random.Random.seed
    return patch.object(
        random.Random, "seed", lambda self, a=None: real(self, seeds.random() if a is None else a)
    )


def in_app(first, size=(80, 24)):
    """Turns `async def test(tutor, …)` into a test that starts on the screen `first(app)`."""

    def decorate(test):
        names = list(inspect.signature(test).parameters)[1:]

        def run(**fixtures):
            async def drive():
                async with running(fixtures["collection"], first, size) as tutor:
                    await test(tutor, *(fixtures[name] for name in names))

            with loaded_dice(1):
                asyncio.run(drive())

        wanted = dict.fromkeys(["collection", *names])
        keyword = inspect.Parameter.KEYWORD_ONLY
        run.__signature__ = inspect.Signature([inspect.Parameter(n, keyword) for n in wanted])
        return run

    return decorate


def practising(kind, level=1, seed=1):
    return lambda app: PracticeScreen(Practice(app.collection, [KINDS[kind]], level, seed))


def studying(deck):
    return partial(places.session, selection=Selection(Scope(deck)))
