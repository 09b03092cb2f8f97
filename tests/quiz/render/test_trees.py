from quiz.document.blocks import NO_CLASSES, Sketch
from quiz.render.trees import outline, tree_lines


def test_a_tree_is_drawn_from_the_top_or_as_an_outline():
    tree = Sketch("Wind", [("weak", Sketch("go")), ("strong", Sketch("stay"))])
    wide, narrow = ([line.plain for line in tree_lines(tree, n, NO_CLASSES)] for n in (40, 8))
    assert wide == ["   Wind?", "  ┌──┴───┐", "weak  strong", "[go]  [stay]"]
    assert narrow == ["Wind?", "├─ weak: [go]", "└─ strong: [stay]"]
    assert narrow == list(outline(tree, NO_CLASSES))
