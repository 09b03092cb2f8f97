"""Anki's own library imports our package, shows its cards, and updates them from a second one.

python -m tests.benchmarks.anki_opens PYTHON, where that interpreter has the `anki` package.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from cards.transfer.anki.read_package import read_package
from cards.transfer.anki.write_package import package_bytes
from tests.cards.transfer.test_anki import NASTY, bundled_notes

IN_ANKI = """
import json, sys
from anki.collection import *
collection = Collection(sys.argv[1] + "/user.anki2")
collection.import_anki_package(ImportAnkiPackageRequest(package_path=sys.argv[1] + "/ours.apkg"))
cards = [collection.get_card(key) for key in collection.find_cards("")]
print(json.dumps({
    "notes": collection.note_count(),
    "types": len(collection.models.all_names_and_ids()),
    "empty": len(collection.get_empty_cards().notes),
    "sides": [card.question() + card.answer() for card in cards],
}))
options = ExportAnkiPackageOptions(with_scheduling=True)
collection.export_anki_package(out_path=sys.argv[1] + "/theirs.apkg", options=options, limit=None)
collection.close()
"""


def through_anki(python, folder, notes):
    (folder / "ours.apkg").write_bytes(package_bytes(notes))
    run = subprocess.run([python, "-c", IN_ANKI, folder], check=True, stdout=subprocess.PIPE)
    shown = json.loads(run.stdout)
    reading = read_package((folder / "theirs.apkg").read_bytes())
    assert shown["notes"] == len(notes) and not shown["empty"]
    assert len(shown["sides"]) == sum(len(found.histories) for found in reading.found)
    assert not any("docs.ankiweb.net" in side for side in shown["sides"]), "a template is broken"
    returned = {found.note.id: found.note for found in reading.found}
    assert returned == {note.id: note for note in notes}
    return shown


def main(python):
    notes = [*bundled_notes(), *NASTY]
    with tempfile.TemporaryDirectory() as name:
        first = through_anki(python, Path(name), notes)
        time.sleep(1.1)  # Anki tells the newer note by whole seconds
        notes[0] = notes[0]._replace(back="Edited since the first export")
        second = through_anki(python, Path(name), notes)
    assert (len(second["sides"]), second["types"]) == (len(first["sides"]), first["types"])
    assert sum("Edited since the first export" in side for side in second["sides"]) == 1
    print(f"Anki shows {len(first['sides'])} cards of {len(notes)} notes, and gives them back.")
    print("A second export updates them without duplicates.")


if __name__ == "__main__":
    main(sys.argv[1])
