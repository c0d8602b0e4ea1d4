"""An X screen that nobody sees, for a build or a trial to open windows on."""

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def hidden_screen() -> Iterator[str]:
    """The name of a new display, for DISPLAY."""
    if not shutil.which("Xvfb"):
        raise SystemExit("Install Xvfb first, from the package xvfb.")
    # Without -noreset, a program that starts just as another ends finds no display.
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x768x24"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        assert server.stdout
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
