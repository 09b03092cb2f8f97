"""What each named style looks like: dark, light, and with no colour at all."""

from typing import NamedTuple

from rich.theme import Theme as Styles
from textual.theme import Theme


class Palette(NamedTuple):
    paper: str
    panel: str
    ink: str
    muted: str
    faint: str
    accent: str
    right: str
    wrong: str
    warn: str


PALETTES = {
    "dark": Palette(
        paper="#14181d",
        panel="#232a33",
        ink="#dde3ea",
        muted="#98a3b0",
        faint="#4b5663",
        accent="#6cc4e6",
        right="#86d694",
        wrong="#ff8f87",
        warn="#ebc36b",
    ),
    "light": Palette(
        paper="#fbfaf6",
        panel="#e8e6dd",
        ink="#23282e",
        muted="#5a6470",
        faint="#b4b8bb",
        accent="#0b648c",
        right="#176e30",
        wrong="#b3261e",
        warn="#825a00",
    ),
}


def textual_theme(name: str) -> Theme:
    palette = PALETTES[name]
    return Theme(
        name=name,
        dark=name == "dark",
        primary=palette.accent,
        foreground=palette.ink,
        background=palette.paper,
        surface=palette.panel,
        panel=palette.panel,
    )


def text_styles(name: str, *, no_colour: bool) -> Styles:
    # Without colour Textual turns hues into greys too dim to read, so only weight is used.
    palette = Palette(*[""] * len(Palette._fields)) if no_colour else PALETTES[name]
    styles = {
        "strong": "bold",
        "heading": f"bold {palette.accent}",
        "column": f"bold {palette.muted}",
        "muted": palette.muted,
        "faint": palette.faint,
        "accent": palette.accent,
        "key": f"bold {palette.accent}",
        "right": f"bold {palette.right}",
        "wrong": f"bold {palette.wrong}",
        "warn": f"bold {palette.warn}",
        "blank": f"bold {palette.accent}",
        "fill": f"bold underline {palette.right}",
        "panel": "" if no_colour else f"on {palette.panel}",
        "cursor": "reverse",
        "selected": "reverse" if no_colour else f"on {palette.panel}",
    }
    return Styles({key: style.strip() or "none" for key, style in styles.items()}, inherit=False)
