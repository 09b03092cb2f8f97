"""What an import did, in words."""

from cards.files import printable
from cards.importing.found import Skipped
from cards.importing.merge import Import
from quiz.numbers import counted, listed


def summary_of(job: Import, reviews: int, *, dry_run: bool = False) -> list[str]:
    decks = sorted({each.note.deck or job.deck for each in job.added}) or [job.deck]
    into = listed(f"'{deck}'" for deck in decks) if len(decks) <= 4 else counted(len(decks), "deck")
    history = f", with {counted(reviews, 'review')}," if reviews else ""
    lines = [
        f"{'Would add' if dry_run else 'Added'} {counted(job.cards, 'card')}{history} to {into}."
    ]
    if job.updated or job.unchanged:
        lines.append(
            f"{len(job.updated):,} {'to update' if dry_run else 'updated'}, "
            f"{len(job.unchanged):,} already there."
        )
    return lines + ([f"{len(job.skipped):,} skipped:"] if job.skipped else [])


def skipped_text(skipped: Skipped) -> str:
    text = " ".join(skipped.text[:400].split())
    quoted = f" ({text if len(text) <= 70 else text[:69] + '…'})" if text else ""
    return printable(f"{skipped.place}: {skipped.reason}{quoted}")
