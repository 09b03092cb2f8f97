from engine.textbook.examples import Examples
from engine.textbook.learn import ID3
from engine.textbook.tree import Node
from quiz.study.grow_by_hand import Growing

DAYS = [("clear", "go"), ("clear", "go"), ("rain", "stay")]
SKY = Examples(
    "y", ["go", "stay"], {"sky": ["clear", "rain"]}, [{"sky": sky, "y": y} for sky, y in DAYS]
)


def split_the_root(growing):
    (root,) = growing.open_places
    return growing.play(root, Node(None, *growing.questions(root)["sky"]))


def test_moves_are_checked_and_each_node_shows_its_rows():
    growing = Growing(SKY, ID3)
    assert growing.play(growing.open_places[0], Node("go")).verdict == "wrong"
    assert split_the_root(growing).verdict == "correct"
    assert [node.counts for node in growing.sketch().walk()] == [[2, 1], [2, 0], [0, 1]]
    growing.undo()
    assert [node.counts for node in growing.sketch().walk()] == [[2, 1]]


def test_a_formulas_truth_table_is_not_given_away():
    growing = Growing(SKY, None)
    split_the_root(growing)
    assert [node.counts for node in growing.sketch().walk()] == [(), (), ()]
