"""The licence notices of everything that a bundle holds."""

import json
import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from pathlib import Path

HERE = Path(__file__).parent
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_PREAMBLE = """\
Crusade Manager is built with the software below. Each part keeps its own licence.

Qt and Qt for Python (PySide6) are used, unchanged, under the GNU Lesser General Public License,
version 3. They are separate libraries in the _internal folder, which you may replace. Their source,
with the notices of the code that they include, is at https://download.qt.io/official_releases/.
HEIC photos are read by libheif and libde265, which come with pi_heif. They too are used, unchanged,
under the GNU Lesser General Public License, version 3, as separate libraries that you may replace.
Their source is at https://github.com/strukturag/libheif and https://github.com/strukturag/libde265.
The icons are Material Design Icons, by Pictogrammers, under the Apache License 2.0.
"""


def notices(system_libraries: Iterable[Path] = ()) -> str:
    parts = [
        *_python_packages(),
        _calamine_crates(),
        *_python(),
        *_conda_packages(),
        *_debian_packages(system_libraries),
    ]
    parts += [(path.name, _read(path)) for path in sorted((HERE / "licences").iterdir())]
    return _PREAMBLE + "".join(
        f"\n{'=' * 78}\n{name}\n{'=' * 78}\n{text}\n" for name, text in parts
    )


def debian_package(library: Path) -> str:
    """The installed package that owns a file, or "" if none does."""
    real = str(library.resolve())
    for name in (real, real.removeprefix("/usr")):
        found = subprocess.run(["dpkg-query", "--search", name], capture_output=True, text=True)
        if found.returncode == 0:
            return found.stdout.splitlines()[-1].partition(":")[0]
    return ""


def _python_packages() -> Iterator[tuple[str, str]]:
    pins = (HERE.parent / "requirements.txt").read_text()
    for name in re.findall(r"^([\w-]+)==", pins, re.MULTILINE):
        package = distribution(name)
        files = [
            f
            for f in package.files or ()
            if (_LICENCE_FILE.search(f.name) or f.parts[1:2] == ("licenses",))
            and f.suffix not in (".py", ".pyc")
        ]
        stated = package.metadata.get_all("License-Expression") or package.metadata.get_all(
            "License"
        )
        texts = [_read(Path(file.locate())) for file in files] or stated
        if not texts:
            raise SystemExit(f"{name} states no licence")
        yield f"{name} {package.version}", "\n".join(texts)


def _calamine_crates() -> tuple[str, str]:
    """The Rust libraries that are compiled into python-calamine, from its bill of materials."""
    bill = distribution("python-calamine").read_text("sboms/python-calamine.cyclonedx.json")
    if bill is None:
        raise SystemExit("python-calamine does not list the libraries in it")
    lines = (
        f"{crate['name']} {crate['version']}: {licence['expression']}"
        for crate in json.loads(bill)["components"]
        for licence in crate["licenses"]
    )
    return "Libraries in python-calamine", "\n".join(lines)


def _python() -> Iterator[tuple[str, str]]:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (path := Path(folder) / "LICENSE.txt").exists():
            yield f"Python {sys.version.split()[0]}", _read(path)
            return


def _conda_packages() -> Iterator[tuple[str, str]]:
    """Python and the libraries that came with it, if it came from conda."""
    for record in sorted(Path(sys.base_prefix).glob("conda-meta/*.json")):
        package = json.loads(_read(record))
        if any(name.endswith(".dll") for name in package["files"]):
            folder = Path(package["extracted_package_dir"], "info", "licenses")
            files = [path for path in sorted(folder.rglob("*")) if path.is_file()]
            texts = [_read(path) for path in files if path.suffix.lower() not in (".docx", ".rtf")]
            yield f"{package['name']} {package['version']}", "\n".join(texts) or package["license"]


def _debian_packages(libraries: Iterable[Path]) -> Iterator[tuple[str, str]]:
    for package in sorted({debian_package(library) for library in libraries} - {""}):
        if (path := Path("/usr/share/doc", package, "copyright")).exists():
            yield package, _read(path)


def _read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")
