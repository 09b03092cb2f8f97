"""`treetutor problem` and `treetutor check`. Neither touches the learner's progress."""

from argparse import Namespace
from typing import TYPE_CHECKING, Any

from quiz.cli.output import print_json, width
from quiz.drawing.layout import lay_out, plain
from quiz.exercises.catalogue import KINDS, LEVELS, kind_named, new_seed

if TYPE_CHECKING:
    from quiz.exercises.problem import Problem

JSON_WIDTH = 80


def problem(arguments: Namespace) -> None:
    if arguments.kind is None:
        _list_kinds(arguments)
        return
    made = _problem(arguments)
    if arguments.json:
        print_json(_as_json(made))
        return
    print(f"{made.reference}\n\n{plain(lay_out(made.prompt, width()))}\n")
    if arguments.solution:
        print(_solution_text(made, width()))
    else:
        print(f"treetutor check {made.kind} --level {made.level} --seed {made.seed} --answer=…")


def check(arguments: Namespace) -> None:
    from quiz.marking.marker import mark

    made = _problem(arguments)
    marking = mark(arguments.answer, made.answer, made.mistakes)
    if arguments.json:
        print_json(marking._asdict())
        return
    print(f"{marking.verdict}{f' ({marking.mistake})' if marking.mistake else ''}")
    print(marking.message)
    if marking.read_as:
        print(f"Read as {marking.read_as}")
    if arguments.solution:
        print(f"\n{_solution_text(made, width())}")


def _list_kinds(arguments: Namespace) -> None:
    if arguments.json:
        print_json([{"kind": k.name, "topic": k.topic, "title": k.title} for k in KINDS.values()])
    else:
        print("\n".join(f"{k.topic:<13}{k.name:<20}{k.title}" for k in KINDS.values()))


def _problem(arguments: Namespace) -> "Problem":
    kind = kind_named(arguments.kind)
    from quiz.exercises.generate import generate

    seed = new_seed() if arguments.seed is None else arguments.seed
    return generate(kind, arguments.level or LEVELS[0], seed)


def _solution_text(problem: "Problem", width: int) -> str:
    from quiz.drawing.solution import solution

    return plain(line for stage in solution(problem, width) for line in stage)


def _as_json(problem: "Problem") -> dict[str, Any]:
    answer = problem.answer
    return {
        "kind": problem.kind,
        "level": problem.level,
        "seed": problem.seed,
        "prompt": plain(lay_out(problem.prompt, JSON_WIDTH)),
        "given": problem.given,
        "answer": answer.text,
        "value": answer.value if isinstance(answer.value, int | float) else None,
        "mistakes": [
            {"name": mistake.name, "answer": answer.write(mistake.value)}
            for mistake in problem.mistakes
        ],
        "solution": _solution_text(problem, JSON_WIDTH),
    }
