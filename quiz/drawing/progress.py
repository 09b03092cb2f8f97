"""The sections of the progress report, for the TUI and `treetutor stats`."""

from rich.text import Text

from quiz.drawing.charts import columns, coverage_lines, heatmap, retention_text
from quiz.drawing.layout import wrap
from quiz.numbers import counted, percent
from quiz.progress import Report

MASTERY = "Mastery is the recall predicted a week from now, with unseen items as 0."


def coverage_section(report: Report, width: int) -> list[Text]:
    title = Text.assemble(
        ("The questions of the notes", "heading"), ("   ■ learnt  □ begun  · to come", "muted")
    )
    return [*wrap(title, width), *coverage_lines(report.coverage, width)]


def calendar_section(report: Report, width: int) -> list[Text]:
    counts = {day: each.answers for day, each in report.activity.items()}
    summary = (
        f"{counted(sum(counts.values()), 'answer')} on {counted(len(counts), 'day')}; "
        f"a streak of {report.streak}."
    )
    target = percent(report.collection.settings.target_retention)
    retention = (
        f"{retention_text(report.retention(30))} in 30 days, "
        f"{retention_text(report.retention(365))} in a year; the target is {target}."
    )
    if report.retention(365) is None:
        retention = "known once you review a card on a later day."
    return [
        *wrap(
            Text.assemble(
                ("This year  ", "heading"),
                summary if counts else "Each day that you study fills a square.",
            ),
            width,
        ),
        *heatmap(counts, report.today, width),
        Text(),
        *wrap(Text.assemble(("True retention  ", "heading"), retention), width),
        Text(),
        Text("Coming up", "heading"),
        *(
            columns(report.load, report.today, width)
            if any(report.load)
            else [Text("Nothing is due yet.")]
        ),
    ]
