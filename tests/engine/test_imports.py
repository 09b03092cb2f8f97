import ast
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[2]
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path
    for path in ROOT.glob("engine/**/*.py")
}


def imported_by(module):
    """The engine's modules that it imports, even inside a function or only for types."""
    names = set()
    for node in ast.walk(ast.parse(FILES[module].read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    return names & FILES.keys()


def test_no_modules_import_each_other_in_a_circle():
    order = list(TopologicalSorter({name: imported_by(name) for name in FILES}).static_order())
    assert order.index("engine.fast.rule") < order.index("engine.fast.split_search")


def test_the_textbook_learner_stands_on_the_formulas_alone():
    textbook = {name for name in FILES if name.startswith("engine.textbook.")}
    needs = set().union(*map(imported_by, textbook))
    assert needs - textbook == {"engine.impurity", "engine.splits"}
