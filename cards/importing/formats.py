"""Chooses the reader for a file or a folder."""

from collections.abc import Callable
from pathlib import Path

from cards.deck import checked_note, read_deck
from cards.errors import CardsError
from cards.files import MAX_BYTES, decode, printable, read_bytes
from cards.importing.found import Found, Reading, Skipped
from cards.importing.rows import Layout, delimited, read_rows
from cards.sheets import Sheet, read_workbook, usual_width

MAX_CARDS = 500_000
MAX_FILES = 10_000
MAX_PACKAGE_BYTES = 1_000_000_000
MARKDOWN = (".md", ".markdown")
ROWS = (".csv", ".tsv")
PACKAGES = (".apkg", ".colpkg")


def read_cards(
    path: Path, layout: Layout | None = None, report: Callable[[float], object] = lambda share: None
) -> Reading:
    """Every note in it is sound, and there is at least one."""
    try:
        reading = _folder(path) if path.is_dir() else _file(path, layout or Layout())
    except CardsError as error:
        raise CardsError(f"{path.name}: {error}") from None
    if len(reading.found) > MAX_CARDS:
        raise CardsError(f"{path.name} holds more than the limit of {MAX_CARDS:,} cards")
    found, reading.found = reading.found, []
    for done, each in enumerate(found):
        if not done % 1000:
            report(done / len(found))
        try:
            reading.found.append(Found(checked_note(each.note), *each[1:]))
        except CardsError as error:
            reading.skipped.append(
                Skipped(
                    each.place, str(error), each.note.front or each.note.cloze or each.note.back
                )
            )
    if not reading.found:
        why = (
            f" ({reading.skipped[0].place}: {reading.skipped[0].reason})" if reading.skipped else ""
        )
        raise CardsError(f"{path.name} holds no cards{why}")
    return reading


def _file(path: Path, layout: Layout) -> Reading:
    suffix = path.suffix.lower()
    if suffix in PACKAGES:
        from cards.importing.anki.package import read_package

        return read_package(read_bytes(path, MAX_PACKAGE_BYTES))
    data = read_bytes(path)
    if suffix == ".xlsx" or data.startswith(b"PK\x03\x04"):
        return read_rows(read_workbook(data), layout)
    return _text(decode(data), suffix, layout)


def _text(text: str, suffix: str, layout: Layout) -> Reading:
    if suffix in (".yaml", ".yml"):
        return _deck(text)
    if suffix in MARKDOWN:
        from cards.importing.markdown import read_markdown

        return read_markdown(text)
    if text.startswith("#"):
        from cards.importing.anki.text import is_anki_text, read_anki_text

        if is_anki_text(text):
            return read_anki_text(text)
    if suffix not in ROWS and not any(layout):
        from cards.importing.notes import looks_like_notes, read_notes

        if looks_like_notes(text):
            return read_notes(text)
    sheet = delimited(text, layout)
    if suffix not in ROWS and not any(layout) and _is_prose(sheet):
        raise CardsError(
            "this is neither questions with answers nor rows of cards; "
            "if it is rows, give --separator"
        )
    return read_rows(sheet, layout)


def _is_prose(sheet: Sheet) -> bool:
    """Commas fall in sentences too, but not equally often in each, nor always before a space."""
    _, regular = usual_width(sheet.rows)
    sentences = sum(
        row.cells[-1].endswith(".") and row.cells[0][:1].isupper() for row in sheet.rows
    )
    return regular < len(sheet.rows) / 2 or (
        sheet.separator == ","
        and sentences > len(sheet.rows) / 2
        and not any("?" in row.cells[0] for row in sheet.rows)
    )


def _deck(text: str) -> Reading:
    deck = read_deck(text, "")
    notes = {card.note.id: card.note._replace(deck=card.deck) for card in deck.cards}
    found = [Found(note, f"line {deck.lines[note.id]}") for note in notes.values()]
    return Reading(found, [Skipped(f"line {fault.line}", fault.reason) for fault in deck.faults])


def _folder(folder: Path) -> Reading:
    """Each file becomes a topic. Hidden files, such as Obsidian's own, are passed over."""
    paths = [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in (*MARKDOWN, *ROWS, ".txt")
        and path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]
    if len(paths) > MAX_FILES or sum(path.stat().st_size for path in paths) > MAX_BYTES:
        raise CardsError(
            f"a folder may hold {MAX_FILES:,} files and {MAX_BYTES // 10**6} MB of notes"
        )
    whole = Reading()
    for path in paths:
        name = printable(path.relative_to(folder).as_posix())
        try:
            part = _file(path, Layout())
        except (CardsError, OSError) as error:
            whole.skipped.append(Skipped(name, str(error)))
            continue
        for note, place, histories in part.found:
            whole.found.append(
                Found(note._replace(topic=note.topic or path.stem), f"{name}, {place}", histories)
            )
        whole.skipped += [each._replace(place=f"{name}, {each.place}") for each in part.skipped]
        whole.skipped += (
            [Skipped(name, "it holds no cards")] if not part.found and not part.skipped else []
        )
        whole.remarks += part.remarks
    return whole
