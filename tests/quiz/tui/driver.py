"""Runs the real app without a terminal, and reads its screen as text."""

import asyncio

from textual import events
from textual.keys import key_to_character

from quiz.tui.app import Tutor


class Driver:
    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot

    async def press(self, *keys):
        """All in one burst, as a fast typist or a slow link would send them."""
        for key in keys:
            self.app.post_message(events.Key(key, key_to_character(key)))
        for _ in range(2):
            await self.pilot.pause(0)

    async def answer(self, text):
        await self.press(*text, "enter")

    async def until(self, text):
        for _ in range(500):
            if text in self.text:
                return
            await self.pilot.pause(0.01)
        raise AssertionError(f"{text!r} never appeared on:\n{self.text}")

    @property
    def text(self):
        strips = self.app.screen._compositor.render_strips()
        return "\n".join(strip.text.rstrip() for strip in strips)


def in_app(first, size=(80, 24)):
    """Turns `async def test(tutor, …)` into a test that starts on the page `first`."""

    def decorate(test):
        names = test.__code__.co_varnames[1 : test.__code__.co_argcount]

        def run(collection, request):
            async def drive():
                app = Tutor(collection, first)
                async with app.run_test(size=size) as pilot:
                    await test(Driver(app, pilot), *map(request.getfixturevalue, names))

            asyncio.run(drive())

        return run

    return decorate
