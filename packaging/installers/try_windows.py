"""Installs, uses, upgrades and uninstalls the Windows build. Run it as `launch.py try-windows`.

It uses a fresh Windows under Wine, with no Python in it. What the app writes is left in
build/windows-trial, to be looked at.
"""

import json
import os
import re
import shutil
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pypdfium2
from build import BUILD, WINDOWS_SETUP, WINDOWS_ZIP
from PIL import Image
from wine import Wine, new_windows, own_files_in

from crusade_manager import __version__

WORK = BUILD / "windows-trial"
CLASSES = r"HKCU\Software\Classes"
LISTING = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\CrusadeManager"
OTHER_PROGRAMS = rf"{CLASSES}\.changes\OpenWithProgids"
SUFFIXES = (".crusade", ".battle", ".changes")
LISTS = {"Iron Wake": "iron.toml", "Zoë's Band": "zoë's band.toml"}
RESULT = """\
scenario = "Assassination"
winner = "Iron Wake"
side = [{ name = "Iron Wake", vp = 12 }, { name = "Zoë's Band" }]
"""


def expect(holds: object, what: str) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {what}")
    print(f"  ok: {what}", flush=True)


def soon(holds: Callable[[], object]) -> bool:
    """Whether something comes true within a minute."""
    deadline = time.monotonic() + 60
    while not holds():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.5)
    return True


class Trial:
    """One user's Windows, and the steps that they take in it."""

    def __init__(self, wine: Wine) -> None:
        self.wine = wine
        [data] = wine.prefix.glob("drive_c/users/*/AppData/Local")
        self.folder = data / "Programs/Crusade Manager"
        self.library = data / "crusade-manager/library.sqlite"
        menu = data.parent / "Roaming/Microsoft/Windows/Start Menu/Programs"
        self.shortcut = menu / "Crusade Manager.lnk"
        self.program = self.folder / "crusade-manager.exe"
        self.window = self.folder / "Crusade Manager.exe"

    def app(self, *arguments: str) -> str:
        status, output = self.wine.output(self.program, *arguments)
        if status:
            raise SystemExit(f"FAILED: {' '.join(arguments)} gave {status}:\n{output}")
        return output

    def report(self, *arguments: str) -> Any:
        return json.loads(self.app(*arguments, "--json"))

    def registry(self, key: str, name: str = "") -> str:
        """A text value of a key, or "" if there is none."""
        _, output = self.wine.output("reg", "query", key, *(("/v", name) if name else ("/ve",)))
        found = re.search(r"REG_SZ +(?!\(value not set\))(\S.*)", output)
        return found[1].strip() if found else ""

    def running(self, program: Path) -> int:
        _, names = self.wine.output("wmic", "process", "get", "name")
        return names.replace("\0", "").count(program.name)  # wmic writes UTF-16.

    def install(self) -> None:
        self.wine.output("reg", "add", OTHER_PROGRAMS, "/v", "Other", "/d", "kept")
        expect(self.wine.run(WINDOWS_SETUP, "/S") == 0, "the setup program succeeds")
        expect(__version__ in self.app("--version"), f"version {__version__} runs")
        expect(self.shortcut.exists(), "the Start menu has an entry")
        expect(self.registry(LISTING, "DisplayVersion") == __version__, "it is in the list of apps")
        expect(not own_files_in(self.folder), "it holds none of Wine's DLLs")
        for suffix in SUFFIXES:
            kind = self.registry(rf"{CLASSES}\{suffix}")
            command = self.registry(rf"{CLASSES}\{kind}\shell\open\command")
            expect(command.endswith(f'\\{self.window.name}" "%1"'), f"{suffix} is registered")

    def build_lists(self) -> None:
        for seed, (name, file) in enumerate(LISTS.items()):
            faction = ("--faction", "Inquisition", "--seed", str(seed))
            self.app("generate", "iten", *faction, "--name", name, "-o", file)
            expect(self.report("check", file)["legal"], f"{name} is legal")

    def print_a_list(self) -> None:
        self.app("print", "iron.toml", "--layout", "roster,cards", "-o", "iron.pdf")
        with pypdfium2.PdfDocument("iron.pdf") as document:
            text = document[0].get_textpage().get_text_bounded()
        expect("iron wake" in text.lower(), "the PDF names the list")
        self.app("convert", "iron.toml", "iron.html")
        expect("Iron Wake" in Path("iron.html").read_text("utf-8"), "the page names the list")
        self.app("convert", "iron.toml", "iron.png")
        expect(_is_drawn("iron.png"), "the picture is drawn")
        self.app("convert", "iron.toml", "iron.xlsx")
        expect(self.report("check", "iron.xlsx")["legal"], "a spreadsheet is read back")
        Path("ansi.toml").write_text(Path(LISTS["Zoë's Band"]).read_text("utf-8"), "cp1252")
        self.app("convert", "ansi.toml", "ansi.txt")
        expect("Zoë" in Path("ansi.txt").read_text("utf-8"), "a Windows code page is read")

    def open_the_window(self) -> None:
        self.wine.run(self.window, "iron.toml", "--screenshot", "window.png")
        expect(_is_drawn("window.png"), "the window shows the list")

    def forecast(self) -> None:
        battle = ("battle", *LISTS.values(), "--runs", "40", "--seed", "1")
        with self.wine.start(self.program, *battle, "--jobs", "2", "--json") as process:
            # The app does a dead worker's share itself, so its result proves no worker.
            expect(soon(lambda: self.running(self.program) == 3), "two workers start")
            output, _ = process.communicate()
        alone = self.app(*battle, "--jobs", "1", "--json")
        expect(json.loads(alone)["runs"] == 40, "one process fights 40 battles")
        expect(output == alone, "two give the same result, and report no fault")

    def record_a_game(self) -> None:
        self.app("campaign", "new", "Winter", "--game", "iten")
        for file in LISTS.values():
            self.app("campaign", "join", "Winter", file)
        Path("result.toml").write_text(RESULT, "utf-8")
        self.app("campaign", "record", "Winter", "result.toml")
        self._expect_the_game()

    def open_a_campaign_file(self) -> None:
        """Starts the program that is registered for it, as a double-click does."""
        other = ("--library", "other.sqlite", "campaign")
        self.app(*other, "new", "Spring", "--game", "iten")
        self.app(*other, "export", "Spring", "spring league.crusade")
        with self._window_open():
            self.wine.start(self.window, "spring league.crusade")
            show = (self.program, "campaign", "show", "Spring")
            expect(soon(lambda: self.wine.output(*show)[0] == 0), "the campaign is imported")
            expect(soon(lambda: self.running(self.window) == 1), "no second window stays open")

    def upgrade(self) -> None:
        old = self.folder / "_internal/of-an-older-version.dll"
        old.touch()
        with self._window_open():
            status = self.wine.run(WINDOWS_SETUP, "/S")
        expect(status == 2 and old.exists(), "nothing is replaced while the app is open")
        expect(self.wine.run(WINDOWS_SETUP, "/S") == 0, "the setup program succeeds again")
        expect(not old.exists(), "the older version's files are gone")
        self._expect_the_game()

    def uninstall(self) -> None:
        stored = self.library.read_bytes()
        own = self.folder / "my list.toml"
        own.touch()
        self.wine.run(self.folder / "Uninstall.exe", "/S")
        expect(soon(lambda: [*self.folder.iterdir()] == [own]), "only the user's own file is left")
        expect(not self.shortcut.exists(), "the Start menu entry is gone")
        expect(not self.registry(LISTING, "DisplayName"), "it is out of the list of apps")
        _, classes = self.wine.output("reg", "query", CLASSES, "/s")
        expect("crusade" not in classes.lower(), "the file types are gone")
        expect(self.registry(OTHER_PROGRAMS, "Other") == "kept", "another program's entry is kept")
        expect(self.library.read_bytes() == stored, "the library is untouched")

    def use_the_zip(self) -> None:
        folder = self.wine.prefix / "drive_c/My games"
        with zipfile.ZipFile(WINDOWS_ZIP) as archive:
            archive.extractall(folder)
        self.program = folder / "crusade-manager/crusade-manager.exe"
        self._expect_the_game()

    @contextmanager
    def _window_open(self) -> Iterator[None]:
        lock = Path(f"{self.library}-window", "lock")
        with self.wine.start(self.window):
            try:
                expect(soon(lock.exists), "the window opens")
                yield
            finally:
                self.wine.output("taskkill", "/f", "/im", self.window.name)
        lock.unlink()

    def _expect_the_game(self) -> None:
        league = self.report("campaign", "show", "Winter")
        first = league["sides"][0]
        standing = (league["games"], first["name"], first["vp"])
        expect(standing == (1, "Iron Wake", 12), "the league has its game, and its winner leads")


def _is_drawn(file: str) -> bool:
    with Image.open(file) as picture:
        return picture.convert("RGB").getcolors(50) is None


def main() -> None:
    if not WINDOWS_SETUP.exists():
        raise SystemExit(f"There is no {WINDOWS_SETUP}. Run `launch.py build windows` first.")
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir(parents=True)
    os.chdir(WORK)
    with new_windows() as wine:
        trial = Trial(wine)
        for step in (
            trial.install,
            trial.build_lists,
            trial.print_a_list,
            trial.open_the_window,
            trial.forecast,
            trial.record_a_game,
            trial.open_a_campaign_file,
            trial.upgrade,
            trial.uninstall,
            trial.use_the_zip,
        ):
            print(step.__name__.replace("_", " ").capitalize(), flush=True)
            step()
    print(f"All passed. What the app wrote is in {WORK}.")


if __name__ == "__main__":
    main()
