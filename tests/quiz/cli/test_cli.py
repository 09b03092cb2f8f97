import json
import subprocess
import sys

import pytest


def test_problem_and_check_agree(run):
    problem = json.loads(run("problem", "gain", "--seed", 7, "--level", 2, "--json")[1])
    assert {"prompt", "given", "answer", "value", "mistakes", "solution"} <= problem.keys()
    for name, answer in [(None, problem["answer"]), *(m.values() for m in problem["mistakes"])]:
        code, out, _ = run(
            "check", "gain", "--seed", 7, "--level", 2, f"--answer={answer}", "--json"
        )
        marking = json.loads(out)
        assert (code, marking["verdict"], marking["mistake"]) == (
            0,
            "wrong" if name else "correct",
            name,
        )


def test_check_records_nothing(run, home):
    assert run("check", "f1", "--seed", 1, "--answer=9")[1].startswith("wrong")
    assert not home.exists()


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["problem", "entopy"], "did you mean 'entropy'"),
        (["practice", "splts"], "did you mean 'splits'"),
        (["problem", "gini", "--level", "7"], "invalid choice"),
        (["study"], "needs a terminal"),
        (["study", "--source", "Ch9"], "did you mean 'Ch5'"),
        (["cards", "--deck", "zzz"], "unknown deck"),
    ],
)
def test_a_refusal_is_one_line(run, words, reason):
    code, out, error = run(*words)
    assert code != 0
    assert (out, error.count("\n")) == ("", 1)
    assert reason in error


def test_cards_searches_and_names_a_broken_deck(run, write_deck):
    write_deck("- {id: a, front: 'What is E[I]?', back: '[/] Zebra', tags: [x]}")
    write_deck("- id: b\n  front: a: b", "broken.yaml")
    code, out, error = run("cards", "ZEBRA", "--json")
    (card,) = json.loads(out)
    assert (card["front"], card["back"], card["reviews"], card["due"]) == (
        "What is E[I]?",
        "[/] Zebra",
        0,
        None,
    )
    assert code == 0
    assert "broken.yaml, line 2" in error


def test_the_first_card_needs_neither_numpy_nor_lark():
    script = (
        "import sys, quiz.cli.launch_tui, quiz.tui.home, quiz.tui.study.session;print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True
    ).stdout.split()
    assert "textual" in loaded
    assert not {"numpy", "lark", "yaml"} & set(loaded)
