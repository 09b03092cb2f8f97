"""The plain learner against the books."""

from itertools import product

import pytest

from engine.textbook.examples import Examples
from engine.textbook.learn import C45, CART, ID3, learn
from engine.textbook.smallest import smallest
from quiz.marking.tree_words import notation

# Mitchell, Machine Learning, Table 3.2.
TENNIS = """\
sunny hot high weak no, sunny hot high strong no, overcast hot high weak yes,
rain mild high weak yes, rain cool normal weak yes, rain cool normal strong no,
overcast cool normal strong yes, sunny mild high weak no, sunny cool normal weak yes,
rain mild normal weak yes, sunny mild normal strong yes, overcast mild high strong yes,
overcast hot normal weak yes, rain mild high strong no"""


def examples(columns, text):
    *features, target = names = columns.split()
    rows = [dict(zip(names, row.split(), strict=True)) for row in text.split(",")]
    values = {name: list(dict.fromkeys(row[name] for row in rows)) for name in features}
    return Examples(target, sorted({row[target] for row in rows}), values, rows)


def test_id3_grows_mitchells_tree():
    tennis = examples("Outlook Temperature Humidity Wind Play", TENNIS)
    tree = learn(tennis, ID3)
    assert notation(tree) == (
        "Outlook(sunny: Humidity(high: no, normal: yes), overcast: yes, "
        "rain: Wind(weak: yes, strong: no))"
    )
    assert [child.counts for child in tree.children] == [[3, 2], [0, 4], [2, 3]]
    gains = list(ID3.scores(tennis).values())
    assert gains == pytest.approx([0.246, 0.029, 0.151, 0.048], abs=1e-3)


@pytest.mark.parametrize("method", [ID3, CART, C45], ids=lambda method: method.name)
def test_every_method_learns_xor(method):
    xor = examples("A B Y", "0 0 no, 0 1 yes, 1 0 yes, 1 1 no")
    assert notation(learn(xor, method)) == "A(0: B(0: no, 1: yes), 1: B(0: yes, 1: no))"


def test_an_empty_branch_takes_its_parents_majority():
    table = examples("A Y", "p yes, p yes, q no, r no").where("A", "p", "q")
    assert notation(learn(table, ID3)) == "A(p: yes, q: no, r: yes)"


def test_the_smallest_tree_skips_a_column_that_greed_takes():
    rows = (f"{c} {a} {b} {a ^ b}" for c, a, b in product((0, 1), repeat=3))
    table = examples("C A B Y", ",".join(rows))
    assert (len(learn(table, ID3).leaves), len(smallest(table).leaves)) == (8, 4)
