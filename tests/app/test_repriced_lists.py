"""A saved list whose price changes says so when it opens, whatever changed it."""

import gzip
import json
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import (
    LIST,
    add_lists,
    duplicate_list,
    list_document,
    open_list,
    rename_list,
    save_list,
    settle_pack_changes,
)
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.lists import Unit
from crusade_manager.core.row_edits import duplicate_units
from tests.app.test_lists import ARMY, set_pack

GAMES = ("iten", "asc", "rules-crusade", "dice-crusade")
RELEASED = sorted(Path(__file__).parents[1].glob("released/format-1*/library.sqlite.gz"))


def stored_at(workspace, army, total):
    """Store a list as a version would that priced it at `total`, or that stored no total."""
    document = list_document(workspace, army)
    body = json.loads(document.body) | {"total": total}
    if total is None:
        del body["total"]
    workspace.commit("Add", [replace(document, body=json.dumps(body))])
    return document.id


@pytest.mark.parametrize("game", GAMES)
def test_another_formula_is_reported_until_the_player_settles_it(workspace, game):
    army = samples(workspace.editions, game)[0]
    assert open_list(workspace, add_lists(workspace, "Add", [army])[0]).pack_changes is None
    list_id = stored_at(workspace, army, 84)
    saved = open_list(workspace, list_id)
    assert f"It cost 84 points and now costs {saved.price().total}." in saved.pack_changes.headline
    assert saved.pack_changes.before == saved.army
    save_list(workspace, saved, replace(army, notes="Edited"), "Edit")
    rename_list(workspace, list_id, "Renamed")
    for key in (list_id, duplicate_list(workspace, list_id)):
        assert open_list(workspace, key).pack_changes.headline == saved.pack_changes.headline
    settle_pack_changes(workspace, open_list(workspace, list_id), keep_old=False)
    assert open_list(workspace, list_id).pack_changes is None


def test_the_players_own_edit_is_no_change_of_formula(workspace):
    (list_id,) = add_lists(workspace, "Add", [ARMY])
    set_pack(workspace, cost=9)
    save_list(workspace, open_list(workspace, list_id), duplicate_units(ARMY, {1}), "Copy")
    headline = open_list(workspace, list_id).pack_changes.headline
    assert headline == "A pack has changed under this list. It cost 50 points and now costs 60."


def test_old_values_are_not_said_to_bring_back_an_old_formula(workspace):
    list_id = stored_at(workspace, ARMY, 20)
    set_pack(workspace, cost=9)
    saved = open_list(workspace, list_id)
    assert saved.pack_changes.headline.endswith(
        "It cost 20 points and now costs 30. With the old values it would cost 25."
    )
    settle_pack_changes(workspace, saved, keep_old=True)
    saved = open_list(workspace, list_id)
    assert (saved.pack_changes, saved.price().total) == (None, 25)


@pytest.mark.parametrize(("weapons", "reported"), [(1, False), (2, True)])
def test_several_improvised_weapons_are_reported_without_a_total(workspace, weapons, reported):
    unit = Unit(key=1, type="space-marine", gear=("improvised-weapon",) * weapons)
    changes = open_list(workspace, stored_at(workspace, replace(ARMY, units=(unit,)), None))
    assert bool(changes.pack_changes) == reported


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.parent.name)
def test_a_released_force_is_told_of_the_correction_and_of_no_made_up_total(path, tmp_path):
    (tmp_path / "old.sqlite").write_bytes(gzip.decompress(path.read_bytes()))
    with closing(Workspace(tmp_path / "old.sqlite")) as workspace:
        lists = [open_list(workspace, document.id) for document in workspace.documents(LIST)]
        repriced = [saved for saved in lists if saved.pack_changes and saved.pack_changes.repriced]
        assert {saved.army.game for saved in repriced} == {"rules-crusade", "dice-crusade"}
        for saved in repriced:
            assert f"It now costs {saved.price().total} points." in saved.pack_changes.headline
            assert "It cost" not in saved.pack_changes.headline
            settle_pack_changes(workspace, saved, keep_old=False)
            assert open_list(workspace, saved.id).pack_changes is None
