"""Lists read from and written to files, in any format."""

from pathlib import Path

from crusade_manager.core.editions import Editions
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.resources import toml_files
from crusade_manager.exchange.files import read_toml, write_bytes
from crusade_manager.exchange.list_file import list_from_table, list_to_toml


def read_list(path: Path, editions: Editions) -> ArmyList:
    """The list in a file. Anything that cannot be matched is refused."""
    table = read_toml(path)
    with at(path):
        return list_from_table(table, editions, path.stem)


def write_list(path: Path, army: ArmyList, editions: Editions) -> None:
    """Write a list in the format that the file's extension names."""
    if path.suffix.lower() != ".toml":
        raise Refusal("a list's file name must end in .toml", str(path))
    write_bytes(path, list_to_toml(army, editions).encode())


def samples(editions: Editions, game: str) -> list[ArmyList]:
    """The legal lists that ship with a game."""
    return [read_list(path, editions) for path in toml_files("samples", game)]
