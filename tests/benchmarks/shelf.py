"""Times a shelf of 2,000 different miniatures with photos: python tests/benchmarks/shelf.py

Times are the process's own, so that other work on the machine does not count.
"""

import os
import tempfile
import time
from contextlib import closing, contextmanager
from io import BytesIO
from pathlib import Path
from random import Random

from msgspec.structs import replace
from PIL import Image
from PySide6.QtWidgets import QApplication

from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import add_lists
from crusade_manager.app.miniatures import photos
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.app.miniatures.list_suggestions import suggest_lists
from crusade_manager.app.workspace import Workspace, digest_of
from crusade_manager.ui.main_window import MainWindow

SIZE = 2_000


@contextmanager
def timed(what):
    start = time.process_time()
    yield
    QApplication.processEvents()
    print(f"{what}: {1000 * (time.process_time() - start):.0f} ms")


def stock(workspace, army):
    random, edition, data = Random(1), workspace.editions[army.game], BytesIO()
    Image.effect_noise((600, 800), 12).save(data, "PNG")
    photo = photos.stored_jpeg(data.getvalue())
    jpegs = [photo + number.to_bytes(2) for number in range(SIZE)]
    gear = edition.catalogue[army.faction].gear[4:]
    stocked = []
    for number, jpeg in enumerate(jpegs):
        unit = random.choice(army.units)
        unit = replace(unit, count=1, gear=(*unit.gear, *random.sample(gear, 2)))
        miniature = miniatures.from_unit(edition, army, replace(unit, name=f"Miniature {number}"))
        stocked.append(replace(miniature, photo=digest_of(jpeg)))
    miniatures.add_miniatures(workspace, "Stock", stocked, jpegs)


def measure(workspace):
    army = next(a for a in samples(workspace.editions, "iten") if a.name == "The Quiet Hand")
    stock(workspace, army)
    shell = MainWindow(workspace)
    shell.show()
    QApplication.processEvents()
    with timed("Open the shelf"):
        screen = shell.go("miniatures")
    with timed("Scroll to unseen photos"):
        screen.grid.verticalScrollBar().setValue(20_000)
    with timed("First letter of a search"):
        screen.search_box.setText("p")
    with timed("Next letter"):
        screen.search_box.setText("pl")
    with timed("Edit a miniature"):
        screen.pane.stage.setCurrentIndex(2)
    with timed("Suggest five lists"):
        suggest_lists(
            workspace.editions["iten"], replace(army, units=()), miniatures.shelf(workspace)
        )
    with timed("Open a list beside the shelf"):
        editor = shell.go("lists", *add_lists(workspace, "Add", [army])).editor
    with timed("Edit that list"):
        editor.builder.unit_pane.count.setValue(2)
    shell.hide()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    with tempfile.TemporaryDirectory() as folder, closing(Workspace(Path(folder, "l.sqlite"))) as w:
        measure(w)
