"""Installs and uses the .deb, the wheel and the git URL. Run it as `launch.py try-linux`.

Each gets a new home folder outside the checkout, and none needs root. What the app writes is left
in build/trials, to be looked at.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from build import BUILD, DIST, ROOT
from debian import NAME
from screen import hidden_screen
from trial import InstalledApp, Process, take_steps, working_folder
from trial_steps import STEPS

from crusade_manager import __version__

_PIP_OPTIONS = ("--quiet", "--disable-pip-version-check", "--no-input")


class LinuxApp(InstalledApp):
    """An app that pip installed. No file type is registered, so a file is given to its command."""

    def __init__(self, program: Path, package: Path, home: Path, display: str) -> None:
        self.program = self.window = program
        self.package, self.display = package, display
        self.library = home / ".local/share/crusade-manager/library.sqlite"
        # Nothing of this shell's Python, Qt or library is passed on.
        self.environment = {
            "DISPLAY": display,
            "HOME": str(home),
            "LANG": "C.UTF-8",
            "PATH": f"{program.parent}:/usr/bin:/bin",
        }

    def start(self, *command: str | Path) -> Process:
        return subprocess.Popen(
            command,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def double_click(self, file: Path) -> Process:
        return self.start(self.window, file)

    def workers(self, forecast: Process) -> int:
        children = ("pgrep", "--parent", str(forecast.pid), "--full", "multiprocessing-fork")
        return len(subprocess.run(children, capture_output=True).stdout.split())

    def kill_window(self, window: Process) -> None:
        window.kill()


class DebianApp(LinuxApp):
    """The files of the .deb under `root`. A file is opened by its type and the desktop entry."""

    def __init__(self, root: Path, home: Path, display: str) -> None:
        bundle = root / "opt" / NAME
        super().__init__(bundle / NAME, bundle / "_internal/crusade_manager", home, display)
        self.environment |= {
            "XDG_DATA_DIRS": f"{root / 'usr/share'}:/usr/share",
            # Or gio would talk to the desktop of whoever runs the trial.
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        }

    def double_click(self, file: Path) -> Process:
        return self.start("gio", "open", file)


def from_the_deb(home: Path, display: str) -> LinuxApp:
    """Unpack it, and update the lists of file types as dpkg's triggers would."""
    deb = next(DIST.glob(f"{NAME}_{__version__}_*.deb"), None)
    if not deb:
        raise SystemExit(f"There is no .deb in {DIST}. Run `launch.py build` first.")
    for program, package in (
        ("gio", "libglib2.0-bin"),
        ("update-mime-database", "shared-mime-info"),
        ("update-desktop-database", "desktop-file-utils"),
    ):
        if not shutil.which(program):
            raise SystemExit(f"Install {program} first, from the package {package}.")
    root = home / "root"
    app, share = DebianApp(root, home, display), root / "usr/share"
    for command in (
        ("dpkg-deb", "--extract", deb, root),
        ("desktop-file-validate", share / f"applications/{NAME}.desktop"),
        ("update-mime-database", share / "mime"),
        ("update-desktop-database", share / "applications"),
    ):
        subprocess.check_call(command, env=app.environment)
    return app


def from_the_wheel(home: Path, display: str) -> LinuxApp:
    build = (sys.executable, "-m", "pip", "wheel", *_PIP_OPTIONS, "--no-deps")
    subprocess.check_call([*build, "--wheel-dir", DIST, f"{ROOT}/"])
    [wheel] = DIST.glob(f"crusade_manager-{__version__}-*.whl")
    return _installed_by_pip(str(wheel), home, display)


def from_git(home: Path, display: str) -> LinuxApp:
    """Install the last commit, without what has been changed since."""
    return _installed_by_pip(f"git+{ROOT.as_uri()}", home, display)


def _installed_by_pip(source: str, home: Path, display: str) -> LinuxApp:
    """In a new virtual environment, with the newest dependencies, as a user would get them."""
    venv = home / "venv"
    subprocess.check_call([sys.executable, "-m", "venv", venv])
    # With -I, a PYTHONPATH cannot make pip think that a dependency is installed already.
    pip = (venv / "bin/python", "-I", "-m", "pip", "install", *_PIP_OPTIONS)
    subprocess.check_call([*pip, source])
    [package] = venv.glob("lib/*/site-packages/crusade_manager")
    return LinuxApp(venv / "bin" / NAME, package, home, display)


WAYS = {"deb": from_the_deb, "wheel": from_the_wheel, "git": from_git}


def main() -> None:
    parser = argparse.ArgumentParser(prog="launch.py try-linux")
    parser.add_argument("way", nargs="?", choices=WAYS, help="default: each in turn")
    chosen = parser.parse_args().way
    for way in [chosen] if chosen else WAYS:
        kept = BUILD / "trials" / way
        print(f"== {way}", flush=True)
        with working_folder(kept), tempfile.TemporaryDirectory() as home, hidden_screen() as screen:
            take_steps(WAYS[way](Path(home), screen), *STEPS)
        print(f"All passed. What the app wrote is in {kept}.")


if __name__ == "__main__":
    main()
