"""Saving a figure's type and gear, and adding it to later lists."""

import json

from msgspec.structs import replace

from crusade_manager.app.lists import loadouts
from crusade_manager.app.lists.store import add_lists
from crusade_manager.app.miniatures.store import shelf
from crusade_manager.core.lists import ArmyList, Unit

RIVET_GUN = {"id": "rivet-gun", "name": "Rivet Gun", "cost": 6, "bonus": 1, "range": 12}
GUNNER = Unit(
    key=1,
    type="stormtrooper",
    name="Orla",
    count=2,
    gear=("carapace-armour", "rivet-gun"),
    item_names={"carapace-armour": "Void suit"},
)
EMPTY = ArmyList(game="iten", name="Later", faction="servants-of-the-emperor", limit=200)
ARMY = replace(EMPTY, name="First", units=(GUNNER,), carried={"weapon": [RIVET_GUN]})


def opened(user, army):
    (list_id,) = add_lists(user.shell.workspace, "Add", [army])
    return user.shell.go("lists", list_id).editor.builder


def offered(builder):
    return [row.title for row in builder.offers.list.rows]


def test_a_loadout_is_offered_to_later_lists_of_its_game_until_it_is_deleted(user, workspace):
    each = opened(user, ARMY).shown_list.priced.units[0].each
    user.click("Save loadout…")
    user.type(user.dialog.name, "Breacher", enter=True)
    assert not shelf(workspace)
    marines = ArmyList(game="asc", name="Other", faction="space-marines", limit=600)
    assert "Breacher" not in offered(opened(user, marines))

    builder = opened(user, EMPTY)
    assert offered(builder)[:2] == ["Your loadouts", "Breacher"]
    assert builder.offers.list.rows[1].trailing == str(each)
    user.click_row(builder.offers.list, "Breacher")
    assert builder.shown_list.army.units == (replace(GUNNER, name="", count=1),)
    assert builder.roster.points.total == each
    user.keys("Del", builder.offers.list)
    assert "Breacher" not in offered(builder)
    assert builder.roster.points.total == each
    user.keys("Ctrl+Z")
    assert "Breacher" in offered(builder)


def test_a_loadout_replaces_its_namesake(workspace):
    loadouts.save_loadout(workspace, ARMY, 1, "Breacher")
    loadouts.save_loadout(
        workspace, replace(ARMY, units=(replace(GUNNER, gear=()),)), 1, "breacher"
    )
    (offer,) = loadouts.loadout_offers(workspace, workspace.editions["iten"], EMPTY)
    assert (offer.name, offer.unit.gear) == ("breacher", ())


def test_loadouts_are_backed_up_and_checked(workspace, cli, tmp_path):
    loadouts.save_loadout(workspace, ARMY, 1, "Breacher")
    assert "1 loadout" in cli("library", "check")[1]
    assert cli("library", "backup", "--to", tmp_path / "copies")[0] == 0
    (backup,) = (tmp_path / "copies").iterdir()
    shown = cli("library", "show", "--json", "--library", backup)[1]
    assert json.loads(shown)["loadouts"] == [{"name": "Breacher"}]

    (document,) = workspace.documents(loadouts.LOADOUT)
    workspace.commit("Spoil", [replace(document, body=document.body.replace("stormtrooper", "x"))])
    status, _, error = cli("library", "check")
    assert (status, "Breacher" in error) == (2, True)
    assert loadouts.loadout_offers(workspace, workspace.editions["iten"], EMPTY) == ()
