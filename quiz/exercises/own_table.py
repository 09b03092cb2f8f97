"""Reads the learner's own table, to make problems from."""

from quiz.problem.own_table import OwnTable
from quiz.tables import Options, dataset_from, read_table


def own_table(source: str, target: str | None = None, options: Options | None = None) -> OwnTable:
    dataset = dataset_from(read_table(source, options), target=target)
    return OwnTable(dataset.name, dataset.target, dataset.data, dataset.notes)
