"""Builds installers into dist/. Run it as `launch.py build` or `launch.py build windows`."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import wine
from debian import build_deb, system_libraries
from notices import HERE, notices

from crusade_manager import __version__
from crusade_manager.core.resources import RESOURCES

ROOT = HERE.parent.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
# Each system has its own folder: Python under Wine cannot delete the links in a Linux bundle.
WORK = BUILD / sys.platform
BUNDLE, ICONS = WORK / "crusade-manager", WORK / "icons"
WINDOWS_WORK = BUILD / "win32"
WINDOWS_BUNDLE = WINDOWS_WORK / BUNDLE.name
STEM = f"crusade-manager-{__version__}-{platform.system().lower()}-{platform.machine().lower()}"
WINDOWS_ZIP = DIST / f"crusade-manager-{__version__}-windows-amd64.zip"
WINDOWS_SETUP = DIST / f"crusade-manager-{__version__}-setup.exe"


def draw_icons() -> None:
    from PIL import Image
    from PySide6.QtGui import QGuiApplication, QIcon

    ICONS.mkdir(parents=True, exist_ok=True)
    svg = shutil.copyfile(RESOURCES / "look" / "icon.svg", ICONS / "icon.svg")
    app = QGuiApplication(["build", "-platform", "offscreen"])
    QIcon(str(svg)).pixmap(256, 256).save(str(ICONS / "icon.png"))
    app.shutdown()
    with Image.open(ICONS / "icon.png") as picture:
        picture.save(ICONS / "icon.ico")
        picture.save(ICONS / "icon.icns")


def add_licences(folder: Path, libraries: list[Path]) -> None:
    shutil.copyfile(ROOT / "LICENSE", folder / "LICENSE.txt")
    (folder / "NOTICES.txt").write_text(notices(libraries), "utf-8")


def for_linux() -> list[Path]:
    debian = bool(shutil.which("dpkg-deb"))
    system = system_libraries() if debian else {}
    add_licences(BUNDLE, [system[p.name] for p in BUNDLE.glob("_internal/*") if p.name in system])
    made = [Path(shutil.make_archive(str(DIST / STEM), "gztar", WORK, BUNDLE.name))]
    return [*made, build_deb(BUNDLE, ICONS, __version__, WORK / "deb", DIST)] if debian else made


def for_windows() -> list[Path]:
    add_licences(BUNDLE, [])
    return pack_for_windows()


def for_windows_on_linux() -> list[Path]:
    """Only the bundle needs Wine. NSIS runs on Linux itself."""
    wine.run_python(wine.windows_path(HERE / "build.py"), "--under-wine")
    if strays := wine.own_files_in(WINDOWS_BUNDLE):
        raise SystemExit(f"These are for Wine alone, and reached the bundle: {strays}")
    return pack_for_windows()


def pack_for_windows() -> list[Path]:
    shutil.make_archive(str(WINDOWS_ZIP.with_suffix("")), "zip", WINDOWS_WORK, BUNDLE.name)
    compiler = shutil.which("makensis")
    if not compiler:
        raise SystemExit(
            f"Made {WINDOWS_ZIP}. The setup program needs NSIS's makensis on the PATH."
        )
    values = {
        "VERSION": __version__,
        "BUNDLE": WINDOWS_BUNDLE,
        "ICON": WINDOWS_WORK / ICONS.name / "icon.ico",
        "KILOBYTES": sum(path.stat().st_size for path in WINDOWS_BUNDLE.rglob("*")) // 1024,
        "OUTPUT": WINDOWS_SETUP,
    }
    defined = (f"-D{name}={value}" for name, value in values.items())
    subprocess.check_call([compiler, "-V2", "-WX", *defined, HERE / "windows.nsi"])
    return [WINDOWS_ZIP, WINDOWS_SETUP]


def for_macos() -> list[Path]:
    disk, image = WORK / "disk", DIST / f"{STEM}.dmg"
    shutil.rmtree(disk, ignore_errors=True)
    shutil.copytree(WORK / "Crusade Manager.app", disk / "Crusade Manager.app", symlinks=True)
    (disk / "Applications").symlink_to("/Applications")
    add_licences(disk, [])
    named = ("-volname", "Crusade Manager")
    subprocess.check_call(["hdiutil", "create", "-ov", *named, "-srcfolder", disk, image])
    return [image]


def make_bundle() -> None:
    if set(sys.prefix) & set("[*?"):
        # PyInstaller looks for its hooks by a pattern. Without them, its program cannot start.
        raise SystemExit(f"Build in a folder with no [, * or ? in its path, unlike {sys.prefix}")
    draw_icons()
    places = ("--distpath", WORK, "--workpath", WORK / "pyinstaller")
    pyinstaller = (sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN")
    subprocess.check_call([*pyinstaller, *places, HERE / "bundle.spec"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="launch.py build")
    parser.add_argument("system", nargs="?", choices=["windows"], help="default: this one")
    parser.add_argument("--under-wine", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    os.umask(0o022)
    DIST.mkdir(exist_ok=True)
    if args.system == "windows" and sys.platform != "win32":
        made = for_windows_on_linux()
    elif args.under_wine:
        make_bundle()
        add_licences(BUNDLE, [])
        return
    else:
        make_bundle()
        made = {"win32": for_windows, "darwin": for_macos}.get(sys.platform, for_linux)()
    for path in made:
        print(f"{path} ({path.stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    main()
