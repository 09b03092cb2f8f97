import csv
import json

import pytest

from cards.editor import Editor
from cards.fileio.errors import CardsError
from cards.memory import Rating
from cards.store.review_log import Action
from cards.transfer.merge import Import
from cards.transfer.read import read_cards
from cards.transfer.save import save
from tests.shared import SHARED, needs_shared

CHAPTER = {
    "Waht is a leaf?": "A node that holds a prediction rather than a test.",
    "Is ID3 greedy?": "Yes",
    "Is CART greedy?": "Yes",
    "What is bagging?": "Voting over trees grown on bootstrap samples.",
}


@pytest.mark.parametrize(
    ("name", "text", "options"),
    [
        ("chapter.csv", 'Cat,"A pet, often"\nDog,Barks\n', []),
        ("chapter.csv", "My cards;\n\nANSWER;Question\nA pet, often;Cat\n;\nBarks;Dog\n", []),
        (
            "chapter.csv",
            "Cat,A pet, often\nDog,Barks\nCat,A pet, often\nDog,Barks\nDog,Barks\n",
            [],
        ),
        ("chapter.txt", "Cat\tA pet, often\nDog\tBarks", []),
        ("chapter.txt", "Cat => A pet, often\nDog => Barks", []),
        ("chapter.txt", "Cat-A pet, often;Dog-Barks", ["--separator", "-", "--row-separator", ";"]),
        (
            "chapter.csv",
            'n,English,Gloss\n1,Cat,"A pet, often"\n2,Dog,Barks',
            ["--front", "english", "--back", "3"],
        ),
    ],
)
def test_rows_as_people_save_them(take, cards, name, text, options):
    take(text, *options, name=name)
    assert {front: card["back"] for front, card in cards().items()} == {
        "Cat": "A pet, often",
        "Dog": "Barks",
    }


def test_quizlets_quotation_marks_stay(take, cards):
    take('"Pure" node\t"One class\nLeaf\tAn end\n', name="chapter.txt")
    assert cards()['"Pure" node']["back"] == '"One class'


def test_a_dry_run_changes_nothing_and_a_second_import_adds_nothing(take, home):
    assert len(take(CHAPTER, "--dry-run")["preview"]) == 4
    assert not list((home / "decks").iterdir())
    assert [take(CHAPTER)["cards"] for _ in range(2)] == [4, 0]


@pytest.mark.parametrize("by_hand", [False, True])
def test_an_edited_file_updates_its_cards_and_keeps_progress(
    take, cards, collection, home, by_hand
):
    take(CHAPTER)
    before, deck = cards(), home / "decks/chapter.yaml"
    for card in before.values():
        collection.progress.record(card["id"], Action.REVIEW, Rating.Good)
    deck.write_text("# mine\n" * by_hand + deck.read_text())
    edited = {
        "What is a leaf?": "A node that holds a prediction, rather than a test.",
        "Is ID3 greedy?": "Yes, always",
        "Does a forest vote?": "Yes",
        "Is CART gredy?": "Yes",
        "Define bagging.": CHAPTER["What is bagging?"],
    }
    result = take(edited)
    assert (result["cards"], result["updated"]) == (1, 4)
    assert {front: (card["back"], card["reviews"]) for front, card in cards().items()} == {
        front: (back, int("forest" not in front)) for front, back in edited.items()
    }
    assert deck.read_text().startswith("# mine") == by_hand


def test_the_learners_edits_and_deletions_stand(take, cards, collection):
    take(CHAPTER)
    collection.refresh()
    edited, deleted = (collection.index.card(cards()[front]["id"]) for front in list(CHAPTER)[:2])
    Editor(collection).replace(edited, edited.note._replace(front="Mine"))
    Editor(collection).replace(deleted, None)
    assert take(CHAPTER)["cards"] == 0
    result = take(CHAPTER | {"Waht is a leaf?": "Changed in the file."})
    assert (result["cards"], result["updated"]) == (0, 0)
    assert "your own version" in result["skipped"][0]["reason"]
    assert "Mine" in cards()


def test_another_chapter_in_the_same_deck_replaces_nothing(take, cards):
    take(CHAPTER)
    result = take({"Is ID3 greedy?": "See chapter 2"}, "--deck", "chapter", name="two.tsv")
    assert (result["cards"], result["updated"]) == (1, 0)


def test_an_interrupted_import_leaves_nothing(collection, home, tmp_path, monkeypatch):
    path = tmp_path / "a.tsv"
    path.write_text("q1\ta1\n")
    job = Import(collection, read_cards(path), path)
    monkeypatch.setattr(collection.index, "recall_history", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        save(job)
    assert not list((home / "decks").iterdir())
    assert collection.index.decks() == ["Decision trees"]


def test_an_import_killed_after_its_commit_is_whole_at_the_next_start(
    collection, tmp_path, monkeypatch, cards
):
    path = tmp_path / "chapter.tsv"
    path.write_text("q1\ta1\n")
    monkeypatch.setattr(collection, "refresh", lambda: None)
    save(Import(collection, read_cards(path), path))
    assert list(cards()) == ["q1"]
    assert [path.name for path in collection.index.shelf.folder.iterdir()] == ["chapter.yaml"]


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.csv", ""), ("a.csv", "one\ntwo\n"), ("a.apkg", "PK"), ("a.md", "# Title\n"),
     ("a.txt", "It was late, and dark.\nThe trees, however, stood.\n")],
)  # fmt: skip
def test_a_file_without_cards_is_refused(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(CardsError, match=name):
        read_cards(tmp_path / name)


def test_a_folder_makes_a_topic_of_each_file(run, tmp_path, cards):
    (folder := tmp_path / "chapter").mkdir()
    (folder / "gain.md").write_text("Q: One?\nA: Un\n")
    (folder / "gini.md").write_text("Two?::Deux\n")
    run("import", folder)
    assert [card["topic"] for card in cards().values()] == ["gain", "gini"]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".md", ".yaml", ".apkg"])
def test_export_then_import_gives_the_same_cards(run, take, tmp_path, monkeypatch, suffix):
    take(
        {"=1+1": "-2", "'=x": "@y", r"\(\frac{a}{b}\)": "x<sup>2</sup>", "{{c1::a}} {{c3::b}}": "c"}
    )
    out = tmp_path / f"all{suffix}"
    assert run("export", out)[0] == 0
    assert "already exists" in run("export", out)[2]
    assert json.loads(run("import", out, "--json")[1])["cards"] == 0
    before = json.loads(run("cards", "--json")[1])
    monkeypatch.setenv("TREETUTOR_HOME", str(tmp_path / "elsewhere"))
    run("import", out, "--deck", "copy")
    after = json.loads(run("cards", "--deck", "copy", "--json")[1])
    for field in ("front", "back", "tags", "source", "topic"):
        assert [card[field] for card in after] == [card[field] for card in before]
    if suffix == ".csv":
        cells = [
            cell for row in csv.reader(out.read_text("utf-8-sig").splitlines(True)) for cell in row
        ]
        assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)


@needs_shared
def test_other_peoples_files(run):
    folder = SHARED / "data/flashcards"
    sources = csv.DictReader(
        (folder / "sources.tsv").read_text("utf-8").splitlines(), delimiter="\t"
    )
    expected = {folder / row["file"]: int(row["cards"]) for row in sources}
    expected |= dict(zip(sorted((SHARED / "seeds").iterdir()), (19, 24), strict=True))
    expected |= {SHARED / "data/anki" / name: 20 for name in ("current.apkg", "legacy.apkg")}
    found = {path: json.loads(run("import", path, "--dry-run", "--json")[1]) for path in expected}
    assert {path.name: found[path]["cards"] for path in found} == {
        path.name: count for path, count in expected.items()
    }


@needs_shared
def test_ankis_history_is_replayed_once(run):
    packages = [
        SHARED / "data/anki" / name
        for name in ("current_no_scheduling.apkg", "current.apkg", "legacy.apkg")
    ]
    results = [json.loads(run("import", package, "--json")[1]) for package in packages]
    assert [(result["cards"], result["reviews"]) for result in results] == [
        (20, 0),
        (0, 38),
        (0, 0),
    ]
    assert sum(card["reviews"] for card in json.loads(run("cards", "--json")[1])) == 38
