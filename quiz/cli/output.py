"""Printing, for people and for programs."""

import json
import shutil
import sys

MAX_WIDTH = 100


def width() -> int:
    return max(40, min(shutil.get_terminal_size().columns, MAX_WIDTH))


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, allow_nan=False))


def warn(message: str) -> None:
    print(f"treetutor: {message}", file=sys.stderr)
