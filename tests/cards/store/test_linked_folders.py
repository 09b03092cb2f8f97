import zipfile

import pytest

from cards.editor import Editor
from cards.store.backups import Backups


@pytest.fixture
def linked(home, tmp_path, collection):
    (elsewhere := tmp_path / "notes/term").mkdir(parents=True)
    (elsewhere / "rivers.yaml").write_text("- {id: nile, front: q, back: old}")
    (home / "decks/school").symlink_to(elsewhere.parent)
    return elsewhere


def own_files(collection):
    collection.refresh()
    assert not collection.index.faults()
    return [name for name in collection.index.files() if not name.startswith("bundled:")]


def test_a_linked_folder_is_served_edited_in_place_and_backed_up(collection, linked, home, clock):
    assert own_files(collection) == ["school/term/rivers.yaml"]
    card = collection.index.card("nile")
    Editor(collection).replace(card, card.note._replace(back="new"))
    assert "new" in (linked / "rivers.yaml").read_text()
    Backups(home).make(clock())
    with zipfile.ZipFile(Backups(home).listed()[0].path) as archive:
        assert b"new" in archive.read("decks/school/term/rivers.yaml")


def test_circular_repeated_and_broken_links(collection, linked, home):
    (home / "decks/real").mkdir()
    (home / "decks/real/lakes.yaml").write_text("- {id: erie, front: q, back: a}")
    (home / "stray.yaml").write_text("not a deck")
    links = {
        linked / "up": linked.parent,
        linked / "decks": home / "decks",
        home / "decks/alias": home / "decks/real",
        home / "decks/twice": linked,
        home / "decks/home": home,
        home / "decks/itself.yaml": home / "decks/itself.yaml",
        home / "decks/gone": home / "nowhere",
    }
    for link, target in links.items():
        link.symlink_to(target)
    assert own_files(collection) == ["real/lakes.yaml", "school/term/rivers.yaml"]
