"""Importing rows as a whole process, beside a process that uses Anki's library.

Set ANKI_PYTHON to an interpreter that has the `anki` package.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.terminal import TUTOR, compile_as_installed
from tests.shared import SHARED

sys.path.insert(0, str(SHARED / "tools"))
from anki_baseline import write_tsv

ANKI_IMPORT = f"""
import sys; sys.path.insert(0, {str(SHARED / "tools")!r})
from anki.collection import Collection
from anki_baseline import import_tsv
collection = Collection(sys.argv[1] + "/c.anki2")
import_tsv(collection, sys.argv[2])
collection.close()
"""


def seconds(command_for):
    with tempfile.TemporaryDirectory() as home:
        start = time.perf_counter()
        subprocess.run(
            command_for(home),
            env=os.environ | {"TREETUTOR_HOME": home},
            check=True,
            capture_output=True,
        )
        return time.perf_counter() - start


def rows():
    compile_as_installed()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "rows.txt"
        for size, runs in ((10_000, 5), (100_000, 2)):
            write_tsv(path, size)
            ours = lambda home: [*TUTOR, "import", path]  # noqa: E731
            anki = lambda home: [os.environ["ANKI_PYTHON"], "-c", ANKI_IMPORT, home, path]  # noqa: E731
            times = [(seconds(ours), seconds(anki)) for _ in range(runs)]
            yield f"Import {size:,} rows", *map(min, zip(*times, strict=True))
