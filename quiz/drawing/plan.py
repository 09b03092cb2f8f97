"""An exam plan, as days of work."""

from datetime import date

from rich.text import Text

from cards.dates import spelt
from cards.forecast import Day, Forecast
from cards.plan import Plan
from quiz.agenda import Workload
from quiz.drawing.blocks import Grid
from quiz.drawing.layout import bar, lay_out
from quiz.drawing.times import countdown, day_text
from quiz.numbers import listed, percent


def minutes_of(day: Day) -> int:
    return Workload(day.new, day.reviews, day.problems).minutes


def plan_lines(plan: Plan, forecast: Forecast, today: int, width: int) -> list[Text]:
    covering = f" The plan covers {listed(plan.decks)}." if plan.decks else ""
    blocks = [
        f"The exam is on {spelt(date.fromordinal(plan.exam))}, "
        f"{countdown(plan.exam, today)}.{covering}",
        f"Predicted recall on the day: {percent(forecast.recall)} if you do it all, and "
        f"{percent(forecast.recall_if_stopped)} if you stopped now. "
        "These are a model's predictions.",
    ]
    if plan.is_last_minute(today):
        limit = (
            f"It is cut to the {plan.minutes} minutes that you have."
            if plan.minutes
            else "Stop whenever you must."
        )
        blocks.append(f"Study now gives what earns the most marks per minute first. {limit}")
    longest = max([1, *map(minutes_of, forecast.days)])
    rows = [
        [
            day_text(day.day, today),
            day.new,
            day.reviews,
            day.problems,
            minutes_of(day),
            bar(minutes_of(day) / longest, 16).plain.rstrip("─"),
        ]
        for day in forecast.days
    ]
    return lay_out([*blocks, Grid(["", "new", "reviews", "problems", "minutes", ""], rows)], width)
