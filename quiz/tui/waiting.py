"""Slow work, done in a thread behind a progress bar that Escape stops."""

from collections.abc import Callable
from functools import partial
from threading import Thread
from typing import Generic, TypeVar

from rich.text import Text

from quiz.render.terminal import bar
from quiz.tui.page import Host, Key, Page

T = TypeVar("T")
Report = Callable[[float], None]

BLINK = 0.006  # seconds to wait before showing that there is a wait


class Stopped(Exception):
    pass


class WaitingPage(Page, Generic[T]):
    def __init__(
        self, host: Host, title: str, work: Callable[[Report], T], then: Callable[[T], object]
    ) -> None:
        super().__init__(host)
        self.title, self.work, self.then = title, work, then
        self.share = 0.0
        self.stopped = False
        self.ending: Callable[[], object] | None = None

    def start(self) -> None:
        self.host.open(self)
        thread = Thread(target=self._run, daemon=True)
        thread.start()
        thread.join(BLINK)
        self.finish()

    def _run(self) -> None:
        try:
            self.ending = partial(self.then, self.work(self._report))
        except Stopped:
            return
        except Exception as error:
            self.ending = partial(_raise, error)
        self.host.from_thread(self.finish)

    def _report(self, share: float) -> None:
        if self.stopped:
            raise Stopped
        if abs(share - self.share) > 0.02:
            self.share = share
            self.host.from_thread(lambda: None)

    def finish(self) -> None:
        if self.ending and not self.stopped:
            self.host.close(self)
            self.ending()

    def body(self, width: int) -> list[Text]:
        return [Text("Working…"), Text(), bar(self.share, min(width, 40))]

    def keys(self) -> list[Key]:
        return [Key("escape", "Stop", self.host.back)]

    def on_leave(self) -> None:
        self.stopped = True


def _raise(error: Exception) -> None:
    raise error
