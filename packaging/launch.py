#!/usr/bin/env python3
"""Runs Crusade Manager from a checkout, first installing what it needs into .venv.

    launch.py [ARGUMENT...]       open the app, or run one of its commands
    launch.py test [ARGUMENT...]  run every check and test; the arguments go to pytest
    launch.py bench [NAME...]     run the scripts in tests/benchmarks, or those named
    launch.py build               build this system's installers into dist/
    launch.py build windows       build Windows' installers on Linux, under Wine
    launch.py try-windows         install, use, upgrade and uninstall those under Wine
    launch.py try-linux [WAY]     install and use the deb, the wheel and the git URL, or one
    launch.py test-windows [...]  run the tests with Windows Python under Wine

It uses the standard library only, and an older Python can run it far enough to be told so.
"""

from __future__ import annotations

import compileall
import ctypes
import hashlib
import importlib.util
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 11)
APP = ("requirements.txt",)
DEVELOPMENT = (*APP, "requirements-test.txt")
# The commands that try the app outside this .venv, and the script of each.
TRIALS = {"try-windows": "try_windows.py", "try-linux": "try_linux.py", "test-windows": "wine.py"}

# The libraries that Qt's Linux wheels expect to find, and the Debian package of each.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libbrotlidec.so.1": "libbrotli1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libxkbcommon.so.0": "libxkbcommon0",
}
X11_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
# What the bundle's printing and Wayland plugins link to.
BUILD_LIBRARIES = {
    "libcups.so.2": "libcups2",
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libwayland-egl.so.1": "libwayland-egl1",
    "libxcb-glx.so.0": "libxcb-glx0",
}

NEEDS = "64-bit Windows 10, macOS 14, or Linux with glibc 2.34, or a later one"
# The first that matches is the cause: without a network, pip also finds no version of a package.
PIP_FAILURES = {
    r"Errno 28|WinError 112": "The disk is full.",
    r"Long Path support|WinError 206": "This folder's path is too long. Move it to a shorter one.",
    r"Errno (?:13|30)\]|WinError (?:5|32)\]": (
        "A file could not be written. Close the app if it is open, and check that you may write "
        "to this folder."
    ),
    r"CERTIFICATE_VERIFY_FAILED": (
        "The package index's certificate was not trusted. Check the clock, and any proxy."
    ),
    r"Retry\(total=0|Max retries exceeded|ReadTimeoutError:": (
        "The package index could not be reached. The first run needs the internet."
    ),
    r"No matching distribution found for (\S+)": (
        f"It found no {{}} for this system and this Python. The app needs {NEEDS}."
    ),
    r"Failed (?:building wheel for|to build) (\S+)": (
        "{} is not ready-made for this system and this Python, and could not be compiled."
    ),
}


class Stop(Exception):
    """The launcher cannot go on. The message says what to do."""


def main(arguments: Sequence[str]) -> int:
    try:
        if sys.version_info[:2] < OLDEST_PYTHON:
            raise Stop(f"Python 3.11 or later is needed, and this is {sys.version.split()[0]}.")
        if arguments and arguments[0] == "test":
            provide_libraries(QT_LIBRARIES, unattended=True)
            return run_steps(checks(prepare(DEVELOPMENT), arguments[1:]))
        if arguments and arguments[0] == "bench":
            scripts = benchmarks(arguments[1:])
            provide_libraries(window_libraries(os.environ), unattended=True)
            python = prepare(DEVELOPMENT)
            return run_steps({script.stem: [python, script] for script in scripts})
        if arguments and arguments[0] == "build":
            provide_libraries({**QT_LIBRARIES, **X11_LIBRARIES, **BUILD_LIBRARIES}, unattended=True)
            python = prepare((*APP, "requirements-build.txt"))
            script = ROOT / "packaging/installers/build.py"
            return run_steps({"build": [python, script, *arguments[1:]]})
        if arguments and arguments[0] in TRIALS:
            if arguments[0] == "try-linux":
                provide_libraries({**QT_LIBRARIES, **X11_LIBRARIES}, unattended=True)
            script = ROOT / "packaging/installers" / TRIALS[arguments[0]]
            return run_steps({arguments[0]: [prepare(APP), script, *arguments[1:]]})
        if opens_window(arguments):
            provide_libraries(window_libraries(os.environ), unattended=False)
        return run_app(prepare(APP), arguments)
    except (Stop, OSError) as stop:
        say(f"launch.py: {stop}")
        return 2
    except KeyboardInterrupt:
        return 130


def say(message: str) -> None:
    """Standard output is left to the app, whose JSON a script may be reading."""
    print(message, file=sys.stderr, flush=True)


def run_app(python: Path, arguments: Sequence[str]) -> int:
    command = [str(python), "-m", "crusade_manager", *arguments]
    if sys.platform != "win32":
        os.execv(python, command)
    return subprocess.call(command)


def checks(python: Path, pytest_arguments: Sequence[str]) -> dict[str, list[str | Path]]:
    return {
        "ruff check": [python, "-m", "ruff", "check", "."],
        "ruff format": [python, "-m", "ruff", "format", "--check", "."],
        "mypy": [python, "-m", "mypy"],
        "import-linter": [python.with_name("lint-imports")],
        "pytest": [python, "-m", "pytest", "-q", "-n", "auto", *pytest_arguments],
    }


def benchmarks(names: Sequence[str]) -> list[Path]:
    """A file whose name starts with an underscore is shared code, not a benchmark."""
    scripts = {path.stem: path for path in sorted(ROOT.glob("tests/benchmarks/[!_]*.py"))}
    for name in names:
        if name not in scripts:
            raise Stop(f"there is no benchmark called {name}. There are: {', '.join(scripts)}.")
    return [scripts[name] for name in names or scripts]


def run_steps(steps: Mapping[str, Sequence[str | Path]]) -> int:
    """Runs them all, so that one failure does not hide another."""
    failed = []
    for name, command in steps.items():
        print(f"== {name}", flush=True)
        if subprocess.call(command, cwd=ROOT):
            failed.append(name)
    if failed:
        say(f"Failed: {', '.join(failed)}")
    return 1 if failed else 0


def prepare(requirements: Sequence[str]) -> Path:
    """The Python of a .venv that has `requirements` and the checkout installed."""
    venv = ROOT / ".venv"
    python = venv / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    # A virtual environment holds absolute paths, so a moved or copied one is made afresh.
    home = venv / "launch-home"
    here = os.fsencode(ROOT)
    stale = not python.exists() or (home.exists() and home.read_bytes() != here)
    if stale or not home.exists():
        create_venv(venv, clear=stale)
        home.write_bytes(here)
    for name in requirements:
        pins = ROOT / "packaging" / name
        install(python, pins, ["--requirement", pins], venv)
    # Without the separator, pip takes the end of "Games [40k]" for a list of extras.
    editable = ["--no-deps", "--editable", f"{ROOT}{os.sep}"]
    install(python, ROOT / "pyproject.toml", editable, venv)
    if os.environ.get("PYTHONDONTWRITEBYTECODE"):
        # Or every start would compile the app afresh. A wheel is compiled when it is installed.
        compileall.compile_dir(ROOT / "crusade_manager", quiet=2)
    return python


def create_venv(venv: Path, clear: bool) -> None:
    if importlib.util.find_spec("ensurepip") is None:
        package = f"python{sys.version_info[0]}.{sys.version_info[1]}-venv"
        say("This Python cannot create a virtual environment yet.")
        if not install_packages([package], unattended=True):
            raise Stop("install Python's venv module, then try again.")
    say(f"Creating {venv}")
    if subprocess.call([sys.executable, "-m", "venv", *["--clear"] * clear, venv], stdout=2):
        raise Stop(f"could not create {venv}.")


def install(python: Path, source: Path, what: Sequence[str | Path], venv: Path) -> None:
    """Runs pip, unless it has already succeeded with `source` as it is now."""
    stamp = venv / f"launch-{source.name}.sha256"
    digest = hashlib.sha256(source.read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    say(f"Installing from {source.name}. This is needed only once.")
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-input"]
    log = venv / "launch-pip.log"
    with log.open("wb") as errors:
        failed = subprocess.call([python, *pip, *what], stdout=2, stderr=errors)
    said = log.read_text(errors="replace").strip()
    if said:
        say(said)
    if failed:
        raise Stop(f"pip could not install from {source.name}. {pip_failure(said)}")
    stamp.write_text(digest)


def pip_failure(said: str) -> str:
    """Why pip failed, from what it wrote. Its exit status is the same for every cause."""
    for pattern, cause in PIP_FAILURES.items():
        if found := re.search(pattern, said):
            return cause.format(*found.groups())
    errors = re.findall(r"(?im)^\s*error: (.+)", said)
    return f"It said: {errors[-1]}" if errors else "It named no cause."


def opens_window(arguments: Sequence[str]) -> bool:
    """False for a command such as `check`, which needs no Qt."""
    words = list(arguments)
    while words and words[0].startswith("--library"):
        del words[: 1 if "=" in words[0] else 2]
    return not words or words[0].startswith("--screenshot") or Path(words[0]).is_file()


def window_libraries(environment: Mapping[str, str]) -> dict[str, str]:
    platform = environment.get("QT_QPA_PLATFORM") or ("xcb" if environment.get("DISPLAY") else "")
    return {**QT_LIBRARIES, **(X11_LIBRARIES if "xcb" in platform else {})}


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def provide_libraries(libraries: Mapping[str, str], unattended: bool) -> None:
    """Names what Qt lacks and offers it. Qt is tried either way: it may find its own copies."""
    if sys.platform.startswith("linux"):
        missing = [library for library in libraries if not loads(library)]
        if missing:
            say(f"Qt needs libraries that this system lacks: {', '.join(missing)}")
            install_packages((libraries[library] for library in missing), unattended)


def install_packages(packages: Iterable[str], unattended: bool) -> bool:
    """Asks first. With nobody to ask, it goes ahead only if `unattended`, as root or in CI."""
    names = list(packages)
    say(f"On Debian or Ubuntu: sudo apt-get install {' '.join(names)}")
    if not shutil.which("apt-get"):
        return False
    root = is_root()
    if sys.stdin and sys.stdin.isatty() and not os.environ.get("CI"):
        say("Install now? [Y/n]")
        answer = sys.stdin.readline()
        agreed = bool(answer) and answer.strip().lower() in ("", "y", "yes")
        sudo = ["sudo"]
    else:
        agreed = unattended and (root or bool(os.environ.get("CI")))
        sudo = ["sudo", "--non-interactive"]
    if not agreed or not (root or shutil.which("sudo")):
        return False
    apt = [*([] if root else sudo), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-q"]
    subprocess.call([*apt, "update"], stdout=2)
    return subprocess.call([*apt, "install", "--yes", *names], stdout=2) == 0


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
