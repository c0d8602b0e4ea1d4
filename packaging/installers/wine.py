"""Windows programs on Linux, under Wine, and a Windows Python to build and test with."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from screen import hidden_screen

PACKAGING = Path(__file__).resolve().parent.parent
HOME = PACKAGING.parent / "build" / "wine"
PYTHON = HOME / "python"
_SITE_PACKAGES = PYTHON / "Lib" / "site-packages"
_STAND_INS = HOME / "stand-ins"
_MINGW = "x86_64-w64-mingw32-"
# Each program that is needed, and where it comes from.
_PROGRAMS = {
    "wine": "the packages wine and wine64",
    "makensis": "the package nsis",
    f"{_MINGW}ld": "the package binutils-mingw-w64-x86-64",
    "Xvfb": "the package xvfb",
    "micromamba": "the Mamba project",
}


@dataclass(frozen=True)
class Wine:
    """One Windows installation, which Wine calls a prefix, with a screen that nobody sees."""

    prefix: Path
    display: str

    def run(self, *command: str | Path, **variables: str) -> int:
        """Runs a Windows program, with its output shown, and returns its exit code."""
        with self.start(*command, **variables) as process:
            assert process.stdout
            for line in process.stdout:
                print(line, end="", flush=True)
        return process.returncode

    def output(self, *command: str | Path) -> tuple[int, str]:
        """A Windows program's exit code, and all that it printed."""
        with self.start(*command) as process:
            text, _ = process.communicate()
        return process.returncode, text

    def start(self, *command: str | Path, **variables: str) -> "subprocess.Popen[str]":
        # Python under Wine cannot start with a file as one of its streams, so it is given a pipe.
        return subprocess.Popen(
            ["wine", *command],
            env=self.environment() | variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )

    def environment(self) -> dict[str, str]:
        """Nothing of this system's Python, Qt or library is passed on."""
        kept = {name: os.environ[name] for name in ("HOME", "PATH", "USER") if name in os.environ}
        return kept | {
            "DISPLAY": self.display,
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            # Without winemenubuilder, nothing is added to the Linux desktop's own menus.
            "WINEDLLOVERRIDES": "mscoree=;mshtml=;winemenubuilder.exe=;mscms=n",
        }

    def server(self, option: str) -> None:
        subprocess.call(["wineserver", option], env=self.environment())


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


@contextmanager
def new_windows() -> Iterator[Wine]:
    """A fresh Windows 10 that Qt can run on. It is deleted afterwards, with its processes."""
    _prepare()
    with tempfile.TemporaryDirectory(dir=HOME) as folder, hidden_screen() as display:
        wine = Wine(Path(folder), display)
        try:
            # Wine's services start once, here, or they would hold a later program's pipe open.
            wine.server("--persistent")
            for command in (["wineboot", "--init"], ["winecfg", "-v", "win10"]):
                subprocess.check_call(
                    ["wine", *command], env=wine.environment(), stderr=subprocess.DEVNULL
                )
            system = wine.prefix / "drive_c/windows/system32"
            shutil.copytree(_STAND_INS, system, dirs_exist_ok=True)
            yield wine
        finally:
            wine.server("--kill")
            wine.server("--wait")


def run_python(*arguments: str, packages: Sequence[Path] = ()) -> None:
    """Runs Windows Python, with the pinned wheels, the checkout and `packages` on its path."""
    path = ";".join(windows_path(folder) for folder in (PYTHON, PYTHON / "Library" / "bin"))
    imports = ";".join(windows_path(folder) for folder in (PACKAGING.parent, *packages))
    with new_windows() as wine:
        if wine.run(PYTHON / "python.exe", *arguments, WINEPATH=path, PYTHONPATH=imports):
            raise SystemExit("Python failed under Wine, as it says above.")


def run_tests(*arguments: str) -> None:
    """Runs pytest. What it needs is kept apart from Python's own packages, and so from a bundle."""
    _prepare()
    pins = _windows_pins("requirements-test.txt")
    packages = HOME / f"tests-{_digest(pins)[:8]}"
    if not packages.exists():
        _install_wheels(packages, pins)
    run_python("-m", "pytest", "-q", *arguments, packages=[packages])


def own_files_in(bundle: Path) -> list[Path]:
    """The DLLs of a bundle that are Wine's, or were added to it. Windows has its own."""
    added = {path.name.lower() for path in _STAND_INS.iterdir()}
    return [
        path
        for path in bundle.rglob("*.[dD][lL][lL]")
        if path.name.lower() in added or b"Wine builtin DLL" in path.read_bytes()[:128]
    ]


def _prepare() -> None:
    """Fetches Python and the wheels, unless that has been done with these pins."""
    if missing := [f"{p}, from {source}" for p, source in _PROGRAMS.items() if not shutil.which(p)]:
        raise SystemExit("Install these programs first:\n  " + "\n  ".join(missing))
    pins = _windows_pins("requirements.txt", "requirements-build.txt")
    digest = _digest(pins)
    stamp = HOME / "pins.sha256"
    if stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Installing Windows Python into {HOME}. This is needed only once.", flush=True)
    shutil.rmtree(HOME, ignore_errors=True)
    _STAND_INS.mkdir(parents=True)
    # Python 3.12 and later ask for a part of WMI that Wine 8 lacks.
    _install_from_conda(PYTHON, "python=3.11")
    _install_from_conda(HOME / "icu", "icu")
    _install_wheels(_SITE_PACKAGES, pins)
    _make_stand_ins()
    stamp.write_text(digest)


def _windows_pins(*files: str) -> list[str]:
    """The requirements without their markers, which pip would read as Linux does."""
    text = "\n".join((PACKAGING / name).read_text() for name in files)
    return re.findall(r'^([\w-]+==[\w.]+)(?:; sys_platform == "win32")?$', text, re.MULTILINE)


def _digest(pins: list[str]) -> str:
    return hashlib.sha256("\n".join(pins).encode()).hexdigest()


def _install_wheels(folder: Path, pins: list[str]) -> None:
    pip = (sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    target = ("--target", folder, "--platform", "win_amd64", "--python-version", "3.11")
    subprocess.check_call([*pip, "--upgrade", "--no-compile", "--no-deps", *target, *pins])


def _install_from_conda(folder: Path, package: str) -> None:
    source = ("--platform", "win-64", "--channel", "conda-forge")
    subprocess.check_call(["micromamba", "create", "-y", "-q", "-p", folder, *source, package])


def _make_stand_ins() -> None:
    """Makes what Qt needs of Windows 10 and Wine 8 lacks: ICU, colour profiles and ProcessPrng."""
    qt, icu = _SITE_PACKAGES / "PySide6", HOME / "icu/Library/bin"
    version = next(icu.glob("icuuc[0-9]*.dll")).stem.removeprefix("icuuc")
    for name in (f"icuuc{version}.dll", f"icudt{version}.dll"):
        shutil.copyfile(icu / name, _STAND_INS / name)
    functions = _imports(qt / "Qt6Core.dll", "icuuc.dll")
    _link("icuuc.dll", {name: f"icuuc{version}.{name}_{version}" for name in functions})
    functions = _imports(qt / "plugins/platforms/qwindows.dll", "mscms.dll")
    _link("mscms.dll", dict.fromkeys(functions, "return_zero"))
    _link("bcryptprimitives.dll", {"ProcessPrng": "advapi32.SystemFunction036"})


def _imports(program: Path, dll: str) -> list[str]:
    """The functions that `program` takes from `dll`."""
    headers = subprocess.check_output([f"{_MINGW}objdump", "-p", program], text=True)
    table = headers[headers.lower().index(f"dll name: {dll}") :].partition("\n\n")[0]
    return [row.split()[2] for row in table.splitlines()[2:]]


def _link(dll: str, exports: dict[str, str]) -> None:
    """Makes a DLL whose every function is another DLL's, or `return_zero`."""
    code, definition = HOME / "return_zero.o", HOME / "exports.def"
    source = b".globl return_zero\nreturn_zero: xor %eax,%eax\nret\n"
    subprocess.run([f"{_MINGW}as", "-o", code], input=source, check=True)
    definition.write_text("EXPORTS\n" + "".join(f"{n} = {to}\n" for n, to in exports.items()))
    options = ("--shared", "-e", "0", "-o", _STAND_INS / dll)
    subprocess.check_call([f"{_MINGW}ld", *options, code, definition])


if __name__ == "__main__":
    run_tests(*sys.argv[1:])
