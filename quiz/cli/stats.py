"""`treetutor stats`."""

from argparse import Namespace
from datetime import date
from typing import Any

from rich.text import Text

from quiz.cli.learner import learner
from quiz.cli.output import print_json, print_lines, width
from quiz.drawing.blocks import Block, Grid, Heading
from quiz.drawing.charts import meter
from quiz.drawing.layout import lay_out
from quiz.drawing.progress import MASTERY, calendar_section, coverage_section
from quiz.drawing.times import day_text
from quiz.drawing.topics import topic_name
from quiz.numbers import counted
from quiz.progress import Report


def stats(arguments: Namespace) -> None:
    with learner() as collection:
        report = Report(collection)
        if arguments.json:
            print_json(_as_json(report))
        else:
            print_lines(_lines(report, width()))


def _lines(report: Report, room: int) -> list[Text]:
    topics = [
        [
            topic_name(topic, report.topics[0][0].deck),
            meter(mastery).plain,
            f"{topic.learnt}/{topic.total}",
        ]
        for topic, mastery in report.topics
    ]
    opening = lay_out([Heading("Topics"), Grid(["", "mastery", "learnt"], topics), MASTERY], room)
    kinds = [
        [k.kind.name, meter(k.mastery).plain, k.level, k.attempts]
        for k in report.kinds
        if k.attempts
    ]
    tables = {
        "Kinds of problem": Grid(["", "mastery", "level", "tried"], kinds),
        "Commonest mistakes": Grid(["", "times"], report.mistakes),
        "Mock exams": Grid(
            ["", "marks"], [[day_text(p.day, report.today), p.score] for p in report.papers]
        ),
        "Cards to reword": Grid(
            ["", "lapses"], [[card.id, memory.lapses] for card, memory in report.leeches]
        ),
    }
    blocks: list[Block] = [
        part for title, table in tables.items() if table.rows for part in (Heading(title), table)
    ]
    blocks.append(_advice(report))
    return [
        *opening,
        Text(),
        *coverage_section(report, room),
        Text(),
        *calendar_section(report, room),
        Text(),
        *lay_out(blocks, room),
    ]


def _advice(report: Report) -> str:
    tried = [each for each in report.kinds if each.attempts]
    if due := sum(report.timetable.work):
        return f"Next: `treetutor study`, for today's {counted(due, 'item')}."
    if tried:
        return (
            f"Next: `treetutor practice {min(tried, key=lambda k: k.mastery).kind.name}`, your "
            "weakest kind."
        )
    return "Next: `treetutor study`."


def _as_json(report: Report) -> dict[str, Any]:
    def dated(day: int) -> str:
        return date.fromordinal(day).isoformat()

    return {
        "reviews": sum(day.answers for day in report.activity.values()),
        "streak": report.streak,
        "retention": {"30 days": report.retention(30), "year": report.retention(365)},
        "topics": [topic._asdict() | {"mastery": mastery} for topic, mastery in report.topics],
        "kinds": [each._asdict() | {"kind": each.kind.name} for each in report.kinds],
        "coverage": report.coverage,
        "calendar": {dated(day): each.answers for day, each in report.activity.items()},
        "load": {dated(report.today + n): count for n, count in enumerate(report.load)},
        "mistakes": dict(report.mistakes),
        "exams": [paper._asdict() | {"day": dated(paper.day)} for paper in report.papers],
        "leeches": [card.id for card, _ in report.leeches],
    }
