"""An .apkg that Anki imports, and that updates its notes when it is imported again."""

import hashlib
import html
import io
import itertools
import re
import sqlite3
import time
import warnings
import zipfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import genanki
from markdown_it import MarkdownIt

from cards.decks import cloze
from cards.decks.note import Note
from cards.fileio.text import printable
from cards.transfer.anki.round_trip_field import HIDDEN, anki_deck, anki_tags, guid_of, packed

# Anki knows a note type by its id, so these never change.
BASIC_ID, CLOZE_ID = 1_607_392_319_101, 1_607_392_319_102
CAUTION = '{{#Caution}}<p class="caution">{{Caution}}</p>{{/Caution}}'
STYLE = """.card { font: 20px/1.4 sans-serif; text-align: left; }
.cloze { font-weight: bold; color: #2f7fd6; }
.caution { border-left: 3px solid #d69a2f; padding-left: 0.6em; }
pre { white-space: pre-wrap; }"""

DRAWING = re.compile(r"[\u2500-\u259f\t]|\S {2,}\S|^ +[/\\|+]", re.MULTILINE)
SPACES = re.compile(r"^ +| {2,}", re.MULTILINE)
ANKI_BRACKET = re.compile(r"\[(?=sound:|/?\$|/?latex\]|anki:|\[type:)", re.IGNORECASE)
MARKDOWN = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
CODE_OR_MATH = re.compile(
    r"(?P<code>(?P<fence>`+|~~~+).+?(?P=fence)|\\[$\\])"
    r"|\$\$(?P<display>.+?)\$\$|\\\[(?P<bracketed>.+?)\\\]|\\\((?P<round>.+?)\\\)"
    r"|\$(?P<inline>[^\s$](?:[^$\n]*[^\s$\\])?)\$(?!\d)",
    re.DOTALL,
)


def package_bytes(notes: Sequence[Note]) -> bytes:
    basic = _model(BASIC_ID, "Basic", "Front", "{{Front}}", "{{FrontSide}}<hr id=answer>")
    gapped = _model(CLOZE_ID, "Cloze", "Text", "{{cloze:Text}}", "{{cloze:Text}}<br>")
    decks: dict[str, Any] = {}
    for position, note in enumerate(notes):
        name = anki_deck(note.deck)
        if (key := name.casefold()) not in decks:
            digest = hashlib.sha256(key.encode()).digest()
            decks[key] = genanki.Deck(2**40 + int.from_bytes(digest[:5]), name)
        decks[key].add_note(_anki_note(note, gapped if note.cloze else basic, position))
    # Anki updates a note only from a newer one, so every note bears the time of this export.
    now = time.time()
    package = io.BytesIO()
    # genanki's own write_to_file leaves a copy of the cards in the temporary folder.
    with TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="genanki")  # it takes "x < y" for a broken tag
        with closing(sqlite3.connect(path := Path(folder, "collection.anki2"))) as database:
            ids = itertools.count(int(now * 1000))
            genanki.Package(list(decks.values())).write_to_db(database.cursor(), now, ids)
            database.commit()
        with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(path.name, path.read_bytes())
            archive.writestr("media", "{}")
    return package.getvalue()


def _model(key: int, name: str, asked: str, question: str, above: str) -> Any:
    fields = [{"name": field} for field in (asked, "Back", "Caution")]
    return genanki.Model(
        key,
        f"Treetutor {name}",
        fields=[*fields, {"name": HIDDEN, "collapsed": True, "excludeFromSearch": True}],
        templates=[{"name": name, "qfmt": question, "afmt": above + "{{Back}}" + CAUTION}],
        css=STYLE,
        model_type=genanki.Model.CLOZE if key == CLOZE_ID else genanki.Model.FRONT_BACK,
    )


def _anki_note(note: Note, model: Any, position: int) -> Any:
    asked, back = (_as_html(text, note.markup) for text in (note.cloze or note.front, note.back))
    rest = [back, _as_html(note.caution, "")]
    if note.cloze:
        asked = _spelled(cloze.parse(asked))
        # Anki makes a card for a cloze in any field.
        rest = [cloze.OPENING.sub(lambda mark: "&#123;" + mark[0][1:], text) for text in rest]
    fields = [asked, *rest, packed(note, [asked, *rest])]
    made = genanki.Note(model, fields, tags=anki_tags(note.tags), guid=guid_of(note), due=position)
    if note.cloze:  # genanki misses a cloze that lies inside another
        numbers = sorted(cloze.numbers(cloze.parse(note.cloze)))
        made.cards = [genanki.Card(number - 1) for number in numbers]
    return made


def _spelled(deletion: cloze.Deletion) -> str:
    """Anki ends a cloze at the first }}, even that of x^{2}}}, so such braces become entities."""
    pieces = []
    for is_text, parts in itertools.groupby(deletion.parts, lambda part: isinstance(part, str)):
        text = "".join(part if isinstance(part, str) else _spelled(part) for part in parts)
        pieces.append(_unclosing(text) if is_text and deletion.number else text)
    if not deletion.number:
        return "".join(pieces)
    hint = "" if deletion.hint is None else "::" + _unclosing(deletion.hint)
    return "{{c" + f"{deletion.number}::{''.join(pieces)}{hint}" + "}}"


def _unclosing(text: str) -> str:
    return re.sub(r"\}(?=\}|\Z)", "&#125;", text)


def _as_html(text: str, markup: str) -> str:
    text = printable(text)
    if markup:
        return text if markup == "html" else _from_markdown(text)
    shown = SPACES.sub(lambda run: "&nbsp;" * len(run[0]), html.escape(text, quote=False))
    shown = ANKI_BRACKET.sub("&#91;", shown).replace("\n", "<br>")
    # MathJax reads decoded text, so only an element keeps it from seeing \( as mathematics.
    shown = re.sub(r"\\(?=[(\[])", r"\\<span></span>", shown)
    return f"<pre>{shown}</pre>" if "\n" in text and DRAWING.search(text) else shown


def _from_markdown(text: str) -> str:
    """Formulas sit out the conversion, which would eat their backslashes and underscores."""
    formulas: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        if match["code"]:
            return match[0]
        inline, display = match["inline"] or match["round"], match["display"] or match["bracketed"]
        formula = rf"\({inline}\)" if inline else rf"\[{display}\]"
        formulas.append(html.escape(formula, quote=False))
        return f"\ufffe{len(formulas) - 1}\uffff"  # no printable text holds these

    shown: str = MARKDOWN.render(CODE_OR_MATH.sub(set_aside, text)).strip()
    if shown.startswith("<p>") and shown.find("</p>") == len(shown) - len("</p>"):
        shown = shown.removeprefix("<p>").removesuffix("</p>")
    return re.sub("\ufffe([0-9]+)\uffff", lambda mark: formulas[int(mark[1])], shown)
