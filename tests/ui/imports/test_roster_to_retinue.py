"""An Ork army's way from its roster to the shelf, and on to a legal printed retinue.

With CRUSADE_MANAGER_ROSTERS naming a folder, the first test takes its orks.rosz as well.
"""

import os
import zipfile
from pathlib import Path

import pytest

from crusade_manager.app.lists.store import saved_lists
from crusade_manager.app.miniatures.store import shelf
from crusade_manager.ui.imports import flow
from tests.exchange.roster_xml import WAAAGH
from tests.ui.lists.test_building import printed_text

FOLDER = os.environ.get("CRUSADE_MANAGER_ROSTERS")
ARMIES = {"ours": (None, 59)} | ({"real": (Path(FOLDER, "orks.rosz"), 110)} if FOLDER else {})


@pytest.fixture
def orks(tmp_path):
    with zipfile.ZipFile(tmp_path / "orks.rosz", "w") as archive:
        archive.writestr("Waaagh.ros", WAAAGH)
    return tmp_path / "orks.rosz"


def owned(user):
    return sum(miniature.count for miniature in shelf(user.shell.workspace).values())


def row_of(dialog, title):
    return next(row for row in dialog.lines.rows if title in row.title and not row.heading)


@pytest.mark.parametrize("army", ARMIES)
def test_an_ork_roster_goes_to_the_shelf_and_on_to_a_legal_printed_retinue(user, orks, army):
    path, models = ARMIES[army]
    flow.import_files(user.shell, [path or orks])
    assert user.dialog.faction.currentText() == "Orks"
    assert "build a 200-point list" in user.dialog.offer.text.text()
    user.click("Shelve it and build a list")
    assert owned(user) == models
    assert (user.dialog.faction.currentText(), user.dialog.limit.number.value()) == ("Orks", 200)
    user.click("Create this list")
    (saved,) = saved_lists(user.shell.workspace, "iten")
    priced = saved.edition.price(saved.army)
    assert (priced.legal, priced.total >= 190, priced.limit) == (True, True, 200)
    assert {unit.miniature for unit in saved.army.units} <= shelf(user.shell.workspace).keys()
    text = " ".join(printed_text(user))
    assert all(words in text for words in ("Orks", "200", *(u.type_name for u in priced.units)))
    assert "not legal" not in text.lower()


def test_shelving_it_twice_is_said_and_doubles_the_shelf_only_on_request(user, orks):
    flow.import_files(user.shell, [orks])
    assert not user.dialog.offer.again.isVisible()
    user.click("Shelve it and build a list")
    user.click("Cancel")
    flow.import_files(user.shell, [orks])
    assert "The shelf has 59 of its 59 miniatures already." in user.dialog.offer.text.text()
    user.click("Shelve it and build a list")
    assert (owned(user), user.message) == (59, "They are all on the shelf already.")
    assert user.dialog.confirm.isEnabled()
    user.click("Cancel")
    flow.import_files(user.shell, [orks])
    user.click("These are further miniatures")
    user.click("Shelve it and build a list")
    assert owned(user) == 118


def test_the_review_makes_a_weapon_and_a_type_from_names(user, orks):
    flow.import_files(user.shell, [orks])
    review = user.dialog
    user.click("Make a weapon of it")
    assert user.dialog.name.text() == "Zappy wotsit"
    user.click("Make it")
    assert row_of(review, "Zappy wotsit").badges == ()
    user.click_row(review.lines, "Scrap Stomper")
    user.click("Make a type of it")
    user.type(user.dialog.name, "Ork Walker")
    user.click("Make it")
    assert row_of(review, "Scrap Stomper → Ork Walker").badges == ("your choice",)
    assert not review.stand_ins.isVisible()
    user.click("Import")
    (saved,) = saved_lists(user.shell.workspace, "iten")
    used = {saved.catalogue[entry].name for entry in saved.army.named_ids()}
    assert {"Zappy wotsit", "Ork Walker"} <= used
    assert not any("Spanner" in p.message for p in saved.edition.price(saved.army).problems)


def test_a_typed_lists_unknown_type_can_be_made_too(user):
    flow.import_text(user.shell, "Inquisitor\n3 Scribes: Sword")
    user.click("Make a type of it")
    user.type(user.dialog.name, "Scribe")
    user.click("Make it")
    user.click("Import")
    (saved,) = saved_lists(user.shell.workspace, "iten")
    assert [saved.catalogue[u.type].name for u in saved.army.units] == ["Inquisitor", "Scribe"]


def test_the_review_matches_a_roster_within_another_army(user, orks):
    flow.import_files(user.shell, [orks])
    user.pick(user.dialog.faction, "Hive Gangs")
    assert row_of(user.dialog, "Ork Boy → Gang Fighter").badges == ("stand-in",)
    user.pick(user.dialog.faction, "Orks")
    assert user.dialog.stand_ins.text() == "1 stand-in"


def test_a_new_weapon_can_start_from_another_and_the_stand_ins_are_a_click_away(user, orks):
    flow.import_files(user.shell, [orks])
    review = user.dialog
    user.click("Make a weapon of it")
    user.pick(user.dialog.like, "Shoota")
    user.click("Make it")
    made, shoota = (review.review.catalogue.find(n, "gear") for n in ("Zappy wotsit", "Shoota"))
    assert (made.range, made.bonus, made.factions) == (shoota.range, shoota.bonus, ("extra.orks",))
    user.click("1 stand-in")
    assert "Scrap Stomper" in review.chooser.title.text()
    assert review.chooser.entries.rows[0].title == "Closest"
    assert "Vehicles for Orks" in [row.title for row in review.chooser.entries.rows[:4]]
