from cards.store.due import Scope
from quiz.exercises.catalogue import KINDS
from quiz.study.daily_queue import Selection
from quiz.study.practice import Practice
from quiz.tui.home import HomePage
from quiz.tui.practice import Practising
from quiz.tui.study import study
from tests.quiz.tui.driver import in_app


def practising(kind, level=1, seed=1):
    return lambda host: Practising(
        host, Practice(host.collection, [KINDS[kind]], level, seed)
    ).page()


@in_app(HomePage)
async def test_a_card_is_shown_graded_and_undone(tutor, collection):
    assert "20 new cards" in tutor.text
    await tutor.press("enter")
    question = tutor.text.split("\n")[2]
    assert "Show answer" in tutor.text
    assert "Source: Ch5 Q1" in tutor.text
    await tutor.press("space")
    assert question in tutor.text
    assert "1 Again 1m   2 Hard 6m   3 Good 10m   4 Easy" in tutor.text
    await tutor.press("3")
    assert question not in tutor.text
    assert collection.progress.memory("dt-supervised").reviews == 1
    await tutor.press("u")
    assert question in tutor.text
    assert collection.progress.memory("dt-supervised").reviews == 0


@in_app(HomePage)
async def test_own_text_stays_text_scrolls_and_leads_to_the_summary(tutor, write_deck):
    back = "\\n".join(f"line {n}" for n in range(60))
    write_deck(f'- {{id: a, front: "E[I] [/] [bold]x", back: "{back}"}}')
    tutor.app.open(study(tutor.app, Selection(Scope("mine"))))
    await tutor.press("space")
    assert "E[I] [/] [bold]x" in tutor.text
    await tutor.press(*["pagedown"] * 6)
    assert "line 59" in tutor.text
    await tutor.press("4")
    assert "Next due: 1 review" in tutor.text
    await tutor.press("a")
    assert "E[I]" in tutor.text


@in_app(practising("entropy"))
async def test_a_problem_is_echoed_marked_and_explained(tutor):
    problem = tutor.app.page.problem
    await tutor.press(*"log(85", "backspace", ")")
    assert "reads as log₂(8) = 3" in tutor.text
    await tutor.press("ctrl+u")
    await tutor.answer(problem.answer.write(problem.mistakes[0].value))
    assert "✗" in tutor.text
    assert "log₁₀" in tutor.text
    await tutor.answer(problem.answer.text)
    assert "✓ Correct" in tutor.text
    await tutor.press("ctrl+r")
    assert "H = −Σ pᵢ log₂ pᵢ" in tutor.text
    await tutor.press("enter")
    assert "#2" in tutor.text


@in_app(practising("gain"))
async def test_the_solution_unfolds_a_step_at_a_time(tutor):
    await tutor.press("ctrl+r")
    assert "Parent" in tutor.text
    assert "Branches" not in tutor.text
    await tutor.press("space")
    assert "Branches" in tutor.text
    await tutor.press("a")
    await tutor.pilot.pause()
    assert "Answer:" in tutor.text


@in_app(HomePage)
async def test_the_mouse_and_the_help(tutor):
    await tutor.pilot.click(offset=(10, 5))
    await tutor.pilot.click(offset=(10, 23))
    assert "Again" in tutor.text
    await tutor.press("question_mark")
    assert "Bury until tomorrow" in tutor.text
