"""Keeps keys in order when they arrive in a burst, as from a paste or a slow link.

Textual hands a key to the focused widget at once, while the one before may still be on its way up
to a binding. So 0.95, Backspace, 4, Enter could submit 0.95.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from textual.app import App
from textual.events import Event
from textual.message_pump import MessagePump

# A key goes up to its binding, whose message goes up to a screen, which may open another.
ROUNDS = 3
PATIENCE = 0.5  # seconds, for a widget that is removed while we wait for it


async def one_at_a_time(
    app: App[None], keys: asyncio.Queue[Event], handle: Callable[[Event], Awaitable[None]]
) -> None:
    while True:
        await handle(await keys.get())
        for _ in range(ROUNDS):
            for node in (app.focused or app.screen).ancestors_with_self:
                await _caught_up(node)
        keys.task_done()


async def _caught_up(node: MessagePump) -> None:
    done = asyncio.Event()
    if node.call_later(done.set):
        with suppress(TimeoutError):
            await asyncio.wait_for(done.wait(), PATIENCE)
