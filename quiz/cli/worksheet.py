"""`treetutor worksheet`. It does not touch the learner's progress."""

from argparse import Namespace

from quiz.cli.output import Page, print_result, warn
from quiz.cli.problem_and_check import own_table_in
from quiz.document.numbers import counted, listed
from quiz.exercises.catalogue import new_seed
from quiz.worksheet import TITLE, make_sheet, sheet_blocks


def worksheet(arguments: Namespace) -> None:
    page = Page(arguments.out, force=arguments.force)
    names = [name for text in arguments.kinds for name in map(str.strip, text.split(",")) if name]
    seed = new_seed() if arguments.seed is None else arguments.seed
    sheet = make_sheet(names, arguments.count, arguments.level, seed, own_table_in(arguments))
    page.write(TITLE, sheet_blocks(sheet))
    made = counted(len(sheet.problems), "problem")
    if len(sheet.problems) < arguments.count:
        warn(f"only {made} could be made without repeating one")
    problems = [
        {"kind": p.kind, "level": p.level, "seed": p.seed, "answer": p.answer.text}
        for p in sheet.problems
    ]
    fields = {"path": str(page.path), "seed": seed, "problems": problems, "skipped": sheet.skipped}
    lines = [f"Wrote {made} and the worked key to {page.path} (seed {seed})."]
    if sheet.skipped:
        lines.append(f"Left out, since the table cannot feed them: {listed(sheet.skipped)}.")
    print_result(fields, *lines, as_json=arguments.json)
