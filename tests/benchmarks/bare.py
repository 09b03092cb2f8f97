"""Textual's own floor: one Static, updated on each key."""

from textual.app import App
from textual.widgets import Static


class Bare(App):
    presses = 0

    def compose(self):
        yield Static("Hello world")

    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(f"Pressed {self.presses} times")


Bare().run()
