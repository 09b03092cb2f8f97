"""Start-up and key presses in a real pty, beside a bare Textual app."""

import compileall
import os
import select
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from quiz.exercises.catalogue import KINDS
from tests.shared import SHARED

sys.path.insert(0, str(SHARED / "tools"))
from first_frame import first_frame, key_to_paint, terminal, wait_for

BARE = [sys.executable, str(Path(__file__).with_name("bare.py"))]
TUTOR = [str(Path(sys.executable).with_name("treetutor"))]
RUNS = 15


def settle(screen, quiet=0.06):
    while select.select([screen], [], [], quiet)[0]:
        os.read(screen, 65536)


def start_up(name, words, text, home=None):
    """The fastest of interleaved runs. Without `home`, every run is a first run."""
    bare, ours = [], []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as fresh:
            bare.append(first_frame("Hello world", BARE))
            ours.append(
                first_frame(text, TUTOR + words, env={"TREETUTOR_HOME": str(home or fresh)})
            )
    return name, min(ours), min(bare)


def presses(command, ready, script, home=None):
    """Median seconds for each named (keys, text to wait for) of the script."""
    times = {}
    with (
        tempfile.TemporaryDirectory() as fresh,
        terminal(command, {"TREETUTOR_HOME": str(home or fresh)}) as screen,
    ):
        wait_for(screen, ready)
        time.sleep(1)
        for name, keys, text in script:
            settle(screen)
            times.setdefault(name, []).append(key_to_paint(screen, keys, text))
    return {name: median(each) for name, each in times.items() if name}


def bare_press():
    script = [("key", "x", f"Pressed {n + 1} ") for n in range(RUNS)]
    return presses(BARE, "Hello", script)["key"]


def card_presses(home=None):
    script = [("Show a card's answer", " ", "Again"), ("Grade a card", "4", "Show answer")] * 6
    return presses([*TUTOR, "study"], "Show answer", script, home)


def problem_presses(kind):
    script = []
    for seed in range(2, RUNS + 2):
        script += [
            ("Type into the answer box", "7", "reads as"),
            ("Mark an answer", "\r", "✗"),
            ("Open the solution", "\x12", "Parent"),
            ("Show the whole solution", "a", "Answer:"),
            ("Next problem", "n", f"#{seed}"),
        ]
    return presses([*TUTOR, "practice", kind, "--seed", "1"], "Check", script)


def screen_presses(home=None):
    openings = [
        ("Open the plan", "e", "When is"),
        ("Open progress", "r", "Topics"),
        ("Open the card browser", "b", "search"),
        ("Open a mock exam", "m", "Mock exam"),
        ("Open the settings", "o", "Theme"),
    ]
    script = []
    for opening in openings * 5:
        script += [opening, ("", "\x1b", "Today")]
    return presses(TUTOR, "Today", script, home)


def slowest_kind(bare):
    times = {}
    for kind in KINDS:
        script = [("next", "\x0e", f"#{seed}") for seed in range(2, 9)]
        command = [*TUTOR, "practice", kind, "--seed", "1", "--level", "3"]
        times[kind] = presses(command, "Help", script)["next"]
    kind = max(times, key=times.get)
    return f"Next problem, slowest: {kind}", times[kind], bare


def compile_as_installed():
    for package in ("cards", "engine", "quiz"):
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)


def rows():
    compile_as_installed()
    yield start_up("First card, on the first run", ["study"], "Show answer")
    with tempfile.TemporaryDirectory() as home:
        yield start_up("First card", ["study"], "Show answer", home)
        yield start_up("Home", [], "Today", home)
    bare = bare_press()
    for name, seconds in (card_presses() | problem_presses("gain") | screen_presses()).items():
        yield name, seconds, bare
    yield slowest_kind(bare)
