"""Saved lists, when the packs change under them."""

import pytest
from msgspec.structs import replace

from crusade_manager.app import document_json
from crusade_manager.app.editions import PACK, Pack
from crusade_manager.app.library.reading import editions_at
from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import (
    LIST,
    ListSummary,
    add_lists,
    add_once,
    list_document,
    open_list,
    save_list,
    saved_lists,
    settle_pack_changes,
    summary_of,
)
from crusade_manager.app.workspace import Document
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.packs import write_entries

ARMY = ArmyList(
    game="iten",
    name="Trial",
    faction="servants-of-the-emperor",
    limit=200,
    units=(Unit(key=1, type="space-marine", gear=("bolter",)),),
)


def set_pack(workspace, **changes):
    """A pack that holds the Bolter with these changes."""
    edition = workspace.editions["iten"]
    entries = write_entries(edition.rules.kinds, [replace(edition.built_in["bolter"], **changes)])
    document = Document(
        "p", PACK, document_json.encode(Pack(game="iten", name="Mine", entries=entries))
    )
    workspace.commit("Change the pack", [document])
    return document


@pytest.mark.parametrize(("keep_old", "total"), [(True, 25), (False, 30)])
def test_a_changed_price_is_reported_until_the_player_settles_it(workspace, keep_old, total):
    (list_id,) = add_lists(workspace, "Add", [ARMY])
    set_pack(workspace, cost=9)
    saved = open_list(workspace, list_id)
    save_list(workspace, saved, replace(saved.army, name="Renamed"), "Rename")
    saved = open_list(workspace, list_id)
    (change,) = saved.pack_changes.changes
    assert change.startswith("Bolter:")
    assert "was 4, now 9" in change
    settle_pack_changes(workspace, saved, keep_old)
    saved = open_list(workspace, list_id)
    assert (saved.pack_changes, saved.price().total) == (None, total)


def test_a_change_of_wording_is_no_news(workspace):
    (list_id,) = add_lists(workspace, "Add", [ARMY])
    set_pack(workspace, aliases=("Shooter",))
    assert open_list(workspace, list_id).pack_changes is None


def test_a_list_outlives_the_pack_that_it_used(workspace):
    pack = set_pack(workspace, id="relic", name="Relic Bolter", cost=9)
    army = replace(ARMY, units=(replace(ARMY.units[0], gear=("relic",)),))
    (list_id,) = add_lists(workspace, "Add", [army])
    assert "relic" in editions_at(workspace.path)["iten"].catalogue
    workspace.commit("Remove the pack", removed=[pack])
    saved = open_list(workspace, list_id)
    assert saved.price().total == 30
    assert "Relic Bolter is in no pack" in saved.pack_changes.changes[0]
    settle_pack_changes(workspace, saved, False)
    assert open_list(workspace, list_id).price().total == 30


def test_opening_a_file_twice_adds_it_once(workspace):
    assert add_once(workspace, ARMY) == add_once(workspace, ARMY)
    assert add_once(workspace, replace(ARMY, limit=1)) != add_once(workspace, ARMY)


@pytest.mark.parametrize(("body", "cause"), [("{", "damaged"), ('{"format": 2}', "newer version")])
def test_one_unreadable_list_spoils_no_other(workspace, body, cause):
    add_lists(workspace, "Add", [ARMY])
    workspace.commit("Add", [Document("bad", LIST, body)])
    with pytest.raises(Refusal, match=cause):
        open_list(workspace, "bad")
    assert [saved.army for saved in saved_lists(workspace, "iten")] == [ARMY]


@pytest.mark.parametrize("name", ["Plain", ',"seen":{', "Ζωή }"])
def test_a_lists_summary_is_read_whatever_its_name(workspace, name):
    army = replace(samples(workspace.editions, "iten")[0], name=name)
    summary = ListSummary(
        name, "iten", 200, army.faction, workspace.editions["iten"].price(army).total
    )
    assert summary_of(list_document(workspace, army)) == summary
    with pytest.raises(Refusal, match="damaged"):
        summary_of(Document("bad", LIST, '{"list":1,"seen":{}}'))
