"""Cards from rows: CSV, TSV, a workbook, or Quizlet's export."""

import json
import re
from collections import Counter
from typing import NamedTuple

from cards.cloze import OPENING
from cards.errors import CardsError
from cards.files import printable
from cards.importing.found import Found, Reading, Skipped
from cards.markup import markup_of
from cards.model import MultipleChoice, Note
from cards.sheets import Row, Sheet, check_size, split_rows, usual_width

HEADINGS = {
    "front": (
        "front question questions q term terms prompt word text cloze frage vorderseite "
        "recto pregunta"
    ),
    "back": (
        "back answer answers a definition definitions response meaning antwort rückseite verso "
        "réponse respuesta"
    ),
    "tags": "tags tag",
    **{name: name for name in ("deck", "topic", "source", "caution", "id", "markup", "checks")},
}
ROLES = {word: role for role, words in HEADINGS.items() for word in words.split()}
TITLE_ROWS = 10
NEARLY_ALL = 0.9
SIGNS = re.compile(r"[^\w\s\"'(){}\[\].,?!]{2,}| [-–—=:] ")
QUOTED = re.compile(r'"([^"]|"")*"')
# A cell that a spreadsheet would run, or whose indentation it would lose, is exported after a '.
GUARDED = re.compile(r"'+[=+\-@\s]")


class Layout(NamedTuple):
    """What the learner said about the file. A column is a heading or a number from 1."""

    separator: str | None = None
    row_separator: str | None = None
    front: str | None = None
    back: str | None = None
    tags: str | None = None


def delimited(text: str, layout: Layout) -> Sheet:
    """Quizlet quotes nothing and allows any separator, so its lines are simply split."""
    lines = text.split(layout.row_separator or "\n")
    check_size(rows=len(lines))
    sample = [line for line in lines[:300] if line.strip()]
    separator = layout.separator or _unquoted_separator(sample)
    if not (
        layout.row_separator
        or (separator and (len(separator) > 1 or _has_stray_quotes(lines, separator)))
    ):
        return split_rows(text, separator)
    separator = separator or "\t"
    rows = (
        Row(n, [cell.strip() for cell in printable(line).split(separator)])
        for n, line in enumerate(lines, 1)
    )
    return Sheet([row for row in rows if any(row.cells)], separator)


def _unquoted_separator(sample: list[str]) -> str | None:
    """A tab or a run of signs on nearly every line, unless CSV's own marks are too."""

    def lines_with(mark: str) -> int:
        return sum(mark in line for line in sample)

    enough = NEARLY_ALL * len(sample)
    if lines_with("\t") >= enough:
        return "\t"
    signs = Counter(
        mark for line in sample for mark in set(SIGNS.findall(line)) if mark.strip(";|")
    )
    mark = max(signs, key=signs.__getitem__, default=None)
    return mark if mark and signs[mark] >= enough > max(map(lines_with, ",;|")) else None


def _has_stray_quotes(lines: list[str], separator: str) -> bool:
    """A cell that opens with a quotation mark but is not CSV's, in a file of one card a line."""
    rows = [line.split(separator) for line in lines if line.strip()]
    if rows and all(map(QUOTED.fullmatch, rows[0])):
        return False  # written by a program that quotes everything, as our own export does
    stray = any(
        cell.startswith('"') and not QUOTED.fullmatch(cell.strip()) for row in rows for cell in row
    )
    return separator == "\t" and stray and all(len(row) > 1 for row in rows)


def read_rows(sheet: Sheet, layout: Layout) -> Reading:
    reading = Reading()
    start, columns, headings = _columns(sheet.rows, layout)
    for row in sheet.rows[: max(0, start - 1)]:
        reading.skipped.append(
            Skipped(f"line {row.line}", "it stands above the header", " ".join(row.cells))
        )
    rows = sheet.rows[start:]
    width = len(headings) or usual_width(rows)[0]
    unused: set[int] = set()
    for line, cells in rows:
        if len(cells) > width == columns.get("back", 0) + 1:
            # The answer held the separator, and nobody quoted it.
            cells = [
                *cells[: width - 1],
                f"{sheet.separator or ''} ".join(filter(None, cells[width - 1 :])),
            ]
        unused.update(place for place, cell in enumerate(cells) if cell)
        fields = {
            role: _unguarded(cells[place]) for role, place in columns.items() if place < len(cells)
        }
        reading.found.append(Found(_note(fields), f"line {line}"))
    if left := sorted(unused - set(columns.values())):
        names = ", ".join(
            headings[n] if n < len(headings) and headings[n] else f"column {n + 1}"
            for n in left[:10]
        )
        reading.remarks.append(
            f"Not imported: {names}. Choose columns with --front, --back and --tags."
        )
    return reading


def _columns(rows: list[Row], layout: Layout) -> tuple[int, dict[str, int], list[str]]:
    """The first row of cards, each role's column, and the headings if there are any."""
    asked = {
        role: name.casefold()
        for role in ("front", "back", "tags")
        if (name := getattr(layout, role))
    }
    numbered = {
        role: int(name) - 1
        for role, name in asked.items()
        if name.isdecimal() and 0 < int(name[:9]) < 10**8
    }
    named = {role: name for role, name in asked.items() if role not in numbered}
    for start, row in enumerate(rows[:TITLE_ROWS], 1):
        headings = [cell.casefold().strip(":* ") for cell in row.cells]
        known = {
            ROLES[name]: place
            for place, name in reversed(list(enumerate(headings)))
            if name in ROLES
        }
        # Below a first card, "question, answer" is just another card.
        sure = known.keys() >= {"front", "back"} and all(
            len(r.cells) < 2 or not all(r.cells[:2]) for r in rows[: start - 1]
        )
        if set(named.values()) <= set(headings) and (named or sure):
            chosen = numbered | {role: headings.index(name) for role, name in named.items()}
            return start, _completed(chosen, known), row.cells
    if named:
        raise CardsError(f"no header row has {' and '.join(repr(name) for name in named.values())}")
    first = min((next(n for n, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    return 0, _completed(numbered, {}, first), []


def _completed(chosen: dict[str, int], known: dict[str, int], first: int = 0) -> dict[str, int]:
    columns = {
        role: place for role, place in known.items() if place not in chosen.values()
    } | chosen
    for role in ("front", "back"):
        columns.setdefault(
            role, next(n for n in range(first, first + 99) if n not in columns.values())
        )
    return columns


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and GUARDED.match(cell) else cell


def _note(fields: dict[str, str]) -> Note:
    front, back, get = fields.get("front", ""), fields.get("back", ""), fields.get
    ours = "markup" in fields  # Other files' ids are row numbers, which do not last.
    is_cloze = "{{" in front and OPENING.search(front)
    tags = get("tags", "")
    note = Note(
        get("id", "") if ours else "",
        "" if is_cloze else front,
        back,
        front if is_cloze else "",
        get("caution", ""),
        get("topic", ""),
        source=get("source", "").split("\n" if ours else ",") if get("source") else (),
        tags=tags.split("\n" if ours else "," if "," in tags else None) if tags else (),
        markup=fields["markup"] if ours else markup_of(front, back),
        deck=get("deck", ""),
    )
    return _with_checks(note, fields["checks"]) if ours and get("checks") else note


def _with_checks(note: Note, checks: str) -> Note:
    try:
        formula, quiz, *plain = json.loads(checks)
        if plain:
            note = note._replace(front=note.front or note.cloze, cloze="")
        return note._replace(
            formula=formula, quiz=MultipleChoice(quiz[0], quiz[1], dict(quiz[2])) if quiz else None
        )
    except (ValueError, TypeError, LookupError, RecursionError):
        return note
