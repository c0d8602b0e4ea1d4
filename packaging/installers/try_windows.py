"""Installs, uses, upgrades and uninstalls the Windows build. Run it as `launch.py try-windows`.

It uses a fresh Windows under Wine, with no Python in it. What the app writes is left in
build/trials/windows, to be looked at.
"""

import re
import zipfile
from pathlib import Path

from build import BUILD, WINDOWS_SETUP, WINDOWS_ZIP
from trial import InstalledApp, Process, expect, soon, take_steps, working_folder
from trial_steps import STEPS, expect_the_game
from wine import Wine, new_windows, own_files_in, windows_path

from crusade_manager import __version__

CLASSES = r"HKCU\Software\Classes"
LISTING = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\CrusadeManager"
OTHER_PROGRAMS = rf"{CLASSES}\.changes\OpenWithProgids"
SUFFIXES = (".crusade", ".battle", ".changes")


class WindowsApp(InstalledApp):
    """The app where the setup program puts it, in one user's Windows."""

    def __init__(self, wine: Wine) -> None:
        self.wine, self.display = wine, wine.display
        [data] = wine.prefix.glob("drive_c/users/*/AppData/Local")
        self.folder = data / "Programs/Crusade Manager"
        self.library = data / "crusade-manager/library.sqlite"
        menu = data.parent / "Roaming/Microsoft/Windows/Start Menu/Programs"
        self.shortcut = menu / "Crusade Manager.lnk"
        self.program = self.folder / "crusade-manager.exe"
        self.window = self.folder / "Crusade Manager.exe"
        self.package = self.folder / "_internal/crusade_manager"

    def start(self, *command: str | Path) -> Process:
        return self.wine.start(*command)

    def double_click(self, file: Path) -> Process:
        """Follow the registry from the file's extension to its program, as Explorer does."""
        return self.start(self.program_for(file.suffix), windows_path(file.resolve()))

    def workers(self, forecast: Process) -> int:
        _, names = self.wine.output("wmic", "process", "get", "name")
        return names.replace("\0", "").count(self.program.name) - 1  # wmic writes UTF-16.

    def kill_window(self, window: Process) -> None:
        self.wine.output("taskkill", "/f", "/im", self.window.name)

    def program_for(self, suffix: str) -> str:
        """The program that is registered to be given a file of this kind, or "" if none is."""
        kind = self.registry(rf"{CLASSES}\{suffix}")
        command = self.registry(rf"{CLASSES}\{kind}\shell\open\command")
        found = re.fullmatch(r'"(.+)" "%1"', command)
        return found[1] if found else ""

    def registry(self, key: str, name: str = "") -> str:
        """A text value of a key, or "" if there is none."""
        _, output = self.wine.output("reg", "query", key, *(("/v", name) if name else ("/ve",)))
        found = re.search(r"REG_SZ +(?!\(value not set\))(\S.*)", output)
        return found[1].strip() if found else ""


def install(app: WindowsApp) -> None:
    app.wine.output("reg", "add", OTHER_PROGRAMS, "/v", "Other", "/d", "kept")
    expect(app.wine.run(WINDOWS_SETUP, "/S") == 0, "the setup program succeeds")
    expect(app.shortcut.exists(), "the Start menu has an entry")
    expect(app.registry(LISTING, "DisplayVersion") == __version__, "it is in the list of apps")
    expect(not own_files_in(app.folder), "it holds none of Wine's DLLs")
    for suffix in SUFFIXES:
        expect(app.program_for(suffix).endswith(app.window.name), f"{suffix} is registered")


def upgrade(app: WindowsApp) -> None:
    old = app.folder / "_internal/of-an-older-version.dll"
    old.touch()
    with app.window_open():
        status = app.wine.run(WINDOWS_SETUP, "/S")
    expect(status == 2 and old.exists(), "nothing is replaced while the app is open")
    expect(app.wine.run(WINDOWS_SETUP, "/S") == 0, "the setup program succeeds again")
    expect(not old.exists(), "the older version's files are gone")
    expect_the_game(app)


def uninstall(app: WindowsApp) -> None:
    stored = app.library.read_bytes()
    own = app.folder / "my list.toml"
    own.touch()
    app.wine.run(app.folder / "Uninstall.exe", "/S")
    expect(soon(lambda: [*app.folder.iterdir()] == [own]), "only the user's own file is left")
    expect(not app.shortcut.exists(), "the Start menu entry is gone")
    expect(not app.registry(LISTING, "DisplayName"), "it is out of the list of apps")
    _, classes = app.wine.output("reg", "query", CLASSES, "/s")
    expect("crusade" not in classes.lower(), "the file types are gone")
    expect(app.registry(OTHER_PROGRAMS, "Other") == "kept", "another program's entry is kept")
    expect(app.library.read_bytes() == stored, "the library is untouched")


def use_the_zip(app: WindowsApp) -> None:
    folder = app.wine.prefix / "drive_c/My games"
    with zipfile.ZipFile(WINDOWS_ZIP) as archive:
        archive.extractall(folder)
    app.program = folder / "crusade-manager/crusade-manager.exe"
    expect_the_game(app)


def main() -> None:
    if not WINDOWS_SETUP.exists():
        raise SystemExit(f"There is no {WINDOWS_SETUP}. Run `launch.py build windows` first.")
    kept = BUILD / "trials" / "windows"
    with working_folder(kept), new_windows() as wine:
        take_steps(WindowsApp(wine), install, *STEPS, upgrade, uninstall, use_the_zip)
    print(f"All passed. What the app wrote is in {kept}.")


if __name__ == "__main__":
    main()
