import sys
from contextlib import suppress

import pytest

from crusade_manager.core.resources import toml_files

LIST = toml_files("samples", "iten")[0]


@pytest.mark.parametrize("by_link", [False, True])
@pytest.mark.parametrize(
    ("suffix", "command"),
    [
        (".pdf", ["print", LIST, "-o"]),
        (".toml", ["convert", LIST]),
        (".crusade", ["campaign", "export", "Hive War"]),
    ],
)
def test_no_export_takes_the_place_of_a_library(
    cli, tmp_path, monkeypatch, suffix, command, by_link
):
    library = target = tmp_path / f"library{suffix}"
    monkeypatch.setenv("CRUSADE_MANAGER_LIBRARY", str(library))
    assert cli("campaign", "new", "Hive War", "--game", "iten")[0] == 0
    if by_link:
        target = tmp_path / f"link{suffix}"
        with suppress(OSError):
            target.symlink_to(library)
        if sys.platform == "win32" and not target.is_symlink():
            pytest.skip("Windows makes a symbolic link only in Developer Mode, and Wine makes none")
    before = library.read_bytes()
    status, _, error = cli(*command, target)
    assert (status, library.read_bytes()) == (2, before)
    assert "is a library" in error
