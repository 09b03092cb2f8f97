"""The everyday settings that problems are dressed in.

Classes and feature values run in the same direction, so that drawn labels make sense.
"""

from typing import NamedTuple


class Measure(NamedTuple):
    """A numeric column. `start` goes with the first class and `stop` with the last."""

    name: str
    start: int
    stop: int
    step: int = 1


class Scenario(NamedTuple):
    things: str
    target: str
    two_classes: str  # the first is the positive class
    three_classes: str
    features: dict[str, str]
    measure: Measure
    model: str


SCENARIOS = (
    Scenario(
        "loans", "Outcome", "defaulted repaid", "defaulted late repaid",
        {
            "Housing": "rent family own",
            "Income": "low high",
            "Job": "none casual salaried retired",
            "Savings": "none some plenty",
            "Guarantor": "no yes",
        },
        Measure("Score", 400, 800, 20), "A credit model",
    ),
    Scenario(
        "match days", "Match", "cancelled played", "cancelled delayed played",
        {
            "Sky": "stormy cloudy clear",
            "Wind": "strong light",
            "Pitch": "flooded soft dry",
            "Season": "winter autumn spring summer",
            "Frost": "yes no",
        },
        Measure("Rainfall", 40, 0, 2), "A fixtures model",
    ),
    Scenario(
        "customers", "Status", "left stayed", "left paused stayed",
        {
            "Contract": "monthly yearly",
            "Usage": "rare weekly daily",
            "Complaints": "many one none",
            "Plan": "trial basic plus premium",
            "Discount": "no yes",
        },
        Measure("Months", 2, 48, 2), "A churn model",
    ),
    Scenario(
        "patients", "Diagnosis", "ill healthy", "flu cold healthy",
        {
            "Fever": "high mild none",
            "Cough": "yes no",
            "Fatigue": "severe some none",
            "Contact": "household work passing none",
            "Vaccinated": "no yes",
        },
        Measure("Pulse", 116, 60, 2), "A screening test",
    ),
    Scenario(
        "emails", "Label", "spam genuine", "spam advert personal",
        {
            "Sender": "unknown company friend",
            "Links": "many few none",
            "Capitals": "yes no",
            "Sent": "night evening morning midday",
            "Greeting": "generic named",
        },
        Measure("Recipients", 30, 1), "A mail filter",
    ),
    Scenario(
        "students", "Result", "passed failed", "merit pass fail",
        {
            "Revision": "daily weekly none",
            "Homework": "done skipped",
            "Attendance": "full partial rare",
            "Mock": "A B C D",
            "Slept": "well badly",
        },
        Measure("Hours", 40, 2, 2), "An exam predictor",
    ),
    Scenario(
        "machine parts", "Quality", "faulty sound", "scrap rework sound",
        {
            "Shift": "night late day",
            "Tool": "worn new",
            "Speed": "fast medium slow",
            "Supplier": "North East South West",
            "Cooled": "no yes",
        },
        Measure("Heat", 190, 100, 5), "An inspection camera",
    ),
    Scenario(
        "flights", "Arrival", "late punctual", "diverted late punctual",
        {
            "Weather": "fog rain fair",
            "Airport": "busy quiet",
            "Departure": "evening noon dawn",
            "Day": "Friday Sunday Monday Tuesday",
            "Stopover": "yes no",
        },
        Measure("Queue", 24, 0), "A delay forecast",
    ),
)  # fmt: skip
