"""Walks a folder of the learner's, which may hold links to folders elsewhere."""

import os
from collections import deque
from pathlib import Path


def files_under(folder: Path, endings: tuple[str, ...]) -> list[Path]:
    """Each folder is entered once, and by its own name rather than a link's where it has one."""
    found: list[Path] = []
    # A link to a folder above this one leads back here, past files that were never meant.
    entered = set(Path(os.path.realpath(folder)).parents)
    starts = deque([folder])
    while starts:
        for name, folders, files in os.walk(starts.popleft()):
            here, real = Path(name), Path(os.path.realpath(name))
            if real in entered:
                folders.clear()
                continue
            entered.add(real)
            folders.sort()
            starts += [here / each for each in folders if (here / each).is_symlink()]
            wanted = (each for each in files if each[0] != "." and each.lower().endswith(endings))
            found += [here / each for each in wanted]
    return sorted(path for path in found if path.is_file())
