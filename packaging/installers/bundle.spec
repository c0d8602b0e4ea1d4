# PyInstaller's recipe, for all three systems. build.py runs it, after drawing the icons.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

from crusade_manager import __version__

HERE = Path(SPECPATH)
ROOT = HERE.parent.parent
ICONS = Path(DISTPATH) / "icons"
PACKAGE = ROOT / "crusade_manager"

# Commands and games are imported when first used, so every module is listed.
modules = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in PACKAGE.rglob("*.py")
    if "versions" not in path.parts and path.name not in ("env.py", "__main__.py")
]
migrations = [
    (str(path), str(path.parent.relative_to(ROOT)))
    for path in (PACKAGE / "library" / "migrations").rglob("*.py")
]
analysis = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(ROOT)],
    hiddenimports=[*modules, "font_roboto", "qtawesome", "alembic.op", "alembic.context"],
    datas=[
        (str(ROOT / "resources"), "crusade_manager/_resources"),
        (str(ROOT / "docs" / "manual"), "crusade_manager/_manual"),
        *migrations,
        *collect_data_files("font_roboto"),
        *collect_data_files("qtawesome", includes=["fonts/materialdesignicons6-*"]),
    ],
    excludes=[
        "tkinter", "readline", "numpy", "mypy", "pytest", "hypothesis", "pygments", "rich",
        "setuptools", "PySide6.QtTest", "PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets",
    ],
)

# The app uses no network, touch keyboard or embedded screen. GTK would bring 30 MB with it.
UNUSED = (
    "/tls/", "/networkinformation/", "/egldeviceintegrations/", "/generic/", "/translations/",
    "qgtk3", "virtualkeyboard", "qvnc", "eglfs", "qlinuxfb", "qminimal", "qvkkhr",
    "qt6quick", "qt6qml", "/qtawesome/fonts/",
    # Windows 10 has its own C library.
    "/api-ms-win-", "/ucrtbase.dll",
)


def wanted(entry):
    name = "/" + Path(entry[0]).as_posix().lower()
    return "materialdesignicons6" in name or not any(part in name for part in UNUSED)


binaries = [entry for entry in analysis.binaries if wanted(entry)]
datas = [entry for entry in analysis.datas if wanted(entry)]
if sys.platform == "linux":
    from PyInstaller.depend.bindepend import get_imports

    # Leave out the system's libraries that only the plugins dropped above asked for.
    own = [entry for entry in binaries if not entry[1].startswith(("/lib/", "/usr/lib/x", "/usr/lib/a"))]
    needed = {name for entry in own for name, _ in get_imports(entry[1])}
    binaries = [entry for entry in binaries if entry in own or entry[0] in needed]
    kept = {entry[0] for entry in (*binaries, *datas)}
    datas = [entry for entry in datas if entry[2] != "SYMLINK" or entry[1] in kept]

archive = PYZ(analysis.pure)
icon = {"win32": str(ICONS / "icon.ico"), "darwin": str(ICONS / "icon.icns")}.get(sys.platform)


def program(name, console):
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


# Windows needs one program for the command line, and one that opens no console.
programs = [program("crusade-manager", sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program("Crusade Manager", False))
folder = COLLECT(*programs, binaries, datas, name="crusade-manager")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Crusade Manager.app",
        icon=icon,
        bundle_identifier="crusade-manager",
        version=__version__,
    )
