"""Reading and writing the files that people also open in other programs."""

import os
import re
import unicodedata
from pathlib import Path

from cards.errors import CardsError

MAX_BYTES = 100_000_000
# These spell other scripts in plain ASCII, so chardet can mistake ordinary text for them.
SEVEN_BIT = ("hz", "utf-7", "iso2022_jp_2", "iso2022_jp_2004", "iso2022_jp_ext", "iso2022_kr")

# Whole escape sequences first, then any control or direction override that is left.
CONTROLS = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)"
    r"|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """The text without anything that a terminal would obey."""
    return text if text.isprintable() else CONTROLS.sub("", text)


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    with path.open("rb") as file:
        if os.fstat(file.fileno()).st_size > limit:
            raise CardsError(f"{path.name} is larger than the limit of {limit // 10**6:,} MB")
        return file.read() if path.is_file() else file.read(limit)


def decode(data: bytes) -> str:
    """Text in whichever encoding it was saved, with plain newlines and composed accents."""
    import chardet

    encoding = chardet.detect(data, max_bytes=max(len(data), 1), exclude_encodings=SEVEN_BIT)[
        "encoding"
    ]
    if encoding is None:
        raise CardsError("this is not a text file")
    text = data.decode(encoding, errors="replace").removeprefix("\ufeff")
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the old one intact."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
