"""The learner's settings, in a file that they may also edit by hand."""

from pathlib import Path
from typing import Any, NamedTuple

from cards.fileio.errors import CardsError
from cards.fileio.text import printable, write_whole

THEMES = ("dark", "light")


class Settings(NamedTuple):
    new_cards_per_day: int = 20
    target_retention: float = 0.9
    day_ends_at: int = 4
    theme: str = "dark"


ALLOWED = {
    "new_cards_per_day": "a whole number from 0 to 9999",
    "target_retention": "a number from 0.70 to 0.99",
    "day_ends_at": "an hour from 0 to 23",
    "theme": " or ".join(THEMES),
}


def checked(name: str, value: Any) -> Any:
    match name, value:
        case _, bool():
            pass
        case "new_cards_per_day", int() if 0 <= value <= 9999:
            return value
        case "target_retention", float() if 0.7 <= value <= 0.99:
            return value
        case "day_ends_at", int() if 0 <= value <= 23:
            return value
        case "theme", str() if value.casefold() in THEMES:
            return value.casefold()
    if name not in ALLOWED:
        raise CardsError(f"'{printable(name)}' is not a setting; there are {', '.join(ALLOWED)}")
    raise CardsError(f"{name} is {value!r}, but must be {ALLOWED[name]}")


def read_settings(path: Path) -> Settings:
    if not path.exists():
        return Settings()
    import tomllib

    try:
        written = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        return Settings(**{name: checked(name, value) for name, value in written.items()})
    except (ValueError, CardsError) as error:
        raise CardsError(f"{path}: {error}") from error


def save_setting(path: Path, name: str, value: Any) -> None:
    """Change one line of the file, and keep the rest as it was written."""
    import tomlkit

    if path.exists():
        read_settings(path)
        document = tomlkit.parse(path.read_text(encoding="utf-8-sig"))
    else:
        document = tomlkit.document()
        for key, default in Settings()._asdict().items():
            document[key] = tomlkit.item(default).comment(ALLOWED[key])
    document[name] = checked(name, value)
    write_whole(path, tomlkit.dumps(document))
