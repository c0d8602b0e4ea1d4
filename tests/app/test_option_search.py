"""Reading a typed line of gear against one figure's options."""

import pytest

from crusade_manager.app.lists.option_search import OptionSearch
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.options import with_picks
from crusade_manager.games import built_in_editions

EDITION = built_in_editions()["iten"]
FIGURE = Unit(key=1, type="interrogator", gear=("mesh", "laspistol"))


def search_for(unit):
    army = ArmyList(game="iten", name="", faction="servants-of-the-emperor", limit=1, units=(unit,))
    form = EDITION.rules.unit_form(EDITION.catalogue, army, unit)
    return OptionSearch(EDITION.catalogue, form.groups)


@pytest.mark.parametrize(
    ("typed", "gear", "unknown"),
    [
        ("carapace, laspistol, sword", "carapace-armour laspistol sword", ()),
        (" CARAPACE ARMOR;; Swords, ", "carapace-armour laspistol sword", ()),
        ("2 laspistols and a sword", "mesh laspistol laspistol sword", ()),
        ("sword, sword", "mesh laspistol sword sword", ()),
        ("bolter chainsword", "mesh laspistol bolter chainsword", ()),
        ("flak, carapace", "carapace-armour laspistol", ()),
        ("0 laspistol", "mesh laspistol", ()),
        ("no sword", "mesh laspistol", ("no sword",)),
        ("sword, zap gun, ???", "mesh laspistol sword", ("zap gun", "???")),
        (",", "mesh laspistol", ()),
    ],
)
def test_a_line_only_ever_adds(typed, gear, unknown):
    line = search_for(FIGURE).read(typed)
    assert (with_picks(FIGURE, line.picks).gear, line.unknown) == (tuple(gear.split()), unknown)


def test_the_outcome_names_each_word():
    line = search_for(FIGURE).read("carapace, laspistol, chainswrd")
    said, went_well = search_for(with_picks(FIGURE, line.picks)).outcome(line)
    assert not went_well
    assert said.startswith(
        "Added Carapace Armour (in place of Mesh). It already has Laspistol."
        " “chainswrd” was not found. Did you mean Chainsword"
    )


def test_a_line_that_was_refused_does_not_claim_to_be_added():
    search = search_for(FIGURE)
    assert search.outcome(search.read("sword")) == ("Could not add Sword.", False)
