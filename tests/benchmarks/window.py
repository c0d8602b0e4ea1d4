"""Start-up time and memory beside an empty Qt window, an edit's repaint, and a large library.

Uses the display if there is one, and Qt's offscreen platform if not. Linux and macOS.
"""

import compileall
import io
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import crusade_manager

RUNS = 61
EMPTY_WINDOW = """
from PySide6.QtWidgets import QApplication, QMainWindow
app = QApplication([]); window = QMainWindow(); window.resize(1280, 720); window.show()
app.processEvents()
"""
# Linux hands a process's peak memory on to its children, so a small process starts each one.
MEASURE = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stderr=subprocess.DEVNULL).pid, 0)
assert status == 0
print(time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
"""


def whole_process(commands):
    """The median seconds and megabytes of each command, run in turns."""
    runs = {name: [] for name in commands}
    for _ in range(RUNS + 1):
        for name, command in commands.items():
            output = subprocess.check_output([sys.executable, "-c", MEASURE, *map(str, command)])
            runs[name].append([float(word) for word in output.split()])
    return {n: [statistics.median(c) for c in zip(*r[1:], strict=True)] for n, r in runs.items()}


def fill(path):
    """1,000 lists, 2,000 miniatures with photos and 50 campaigns."""
    from msgspec.structs import replace
    from PIL import Image

    from crusade_manager.app.campaigns.store import create
    from crusade_manager.app.lists.files import samples
    from crusade_manager.app.lists.store import add_lists
    from crusade_manager.app.miniatures.store import add_miniatures, from_unit
    from crusade_manager.app.workspace import Workspace, digest_of

    with closing(Workspace(path)) as workspace:
        editions = workspace.editions
        armies = [army for game in editions.games for army in samples(editions, game)]
        lists = [replace(armies[n % len(armies)], name=f"List {n}") for n in range(1000)]
        add_lists(workspace, "Fill", lists)
        picture = io.BytesIO()
        Image.effect_noise((400, 500), 12).convert("RGB").save(picture, "JPEG")
        photos = [picture.getvalue() + str(n).encode() for n in range(2000)]
        models = [from_unit(editions[a.game], a, unit) for a in armies for unit in a.units]
        shelf = [replace(models[n % len(models)], photo=digest_of(p)) for n, p in enumerate(photos)]
        add_miniatures(workspace, "Fill", shelf, photos)
        for number in range(50):
            create(workspace, f"Season {number}", "iten", 200)


def milliseconds(app, actions):
    """The median and the worst time from an action until the window has been repainted."""
    times = []
    for action in actions:
        start = time.perf_counter()
        action()
        app.processEvents()
        app.processEvents()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times), max(times)


def edits(app, shell):
    """Clicks on an option of a list of 100 figures, each of which is stored."""
    from msgspec.structs import replace

    from crusade_manager.app.lists.files import samples
    from crusade_manager.app.lists.store import add_lists

    armies = samples(shell.workspace.editions, "iten")
    pool = [unit for army in armies for unit in army.units if not unit.aboard]
    units = (
        replace(pool[n % len(pool)], key=n, name=f"Figure {n}", count=1) for n in range(1, 101)
    )
    (list_id,) = add_lists(shell.workspace, "Add", [replace(armies[0], units=tuple(units))])
    options = shell.go("lists", list_id).editor.builder.unit_pane.options
    app.processEvents()
    keys = [row.key for row in options.list.rows if row.mark == "stepper"][:40]
    return milliseconds(app, [lambda key=key: options.list.triggered.emit(key) for key in keys])


def typing(app, box, text):
    app.processEvents()
    return milliseconds(app, [lambda n=n: box.setText(text[:n]) for n in range(1, len(text) + 1)])


def main():
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    compileall.compile_dir(Path(crusade_manager.__file__).parent, quiet=2)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        fill(folder / "large")

        def app_on(library):
            flags = ["--library", folder / library, "--screenshot", folder / "window.png"]
            return [sys.executable, "-m", "crusade_manager", *flags]

        commands = {"qt": [sys.executable, "-c", EMPTY_WINDOW]}
        taken = whole_process(commands | {"empty": app_on("empty"), "large": app_on("large")})
        (qt, _), (empty, memory), (large, large_memory) = taken.values()
        print(f"Empty Qt window     {qt:.3f} s")
        print(
            f"Empty library       {empty:.3f} s, {empty / qt:.2f} x (target 4.5); {memory:.0f} MB"
        )
        print(
            f"Large library       {large:.3f} s, {large / empty:.2f} x the empty one (target 1.2)"
        )
        print(f"  its memory        {large_memory:.0f} MB (target 200)")

        from PySide6.QtWidgets import QApplication

        from crusade_manager.app.workspace import Workspace
        from crusade_manager.core.loading import long_lived
        from crusade_manager.ui.main_window import MainWindow
        from crusade_manager.ui.widgets.controls import SearchBox

        app = QApplication([])
        with closing(Workspace(folder / "large")) as workspace:
            with long_lived():  # As the app does.
                shell = MainWindow(workspace)
            shell.show()
            shown = "median {:.0f} ms, worst {:.0f} ms".format
            for place in ("lists", "miniatures"):
                box = next(b for b in shell.go(place).findChildren(SearchBox) if b.isVisible())
                print(f"Search {place:<13}{shown(*typing(app, box, 'stormtrooper'))} a key")
            print(f"Edit of 100 figures {shown(*edits(app, shell))} (target 50)")
            shell.close()


if __name__ == "__main__":
    main()
