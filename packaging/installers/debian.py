"""A bundle as a .deb."""

import re
import shutil
import subprocess
from pathlib import Path

from notices import HERE, debian_package

NAME = "crusade-manager"
_CONTROL = """\
Package: {name}
Version: {version}
Architecture: {architecture}
Maintainer: The Crusade Manager project
Installed-Size: {size}
Depends: {depends}
Recommends: fonts-wqy-microhei
Section: games
Priority: optional
Description: Build, print and play forces for four tabletop skirmish games
 An offline list builder, campaign keeper and battle resolver for In the
 Emperor's Name, Advanced Space Crusade, Rules Crusade and Dice Crusade.
"""


def system_libraries() -> dict[str, Path]:
    listing = _output(shutil.which("ldconfig") or "/sbin/ldconfig", "-p")
    found = re.findall(r"^\s+(\S+) .* => (.+)$", listing, re.MULTILINE)
    return {name: Path(path) for name, path in reversed(found)}


def dependencies(bundle: Path) -> list[str]:
    """The packages with the libraries that the bundle asks for and does not hold."""
    files = [path for path in bundle.rglob("*") if ".so" in path.name or path.name == NAME]
    headers = _output("objdump", "-p", *(path for path in files if _is_elf(path)))
    missing = set(re.findall(r"NEEDED\s+(\S+)", headers)) - {path.name for path in files}
    system = system_libraries()
    if unknown := missing - set(system):
        raise SystemExit(f"Install the packages with these libraries first: {sorted(unknown)}")
    packages = {debian_package(system[name]) for name in missing} - {"libc6"}
    versions = re.findall(r"\bGLIBC_(\d+)\.(\d+)", headers)
    major, minor = max((int(a), int(b)) for a, b in versions)
    return [f"libc6 (>= {major}.{minor})", *sorted(packages | {"fontconfig-config"})]


def build_deb(bundle: Path, icons: Path, version: str, work: Path, dist: Path) -> Path:
    shutil.rmtree(work, ignore_errors=True)
    shutil.copytree(bundle, work / "opt" / NAME, symlinks=True)
    share = work / "usr/share"
    copies = {
        share / f"applications/{NAME}.desktop": HERE / f"{NAME}.desktop",
        share / f"mime/packages/{NAME}.xml": HERE / f"{NAME}.xml",
        share / f"icons/hicolor/scalable/apps/{NAME}.svg": icons / "icon.svg",
        share / f"icons/hicolor/256x256/apps/{NAME}.png": icons / "icon.png",
        share / f"doc/{NAME}/copyright": bundle / "LICENSE.txt",
        share / f"doc/{NAME}/NOTICES.txt": bundle / "NOTICES.txt",
    }
    for target, source in copies.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    (work / "usr/bin").mkdir()
    (work / "usr/bin" / NAME).symlink_to(f"/opt/{NAME}/{NAME}")
    architecture = _output("dpkg", "--print-architecture").strip()
    control = _CONTROL.format(
        name=NAME,
        version=version,
        architecture=architecture,
        size=sum(path.lstat().st_size for path in work.rglob("*")) // 1024,
        depends=", ".join(dependencies(bundle)),
    )
    (work / "DEBIAN").mkdir()
    (work / "DEBIAN/control").write_text(control)
    deb = dist / f"{NAME}_{version}_{architecture}.deb"
    subprocess.check_call(["dpkg-deb", "--root-owner-group", "-Zxz", "-z3", "--build", work, deb])
    return deb


def _is_elf(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def _output(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)
