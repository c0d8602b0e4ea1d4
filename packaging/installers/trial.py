"""What every trial uses: an installed app, a folder to work in, and a way to check each step."""

import json
import shutil
import subprocess
import tempfile
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from PIL import Image, ImageGrab

Process: TypeAlias = "subprocess.Popen[str]"
_App = TypeVar("_App", bound="InstalledApp")
PATIENCE = 60
"""Seconds to wait for anything that a window does."""


class InstalledApp(ABC):
    """Crusade Manager as a user has it. It is only ever started, never imported."""

    program: Path
    """The command line."""
    window: Path
    """The program that opens the window."""
    package: Path
    """The installed `crusade_manager` folder."""
    library: Path
    """The library that it uses unless it is given another."""
    display: str

    @abstractmethod
    def start(self, *command: str | Path) -> Process:
        """Start a program as this user, with all that it prints going to one pipe."""

    @abstractmethod
    def double_click(self, file: Path) -> Process:
        """Start the program that this user's system has for a file."""

    @abstractmethod
    def workers(self, forecast: Process) -> int:
        """How many processes are fighting a forecast's battles."""

    @abstractmethod
    def kill_window(self, window: Process) -> None: ...

    def run(self, *arguments: str | Path) -> str:
        """What a command printed. The trial stops if the command fails."""
        with self.start(self.program, *arguments) as process:
            output, _ = process.communicate()
        if process.returncode:
            command = " ".join(map(str, arguments))
            raise SystemExit(f"FAILED: {command} gave {process.returncode}:\n{output}")
        return output

    def report(self, *arguments: str | Path) -> Any:
        return json.loads(self.run(*arguments, "--json"))

    @contextmanager
    def window_open(self, library: Path | None = None) -> Iterator[None]:
        """Keep a window open on a library, and check that it meets no unexpected error."""
        chosen = ("--library", library) if library else ()
        library = library or self.library
        lock = Path(f"{library}-window", "lock")
        with self.start(self.window, *chosen) as window:
            try:
                expect(soon(lock.exists), "the window opens")
                yield
            finally:
                self.kill_window(window)
        lock.unlink()
        expect(not library.with_name("errors.log").exists(), "the window logged no fault")

    def photograph(self, file: str | Path) -> None:
        """Save a picture of the whole screen."""
        ImageGrab.grab(xdisplay=self.display).save(file)


def expect(holds: object, what: str) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {what}")
    print(f"  ok: {what}", flush=True)


def soon(holds: Callable[[], object]) -> bool:
    """Whether something comes true before our patience runs out."""
    deadline = time.monotonic() + PATIENCE
    while not holds():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.5)
    return True


def hands_over(process: Process) -> bool:
    """Whether a program that was started on a file ends well, and opens no second window."""
    try:
        output, _ = process.communicate(timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        process.kill()
        return False
    print(output, end="")
    return process.returncode == 0


def is_drawn(picture: str | Path) -> bool:
    with Image.open(picture) as opened:
        return opened.convert("RGB").getcolors(50) is None


@contextmanager
def working_folder(kept: Path) -> Iterator[None]:
    """Work in a new folder outside the checkout, and move it to `kept`, to be looked at."""
    shutil.rmtree(kept, ignore_errors=True)
    kept.parent.mkdir(parents=True, exist_ok=True)
    folder = tempfile.mkdtemp(prefix="crusade-trial-")
    try:
        with chdir(folder):
            yield
    finally:
        shutil.move(folder, kept)


def take_steps(app: _App, *steps: Callable[[_App], None]) -> None:
    """Take each step with `app`, under the step's name, and stop at the first failure."""
    for step in steps:
        print(step.__name__.replace("_", " ").capitalize(), flush=True)
        step(app)
