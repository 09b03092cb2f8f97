import pytest

from quiz.tables import Options, dataset_from, read_table


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "t.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(str(path), Options(**options))

    return read


@pytest.fixture
def learn(read):
    return lambda content, **options: dataset_from(read(content), **options)
