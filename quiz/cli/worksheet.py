"""`treetutor worksheet`. It does not touch the learner's progress."""

from argparse import Namespace

from quiz.cli.output import Page, print_json, warn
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
    path = page.path
    made = counted(len(sheet.problems), "problem")
    if len(sheet.problems) < arguments.count:
        warn(f"only {made} could be made without repeating one")
    if arguments.json:
        problems = [
            {"kind": p.kind, "level": p.level, "seed": p.seed, "answer": p.answer.text}
            for p in sheet.problems
        ]
        print_json(
            {"path": str(path), "seed": sheet.seed, "problems": problems, "skipped": sheet.skipped}
        )
        return
    print(f"Wrote {made} and the worked key to {path} (seed {sheet.seed}).")
    if sheet.skipped:
        print(f"Left out, since the table cannot feed them: {listed(sheet.skipped)}.")
