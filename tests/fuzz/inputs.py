"""Text that is nearly right: each parser's own words in any order, and damaged samples."""

from collections.abc import Sequence
from random import Random

from cards.decks.note import MultipleChoice, Note

ODD = [*"\n\n\t  \0\x07\x85\xa0\u2028\u202e\ue000²½٣İßſ中😀\"'\\#:,;|-{}[]()", "\x1b[2J", "9" * 30]


def words(text: str) -> list[str]:
    return text.replace("␤", "\n").split("¦")


SUMS = words(
    "0¦1¦2¦.5¦1e308¦1e999¦1e-320¦+¦-¦*¦/¦^¦(¦)¦%¦log¦log_1¦log_0¦ln¦sqrt¦#1¦p¦TP¦=¦<=¦>¦ of ¦, "
    '¦none¦all¦yes¦ and ¦"\\u001b"¦"\\ud800"¦""¦else:¦ vs '
)
DATES = words(
    "0¦1¦15¦29¦31¦2027¦9999¦0001¦/¦-¦.¦:¦ ¦ ¦feb¦march¦friday¦next ¦in ¦weeks¦+¦th¦pm¦t¦z¦inf¦nan¦h"
)
CLOZES = words("{{c1::¦{{c2::¦{{c0::¦}}¦}}¦::¦{¦}¦word¦ ¦$¦<b>¦</b>¦x^")
MARKUP = CLOZES + words(
    r"<table>¦</table>¦<tr>¦<td colspan=3>¦<td>¦<sup>¦</sup>¦<sub>¦</sub>¦<ol start=²>¦<li>¦<pre>"
    r"¦</pre>¦<br>¦<!--¦-->¦&#6;¦&#7;¦&#27;¦&#¦&amp;¦<script>¦</script>¦<img src=a>¦\(¦\)¦$$¦\frac"
    r"¦\sqrt¦\hat¦\mathbb¦\text¦\left¦_¦^¦{}¦{a}¦1¦&¦\\¦\begin{cases}¦\end{cases}¦*¦**¦`¦```¦[a](b.png)"
)
NOTES = CLOZES + words(
    "␤¦␤␤¦␤Q: ¦␤A: ¦␤C: ¦␤# ¦␤## ¦What is it?¦It is so.¦␤Question 1¦␤Answer 1¦␤1. ¦␤2. ¦␤- ¦␤---␤"
    "¦␤```␤¦␤?␤¦␤??␤¦ :: ¦:::¦==¦[a]¦<!--¦-->¦#flashcards¦$$¦Chapter 1¦Title¦**¦Pros:"
)
ROWS = CLOZES + words(
    '␤¦␤¦,¦\t¦;¦"¦a¦b¦ - '
    '¦front¦back¦markup¦checks¦[1,2]¦["",0]¦["",[]]¦sep=¦#separator:¦#html:false␤'
    "¦#guid column:1␤¦#columns:¦#tags column:¦'="
)
TEMPLATES = words(
    "{{¦}}¦{{A}}¦{{B}}¦{{#A}}¦{{^B}}¦{{/A}}¦{{/B}}¦{{type:A}}¦{{kana:B}}¦<hr id=answer>"
)
YAML = words(
    "␤¦␤  ¦␤- ¦␤  - ¦: ¦id: ¦cards:¦&a ¦*a¦!!int ¦!x ¦|¦>¦? ¦<<: ¦---¦...¦%YAML ¦ # c¦\\U¦\\e¦null"
)
CELLS = words("a¦b¦yes¦no¦1¦2¦0¦-1¦2.5¦?¦¦NA¦1e308¦-1e308¦1e-320¦inf¦1e999¦5%¦1e160¦<=3¦[/]¦D1¦²¦٣")

DECK = """\
# top
name: Mine
cards:
  # first
  - id: one
    front: "What: is it?"  # beside
    back: |
      two
      lines
    tags: [a, b]

  # second
  - id: two
    cloze: A {{c1::b::c}} d
  # third
  - id: three
    front: Q
    back: A
    quiz:
      question: Which?
      right: This
      wrong:
        That: No.
# last
"""
TABLES = [
    "x,colour,y\n1,red,yes\n2.5,blue,no\n3,red,yes\n?,blue,no\n5,red,no\n",
    "| x | c | y |\n|---|---|---|\n| 1 | a | yes |\n| 2 | b | no |\n| 4 | a | no |\n",
    "Title\n\nx   c   y\n1   a   1,5\n2   b   2,5\n4   a   0,5\n",
    "@relation r\n@attribute x numeric\n@attribute y {a,'b c'}\n@data\n1,a\n2,'b c'\n{0 3}\n",
]


def soup(chance: Random, tokens: Sequence[str], most: int = 14) -> str:
    count = chance.randint(1, most)
    return "".join(chance.choice(ODD if chance.random() < 0.1 else tokens) for _ in range(count))


def damaged(chance: Random, text: str, tokens: Sequence[str]) -> str:
    for _ in range(chance.randint(0, 3)):
        at = chance.randint(0, len(text))
        added = soup(chance, tokens, 2) * chance.randint(0, 2)
        text = text[:at] + added + text[at + chance.choice((0, 0, 1, 3, 12)) :]
    return text


def note(chance: Random, name: str) -> Note:
    def text() -> str:
        return soup(chance, chance.choice((YAML, NOTES, ROWS)), 4)

    made = Note(name, text(), text())
    extras = {"caution": text(), "topic": text(), "tags": (text(),), "source": (text(), text())}
    chosen = {key: value for key, value in extras.items() if chance.random() < 0.2}
    quiz = MultipleChoice(text(), text(), {text(): text()}) if chance.random() < 0.1 else None
    return made._replace(quiz=quiz, **chosen)


def table(chance: Random) -> str:
    if chance.random() < 0.5:
        return damaged(chance, chance.choice(TABLES), CELLS)
    columns = [chance.sample(CELLS, chance.randint(1, 5)) for _ in range(chance.randint(2, 4))]
    rows = [",".join(map(chance.choice, columns)) for _ in range(chance.randint(1, 14))]
    return "\n".join([",".join("xyzw"[: len(columns)]), *rows])
