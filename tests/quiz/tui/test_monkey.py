import os
import subprocess
import sys

import pytest
from textual import events

from quiz.exercises.catalogue import KINDS
from quiz.study.daily_queue import Selection
from quiz.study.session import Session
from quiz.tui.home import HomePage
from quiz.tui.problem import ProblemPage
from quiz.tui.study import Study
from tests.quiz.tui.driver import in_app
from tests.quiz.tui.monkey import STARTS, rampage


def test_random_input_crashes_nothing_and_escape_leads_home(collection, tmp_path):
    starts = [*STARTS[:13], "gain", "exam build-tree"]
    assert len(rampage(collection, tmp_path, 1, starts, moves=25)) > 15


@in_app(HomePage)
async def test_an_answer_in_a_session_may_begin_with_any_letter(tutor, collection):
    study = Study(tutor.app, Session(collection, Selection()))
    study.page()
    study.session.coach.unaided.add("entropy")
    tutor.app.open(ProblemPage(tutor.app, study.session.coach.attempt(KINDS["entropy"]), study))
    for letter in "abcdefghijklmnopqrstuvwxyz":
        await tutor.app.press(letter, letter)
        assert tutor.app.page.typed == letter
        await tutor.app.press("backspace")


@in_app(HomePage)
async def test_a_second_click_is_not_aimed_at_the_page_that_the_first_left(tutor):
    y = next(y for y, line in enumerate(tutor.text.split("\n")) if "Quiz on the ideas" in line)
    style = tutor.app.screen.get_style_at(8, y + 10)
    await tutor.app.press("i")
    await tutor.app.on_click(events.Click(None, 8, y + 10, 0, 0, 1, *[False] * 3, style=style))
    assert "Choose" in tutor.text


@pytest.mark.skipif(os.name != "posix", reason="needs a pty")
def test_it_ends_when_the_terminal_closes_without_a_signal():
    screen, tty = os.openpty()
    command = [sys.executable, "-c", "from quiz.cli import main; main([])"]
    process = subprocess.Popen(command, stdin=tty, stdout=tty, stderr=tty, start_new_session=True)
    try:
        os.close(tty)
        with open(screen, "rb", buffering=0) as output:
            seen = b""
            while b"Today" not in seen:
                seen += output.read(65536)
        process.wait(15)
    finally:
        process.kill()
        process.wait()
