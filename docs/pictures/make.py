"""Draws the manual's pictures from the real app. Run it with the project's own Python.

Needs ../shared/tools, pyte, pillow and the DejaVu fonts.
"""

import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[2] / "shared/tools"))
from screen import launch  # noqa: E402

PICTURES = {
    "solution": (["practice", "gain", "--seed", "5"], ["ctrl+r", "a"]),
    "home": ([], []),
    "card": (["study", "--source", "Ch5"], ["space", "4", "space"]),
}

for name, (words, keys) in PICTURES.items():
    command = [str(Path(sys.executable).with_name("treetutor")), *words]
    with tempfile.TemporaryDirectory() as home, launch(command, {"TREETUTOR_HOME": home}) as screen:
        screen.wait_for("Help")
        screen.press(*keys)
        screen.draw(str(HERE / f"{name}.png"))
