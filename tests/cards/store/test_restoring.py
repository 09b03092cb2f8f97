import json
from contextlib import closing

import pytest

from cards.collection import Collection
from cards.editor import Editor
from cards.memory import Rating
from cards.store.backups import Backups
from cards.store.review_log import Action
from quiz.exercises.catalogue import DRILLS

OLD = "- {id: peru, front: Capital of Peru, back: Cusco}\n"
CORRECTED = OLD.replace("Cusco", "Lima")
ADDED = "- {id: chad, front: Capital of Chad, back: N'Djamena}\n"


@pytest.fixture
def deck(home, clock):
    """The backup holds this deck and one answer. Another answer came after it."""
    with closing(Collection(home, DRILLS, clock)) as collection:
        (path := home / "decks/capitals.yaml").write_text(OLD)
        collection.refresh()
        collection.progress.record("peru", Action.REVIEW, Rating.Good)
        Backups(home).make(clock())
        collection.progress.record("peru", Action.REVIEW, Rating.Good)
    return path


@pytest.fixture
def capitals(run):
    def capitals():
        code, out, faults = run("cards", "capital of", "--json")
        assert (code, faults) == (0, "")
        return {card["back"]: card["reviews"] for card in json.loads(out)}

    return capitals


def damage(home):
    (home / "progress.sqlite").write_bytes(b"?" * 5000)


def test_progress_goes_back_and_text_stays(deck, run, capitals, home, clock):
    deck.write_text(CORRECTED + ADDED)
    with closing(Collection(home, DRILLS, clock)) as collection:
        card = collection.index.card("dt-auc")
        Editor(collection).replace(card, card.note._replace(back="In my own words"))
    code, said, refusal = run("restore")
    assert (code, "--yes" in refusal, capitals()) == (1, True, {"Lima": 2, "N'Djamena": 0})
    assert "1 answer; you have 2 now" in said
    assert "Stays as it is now:\n  decks/capitals.yaml\n  edits.yaml" in said
    run("restore", "--yes")
    assert capitals() == {"Lima": 1, "N'Djamena": 0}
    assert "dt-auc" in run("cards", "in my own words")[1]


@pytest.mark.parametrize(("damaged", "reviews"), [(False, 2), (True, 1)])
def test_text_goes_back_on_request_and_stays_recoverable(
    deck, run, capitals, home, clock, damaged, reviews
):
    deck.write_text(CORRECTED + ADDED)
    if damaged:
        damage(home)
    assert "Goes back to its old text:\n  decks/capitals.yaml" in run("restore", "--decks")[1]
    assert "`treetutor restore 2 --decks`" in run("restore", "--decks", "--yes")[1]
    assert capitals() == {"Cusco": 1}
    for _ in range(8):
        clock.pass_(days=31)
        Backups(home).make(clock())
    run("restore", 2, "--decks", "--yes")
    assert capitals() == {"Lima": reviews, "N'Djamena": 0}


@pytest.mark.parametrize("damaged", [False, True])
@pytest.mark.parametrize("unfinished", ["", "- {id: [oops"])
def test_a_renamed_and_corrected_deck_stands(deck, run, capitals, home, damaged, unfinished):
    deck.unlink()
    (renamed := deck.with_name("world.yaml")).write_text(CORRECTED + unfinished)
    if damaged:
        damage(home)
    run("restore", "--yes")
    renamed.write_text(CORRECTED)
    assert capitals() == {"Lima": 1}


def test_a_deck_that_was_broken_in_the_backup_and_has_been_renamed(
    deck, run, capitals, home, clock
):
    deck.write_text(OLD + "- {id: [oops")
    Backups(home).make(clock())
    deck.rename(deck.with_name("world.yaml")).write_text(CORRECTED)
    run("restore", "--yes")
    assert capitals() == {"Lima": 2}


def test_a_renaming_is_undone_on_request(deck, run, capitals):
    deck.rename(deck.with_name("world.yaml")).write_text(CORRECTED)
    deck.with_name("africa.yaml").write_text(ADDED)
    run("restore", "--decks", "--yes")
    assert capitals() == {"Cusco": 1, "N'Djamena": 0}
    run("restore", "--decks", "--yes")
    assert capitals() == {"Lima": 2, "N'Djamena": 0}


def test_a_lost_deck_comes_back(deck, run, capitals):
    deck.unlink()
    done = json.loads(run("restore", "--yes", "--json")[1])
    assert (done["files"]["returned"], capitals()) == (["decks/capitals.yaml"], {"Cusco": 1})


def test_nothing_is_written_behind_a_link_to_a_missing_drive(deck, run, home, clock, tmp_path):
    (drive := tmp_path / "drive").mkdir()
    (drive / "africa.yaml").write_text(ADDED)
    (home / "decks/usb").symlink_to(drive)
    Backups(home).make(clock())
    drive.rename(tmp_path / "unplugged")
    assert (run("restore", "--yes")[0], drive.exists()) == (0, False)


@pytest.fixture
def take(run, tmp_path):
    def take(*rows):
        (path := tmp_path / "asia.csv").write_text("\n".join(["front,back", *rows]))
        done = json.loads(run("import", path, "--json")[1])
        return done["cards"], done["updated"], len(done["skipped"])

    return take


def lose_the_spare_and_the_index(home):
    (home / "imported.sqlite").unlink()
    path = home / "progress.sqlite"
    path.write_bytes(path.read_bytes().replace(b"stamp TEXT", b"stomp TEXT"))


MISHAPS = {
    "restore": (lambda home: None, "restore --yes"),
    "damage": (damage, "restore"),
    "damage without a spare": (lose_the_spare_and_the_index, "restore"),
    "afresh": (damage, "restore --afresh"),
}


@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.parametrize("in_the_backup", [False, True])
def test_importing_again_is_an_update(
    deck, run, take, capitals, home, clock, mishap, in_the_backup
):
    take("Capital of Japan,Nara")
    if in_the_backup:
        Backups(home).make(clock())
        take("Capital of Japan,Kyoto")
    befall, command = MISHAPS[mishap]
    befall(home)
    assert run(*command.split())[0] == 0
    assert take("Capital of Japan,Tokyo") == (0, 1, 0)
    assert capitals().keys() == {"Cusco", "Tokyo"}


def test_importing_again_after_damage_with_no_backup(run, take, home):
    take("Capital of Japan,Nara")
    damage(home)
    assert "the next run starts a new one" in run("cards")[2]
    assert take("Capital of Japan,Tokyo") == (0, 1, 0)


def test_the_record_of_imports_goes_back_with_the_text(run, take, home, clock):
    take("Capital of Japan,Nara")
    Backups(home).make(clock())
    take("Capital of Japan,Kyoto", "Longest river in India,Ganges")
    run("restore", "--decks", "--yes")
    assert take("Capital of Japan,Tokyo", "Longest river in India,Ganges") == (1, 1, 0)
