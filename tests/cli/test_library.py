import json
import sqlite3
from contextlib import closing

import pytest

from crusade_manager.app.campaigns import store
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.errors import Refusal
from crusade_manager.library import backups
from tests.library.libraries import format_1, zero_last_page

NOTHING = {"lists": [], "miniatures": [], "campaigns": [], "battles": [], "packs": []}


def shown(cli, *before):
    status, out, _ = cli(*before, "library", "show", "--json")
    assert status == 0
    return json.loads(out)


def test_show_names_everything_and_prices_the_lists_without_touching_the_file(cli, library_path):
    assert shown(cli) == NOTHING
    assert cli("library", "check")[0] == 0
    assert not library_path.parent.exists()
    format_1(library_path)
    before, held = library_path.read_bytes(), shown(cli)
    assert [len(items) for items in held.values()] == [9, 6, 4, 8, 1]
    assert {"name": "iten Precinct Nine", "game": "iten", "total": 198} in held["lists"]
    assert held["packs"] == [{"name": "Club rules"}]
    assert "  iten Precinct Nine (iten, 198 points)\n" in cli("library", "show")[1]
    assert "is sound. It holds 9 lists, 7 miniatures" in cli("library", "check")[1]
    assert library_path.read_bytes() == before


def test_a_backup_goes_where_it_is_asked_to_and_can_be_looked_into(cli, tmp_path):
    assert "the file is missing" in cli("library", "backup")[2]
    cli("campaign", "new", "Spring", "--game", "iten")
    status, out, _ = cli("library", "backup", "--to", tmp_path / "stick/new", "--json")
    (backup,) = (tmp_path / "stick/new").iterdir()
    assert (status, json.loads(out)) == (0, {"backup": str(backup)})
    assert shown(cli, "--library", backup) == NOTHING | {"campaigns": [{"name": "Spring"}]}
    assert "is a library" in cli("campaign", "export", "Spring", backup)[2]
    status, _, error = cli("library", "backup", "--to", backup)
    assert (status, str(backup) in error) == (2, True)


def test_a_damaged_library_is_refused_with_its_newest_good_backup(cli, library_path):
    cli("campaign", "new", "Spring", "--game", "iten")
    (good,) = backups.backups_of(library_path)
    zero_last_page(library_path)
    damaged = library_path.read_bytes()
    for command in (
        "library check",
        "library show",
        "library backup",
        "campaign new A --game iten",
    ):
        status, out, error = cli(*command.split())
        assert (status, out) == (2, "")
        assert f"{library_path}: it is damaged" in error
        assert str(good.path) in error
    assert (library_path.read_bytes(), backups.backups_of(library_path)) == (damaged, [good])
    assert cli("library", "restore")[0] == 0
    assert [kept.read_bytes() for kept in library_path.parent.glob("*.kept")] == [damaged]
    assert shown(cli)["campaigns"] == [{"name": "Spring"}]


@pytest.mark.parametrize(
    ("table", "which", "old", "new"),
    [
        ("documents", "kind = 'list'", '"type":"inquisitor"', '"type":"inquisitoq"'),
        ("documents", "kind = 'list'", '"units":[', '"units":{'),
        ("documents", "kind = 'miniature'", '"type":"', '"type":"q'),
        ("documents", "kind LIKE 'battle:%'", '"seed":', '"seed":"q","z":'),
        ("journal", "number = 1", '"do":"add"', '"do":"adq"'),
    ],
)
def test_damaged_text_in_a_library_without_checksums_gets_the_same_message(
    cli, library_path, table, which, old, new
):
    format_1(library_path)
    with closing(sqlite3.connect(library_path)) as connection, connection:
        connection.execute(
            f"UPDATE {table} SET body = replace(body, ?, ?) WHERE {which}", (old, new)
        )
    status, _, error = cli("library", "check")
    assert status == 2
    assert error.endswith("it is damaged. Nothing was changed. No good backup of it was found\n")


def test_of_two_campaigns_given_one_name_at_once_the_second_is_refused(workspace):
    with closing(Workspace(workspace.path)) as other:
        assert store.names(other) == {}
        store.create(workspace, "Same", "iten", 200)
        with pytest.raises(Refusal, match="already a campaign"):
            store.create(other, " same", "iten", 200)
        store.create(workspace, "Second", "iten", 200)
        third = store.create(other, "Third", "iten", 200)
        with pytest.raises(Refusal, match="already a campaign"):
            store.rename(other, third.id, "Second")
        assert sorted(store.names(other)) == ["Same", "Second", "Third"]
