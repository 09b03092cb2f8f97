"""Writes notes as a new YAML deck."""

from collections.abc import Iterable, Iterator
from typing import Any

import yaml

from cards.model import Note, written_fields

DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
PLAIN, QUOTED = (True, True), (False, True)
RESOLVER = yaml.resolver.Resolver()


def deck_text(name: str, notes: Iterable[Note], **more: Any) -> str:
    """PyYAML's emitter is given events directly, which skips two thirds of `dump`'s work."""
    events = [
        yaml.StreamStartEvent(),
        yaml.DocumentStartEvent(),
        *_events({"name": name, **more, "cards": [written_fields(note) for note in notes]}),
        yaml.DocumentEndEvent(),
        yaml.StreamEndEvent(),
    ]
    return str(yaml.emit(events, Dumper=DUMPER, allow_unicode=True, width=1_000_000))


def _events(value: Any) -> Iterator[yaml.Event]:
    if isinstance(value, str):
        # Quoted where another program would read it as a number or as true.
        kind = RESOLVER.resolve(yaml.ScalarNode, value, PLAIN)
        yield yaml.ScalarEvent(
            None,
            None,
            PLAIN if kind.endswith("str") else QUOTED,
            value,
            style="|" if "\n" in value else None,
        )
    elif isinstance(value, dict):
        yield yaml.MappingStartEvent(None, None, True)
        for pair in value.items():
            for part in pair:
                yield from _events(part)
        yield yaml.MappingEndEvent()
    else:
        yield yaml.SequenceStartEvent(
            None, None, True, flow_style=bool(value) and isinstance(value[0], str)
        )
        for entry in value:
            yield from _events(entry)
        yield yaml.SequenceEndEvent()
