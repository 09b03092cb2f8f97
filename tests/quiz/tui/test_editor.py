import pytest

from quiz.study.card_draft import DRAFTS_FILE, drafts_in
from quiz.tui import places
from tests.quiz.tui.driver import in_app


@in_app(places.session)
async def test_down_moves_inside_a_paragraph_and_typing_is_undone(tutor):
    await tutor.press("ctrl+n")
    front, paragraph = tutor.screen.sides["Front"], "word " * 40
    await tutor.paste(paragraph)
    await tutor.press("up", "up", "home", "down", "X")
    assert 60 < front.text.index("X") < 80
    await tutor.press("ctrl+z")
    assert front.text == paragraph


@pytest.mark.parametrize("way", ["escape", "ctrl+q", "ctrl+c", "palette", "kill"])
def test_no_way_of_leaving_loses_typed_text(way, collection):
    @in_app(places.session)
    async def leave(tutor):
        await tutor.press("e", *" So?")
        if way == "palette":
            await tutor.choose("Calculator")
            assert "Type counts" in tutor.text
        elif way == "escape":
            await tutor.press("!", way)
            assert "Not saved" in tutor.text
        elif way != "kill":  # A kill gives no warning, so the draft must be on disk already.
            await tutor.press("!", way)
            assert tutor.app.return_code == 0
        front = drafts_in(collection.home)["dt-supervised"]["Front"]
        assert front.endswith(" So?" if way in ("palette", "kill") else " So?!")

    leave(collection=collection)


@in_app(places.session)
async def test_a_draft_comes_back_until_it_is_discarded(tutor, home):
    (home / DRAFTS_FILE).write_text('{"dt-supervised": {"Front": "Half a thought"}}')
    await tutor.press("e", "ctrl+r", "enter")
    assert "Half a thought" in tutor.text
    assert drafts_in(home)
    await tutor.press("ctrl+r", "y")
    assert not drafts_in(home)
    assert "Show answer" in tutor.text
