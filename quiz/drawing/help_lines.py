"""What stands under a prompt while it is being worked: steps so far, and hints."""

from rich.text import Text

from quiz.attempt import Attempt, Rung
from quiz.drawing.layout import hanging, spread
from quiz.drawing.solution import working_stages
from quiz.drawing.verdicts import SIGNS
from quiz.exercises.working import Step
from quiz.numbers import trimmed


def asking(step: Step) -> str:
    """A count's remark says what to count. Others may give the value away."""
    return f"{step.name}: {step.remark}" if step.remark and not step.places else step.name


def help_lines(attempt: Attempt, width: int) -> list[Text]:
    stages = working_stages(attempt.problem, width, attempt.worked) if attempt.worked else []
    lines = [line for stage in stages for line in stage]
    if attempt.worked and not attempt.in_steps:
        lines.append(Text("Now finish it.", "heading"))
    if attempt.hints:
        lines += hanging(Text("Hint: ", "heading"), Text(attempt.problem.idea), width)
    stepping, given = attempt.stepping, attempt.problem.working.entries[: attempt.worked]
    for step in stepping.steps:
        hints = [hint.rung for hint in attempt.hints if hint.step is step]
        verdict, is_current = stepping.verdict(step), step is attempt.step
        if any(step is entry for entry in given) or not (hints or verdict or is_current):
            continue
        left = Text.assemble(
            ("▸ " if is_current else "  ", "accent"),
            (f"{step!s:<4}", "muted"),
            (asking(step), "strong" if is_current else ""),
        )
        right = Text("= ?".ljust(12), "muted")
        if verdict:
            value = trimmed(stepping.values[str(step)], step.places + 1)[:12]
            right = Text.assemble(f"= {value:<8} ", SIGNS[verdict])
        lines.append(spread(left, right, min(width, 76)))
        if Rung.FORMULA in hints:
            lines += hanging(Text(" " * 6), Text(step.formula, "muted"), width)
        if Rung.NUMBERS in hints:
            results = attempt.problem.working.by_hand()
            lines += hanging(
                Text(" " * 6), Text(f"= {step.with_numbers(results, stepping.steps)}"), width
            )
    return lines
