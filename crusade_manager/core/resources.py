"""Where the packs, samples and rulings that ship with the app are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_INSTALLED = _PACKAGE / "_resources"

# A wheel carries the folder inside the package; a checkout has it beside the package.
RESOURCES = _INSTALLED if _INSTALLED.is_dir() else _PACKAGE.parent / "resources"
MANUAL = _PACKAGE / "_manual" if _INSTALLED.is_dir() else _PACKAGE.parent / "docs" / "manual"


def toml_files(folder: str, game: str) -> list[Path]:
    """The files of one game under "packs", "samples" or "rulings", in name order.

    Those of the armies that the app adds to the rulebook's come last.
    """
    return sorted(sorted((RESOURCES / folder / game).glob("*.toml")), key=is_extra)


def is_extra(path: Path) -> bool:
    """Whether a file is for the armies that the app adds to its rulebook's."""
    return path.name.startswith("extra-")
