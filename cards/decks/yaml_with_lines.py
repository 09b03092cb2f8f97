"""YAML as text, lists and mappings that remember their lines.

PyYAML's own loaders turn `yes` into True, drop repeated keys and forget where things stood.
"""

from typing import Any, NamedTuple

import yaml

from cards.fileio.errors import LineError

MAX_DEPTH = 20
LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class Mapping(NamedTuple):
    """Keys and values in turn, as written from `line` on."""

    line: int
    entries: list[Any]

    def fields(self) -> dict[str, Any]:
        fields = {}
        for key, value in zip(self.entries[::2], self.entries[1::2], strict=True):
            if not isinstance(key, str):
                raise LineError(self.line, "text that starts with { or [ needs quotes round it")
            if (name := key.casefold()) in fields:
                raise LineError(self.line, f"the key '{key}' is repeated")
            fields[name] = value
        return fields


def read_outline(text: str) -> Any:
    documents: list[Any] = []
    stack = [documents]
    anchors: dict[str, Any] = {}
    event: Any
    try:
        for event in yaml.parse(text, LOADER):
            value: Any
            line = event.start_mark.line + 1
            match type(event):
                case yaml.ScalarEvent:
                    stack[-1].append(value := event.value)
                case yaml.MappingStartEvent:
                    stack[-1].append(value := Mapping(line, []))
                    stack.append(value.entries)
                case yaml.SequenceStartEvent:
                    stack[-1].append(value := [])
                    stack.append(value)
                case yaml.MappingEndEvent | yaml.SequenceEndEvent:
                    stack.pop()
                    continue
                case yaml.AliasEvent if event.anchor in anchors:
                    stack[-1].append(value := anchors[event.anchor])
                case yaml.AliasEvent:
                    raise LineError(line, "text that starts with * needs quotes")
                case yaml.DocumentStartEvent if documents:
                    raise LineError(line, "a second document starts here")
                case _:
                    continue
            if event.anchor:
                anchors[event.anchor] = value
            if len(stack) > MAX_DEPTH:
                raise LineError(line, f"nested more than {MAX_DEPTH} deep")
    except yaml.MarkedYAMLError as error:
        raise _explained(error) from error
    return documents[0] if documents else ""


def _explained(error: yaml.MarkedYAMLError) -> LineError:
    reason = f"not valid YAML: {error.problem}"
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    if error.context_mark and ("quoted" in str(error.context) or "flow" in str(error.context)):
        # An unclosed quote or bracket is only noticed further down.
        line = error.context_mark.line + 1
        reason += f" {error.context}"
    if "mapping values" in reason:
        reason += " (put quotes round text that holds a colon)"
    return LineError(line, reason)
