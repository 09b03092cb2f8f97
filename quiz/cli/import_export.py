"""`treetutor import` and `treetutor export`."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from cards.decks.note import Note, cards_of, written_fields
from cards.fileio.delimited import separator_named
from cards.fileio.text import printable
from cards.store.search import Query, find
from cards.transfer.earlier_exports import remember_export
from cards.transfer.merge import Import
from cards.transfer.read import read_cards
from cards.transfer.result import Found
from cards.transfer.save import save
from cards.transfer.spreadsheet.columns import Layout
from quiz.cli.open_collection import open_collection, scope_of
from quiz.cli.output import print_json, progress_bar, write_output
from quiz.document.numbers import counted
from quiz.errors import Refusal
from quiz.views.import_result import skipped_text, summary_of

MOST_SKIPPED = 50


def import_(arguments: Namespace) -> None:
    between, after = (
        text and separator_named(text) for text in (arguments.separator, arguments.row_separator)
    )
    path, sides = Path(arguments.file), (arguments.front, arguments.back, arguments.tags)
    layout = Layout(between, after, *sides, arguments.header, arguments.encoding)
    with progress_bar("Importing") as report, open_collection() as collection:
        reading = read_cards(path, layout, lambda share: report(0.25 * share))
        job = Import(collection, reading, path, arguments.deck)
        reviews = (
            job.reviews_on_offer
            if arguments.dry_run
            else save(job, lambda share: report(0.3 + 0.7 * share))
        )
    shown = (
        [
            card
            for each in [*job.added, *(each for _, each in job.updated)]
            for card in cards_of(each.note, job.deck)
        ]
        if arguments.dry_run
        else []
    )
    if arguments.json:
        preview = (
            {"preview": [{"deck": c.deck, "front": c.front, "back": c.back} for c in shown]}
            if arguments.dry_run
            else {}
        )
        counts = {
            "cards": job.cards,
            "reviews": reviews,
            "updated": len(job.updated),
            "unchanged": len(job.unchanged),
        }
        print_json(
            counts
            | {
                "deck": job.deck,
                "changes": [_change(old, each) for old, each in job.updated],
                "skipped": [each._asdict() for each in job.skipped],
                "remarks": reading.remarks,
            }
            | preview
        )
        return
    for card in shown:
        print(f"Q: {card.front}\nA: {card.back}\n")
    print(*summary_of(job, reviews, dry_run=arguments.dry_run), sep="\n")
    for each in job.skipped[:MOST_SKIPPED]:
        print(f"  {skipped_text(each)}")
    if len(job.skipped) > MOST_SKIPPED:
        print(f"  … and {len(job.skipped) - MOST_SKIPPED:,} more, which --json lists.")
    for remark in reading.remarks:
        print(printable(remark))


def _change(old: Note, new: Found) -> dict[str, Any]:
    return {
        "id": old.id,
        "place": new.place,
        "before": written_fields(old),
        "after": written_fields(new.note),
    }


def export(arguments: Namespace) -> None:
    from cards.transfer.write import exported

    path = Path(arguments.file)
    with open_collection() as collection:
        query = Query(scope=scope_of(collection, arguments.deck))
        cards = [card for card, _ in find(collection.database, query)]
        if not cards:
            raise Refusal("there are no cards to export")
        notes = list({card.note.id: card.note._replace(deck=card.deck) for card in cards}.values())
        write_output(path, exported(notes, path.suffix), force=arguments.force)
        remember_export(collection, path, notes)
    if arguments.json:
        print_json({"file": str(path), "cards": len(cards)})
    else:
        print(f"Wrote {counted(len(cards), 'card')} to {path}.")
