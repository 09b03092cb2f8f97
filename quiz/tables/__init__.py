"""Tables as people have them, read into the data that the learners take."""

from quiz.tables.bundled import BUNDLED
from quiz.tables.dataset import Dataset, dataset_from
from quiz.tables.new_rows import rows_to_classify, typed_row
from quiz.tables.options import Options
from quiz.tables.read import read_table
from quiz.tables.table import Column, Table

__all__ = [
    "BUNDLED",
    "Column",
    "Dataset",
    "Options",
    "Table",
    "dataset_from",
    "read_table",
    "rows_to_classify",
    "typed_row",
]
