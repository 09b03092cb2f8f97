import pytest

from cards.collection import Collection
from cards.decks.note import Note
from cards.editor import Editor
from cards.fileio.errors import CardsError
from cards.memory import Rating
from cards.store.review_log import Action
from cards.store.search import Query, find

BY_HAND = """\
# My deck
name: Mine   # keep this

cards:
  # first section
  - id: a
    front: 'One?'   # a trailing note
    back: |
      line one
      # not a comment

  # second section
  - front: Two?
    id: 010
    back: yes
    tags: [x,   y]
  - {id: c, front: Three?, back: "3"}
# the end
"""
STYLES = {
    "by hand": BY_HAND,
    "bare list": "- id: a\n  front: One?\n  back: b\n- id: 010\n  front: Two?\n  back: yes",
    "flow": "cards: [{id: a, front: One, back: b}, {id: '010', front: Two, back: c}]  # all\n",
    "windows": BY_HAND.replace("\n", "\r\n"),
    "anchors": "- id: a\n  front: &q One?\n  back: b\n- id: 010\n  front: Two\n  back: *q\n",
}


@pytest.fixture
def editor(collection):
    return Editor(collection)


def own_cards(collection):
    return {
        c.id: c.note for c, _ in find(collection.database, Query()) if not c.id.startswith("dt-")
    }


def test_an_edit_changes_only_its_own_line(editor, collection, write_deck, home):
    write_deck(BY_HAND)
    card = collection.index.card("a")
    editor.replace(card, card.note._replace(front="Uno?"))
    assert (home / "decks/mine.yaml").read_text() == BY_HAND.replace("One?", "Uno?")


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("text", ["no", "a: b # c", "  two\nlines", "{x} [y] 'z\"", "é 漢 ₂"])
def test_edit_add_delete_and_undo(editor, collection, home, clock, style, text):
    path = home / "decks/mine.yaml"
    path.write_bytes(STYLES[style].encode())
    collection.refresh()
    before, first, second = own_cards(collection), *map(collection.index.card, ("a", "010"))
    changes = [
        editor.replace(second, second.note._replace(back=text, tags=("t",))),
        editor.add(first.deck, Note("new", text, text)),
        editor.replace(first, None),
    ]
    expected = {i: n for i, n in before.items() if i != "a"}
    expected |= {
        "010": second.note._replace(back=text, tags=("t",)),
        "new": Note("new", text, text),
    }
    assert own_cards(collection) == expected
    collection.database.execute("UPDATE files SET stamp = 'stale'")
    assert own_cards(Collection(home, clock=clock)) == expected
    assert all(
        note in path.read_text("utf-8")
        for note in ("# My deck", "# second", "# the end", "# all")
        if note in STYLES[style]
    )
    for change in reversed(changes):
        editor.undo(change)
    assert path.read_bytes() == STYLES[style].encode()
    assert own_cards(collection) == before


def test_a_change_made_outside_is_not_overwritten(editor, collection, write_deck, home):
    write_deck(BY_HAND)
    first, third = map(collection.index.card, "ac")
    (home / "decks/mine.yaml").write_text(BY_HAND.replace("One?", "Theirs?"))
    with pytest.raises(CardsError, match="changed outside"):
        editor.replace(first, first.note._replace(front="Mine?"))
    editor.replace(third, third.note._replace(front="Drei?"))
    assert [collection.index.card(each).front for each in "ac"] == ["Theirs?", "Drei?"]


def test_edits_to_bundled_cards_survive_an_upgrade(
    editor, collection, home, clock, tmp_path, monkeypatch
):
    collection.progress.record("dt-f1", Action.REVIEW, Rating.Easy)
    for back in ("Mine", "Mine again"):
        card = collection.index.card("dt-f1")
        editor.replace(card, card.note._replace(back=back))
    editor.replace(collection.index.card("dt-auc"), None)
    (tmp_path / "decision-trees.yaml").write_text(
        "".join(f"- {{id: dt-{i}, front: New, back: New}}\n" for i in ("f1", "auc", "roc"))
    )
    monkeypatch.setattr("cards.decks.folder.BUNDLED", tmp_path)
    upgraded = Collection(home, clock=clock)
    assert [(c.id, c.back, m.reviews) for c, m in find(upgraded.database, Query())] == [
        ("dt-f1", "Mine again", 1),
        ("dt-roc", "New", 0),
    ]


def test_a_deck_name_never_chooses_the_path(editor, home):
    editor.add("../../Evil/con", Note("", "q", "a"))
    assert [path.name for path in (home / "decks").iterdir()] == ["evil-con.yaml"]


def test_an_unfinished_card_is_refused(editor, home):
    with pytest.raises(CardsError, match="front and a back"):
        editor.add("Mine", Note("", "q", ""))
    assert not list((home / "decks").iterdir())


@pytest.mark.parametrize(
    ("line", "allowed"),
    [
        ("target_retention = 1.5", "0.70 to 0.99"),
        ("theme = 'pink'", "dark or light"),
        ("new = 3", "new_cards_per_day"),
    ],
)
def test_a_bad_setting_is_named_with_its_allowed_values(home, line, allowed):
    home.mkdir()
    (home / "settings.toml").write_text(line)
    with pytest.raises(CardsError, match=allowed):
        Collection(home)


def test_changing_a_setting_keeps_comments(collection, home):
    (home / "settings.toml").write_text("# mine\nday_ends_at = 2  # late\n")
    collection.change_setting("day_ends_at", 5)
    assert (home / "settings.toml").read_text() == "# mine\nday_ends_at = 5  # late\n"
