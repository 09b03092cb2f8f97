"""Waits and days in a few characters."""

from datetime import date, timedelta

from cards.memory import Memory


def wait_text(wait: timedelta) -> str:
    if not wait.days:
        return f"{round(wait / timedelta(minutes=1))}m"
    if wait.days < 100:
        return f"{wait.days}d"
    return f"{wait.days / 30.4:.1f}mo" if wait.days < 730 else f"{wait.days / 365.25:.1f}y"


def day_text(day: int, today: int) -> str:
    when = date.fromordinal(day)
    near = {-1: "yesterday", 0: "today", 1: "tomorrow"}
    year = f" {when.year}" if abs(day - today) > 180 else ""
    return near.get(day - today, f"{when:%a} {when.day} {when:%b}{year}")


def due_text(memory: Memory, due_day: int | None, today: int) -> str:
    if memory.suspended:
        return "suspended"
    if memory.buried_until > today:
        return "buried"
    return "new" if due_day is None else day_text(max(due_day, today), today)


def countdown(day: int, today: int) -> str:
    return day_text(day, today) if day - today < 2 else f"in {day - today} days"
