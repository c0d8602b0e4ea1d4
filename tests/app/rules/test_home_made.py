import pytest

from crusade_manager.app.rules import home_made
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import Unit, add_unit


@pytest.mark.parametrize("game", ["iten", "rules-crusade", "dice-crusade"])
def test_a_made_type_may_carry_a_made_weapon_in_their_faction(workspace, game):
    catalogue = workspace.editions[game].catalogue
    faction = catalogue.in_slot("faction")[1].id
    troop = home_made.new_type(catalogue, " Hull\nRat ", faction)
    weapon = home_made.new_weapon(catalogue, "Rivet Gun", faction)
    home_made.store(workspace, game, troop)
    home_made.store(workspace, game, weapon)
    edition = workspace.editions[game]
    assert edition.catalogue.find("hull rats", "type") == troop
    army = edition.rules.new_list(edition.catalogue, "", faction)
    army = add_unit(army, Unit(type=troop.id, gear=(weapon.id,)))
    assert [problem for problem in edition.price(army).problems if problem.unit] == []
    assert workspace.undo_labels()[0] == "Make Rivet Gun"


def test_a_type_takes_the_stats_of_another_but_not_a_strange_factions_gear_or_creed(workspace):
    catalogue = workspace.editions["iten"].catalogue
    at_home = home_made.new_type(catalogue, "Poxwalker", "enemies-of-man", "plague-zombie")
    abroad = home_made.new_type(catalogue, "Servitor", "servants-of-the-emperor", "plague-zombie")
    assert (at_home.fv, at_home.needs, at_home.aliases) == (-1, "nurgle", ())
    assert (abroad.fv, abroad.needs, abroad.usual_gear) == (-1, "", ())


def test_a_weapon_like_another_is_priced_by_the_rule_for_home_made_ones(workspace):
    catalogue = workspace.editions["iten"].catalogue
    weapon = home_made.new_weapon(catalogue, "Storm Rifle", "enemies-of-man", "bolter")
    assert (weapon.range, weapon.cost, weapon.estimate) == (catalogue["bolter"].range, 4, ("cost",))


@pytest.mark.parametrize(
    ("game", "name", "cause"), [("iten", " ", "needs a name"), ("asc", "Axe", "part of a model")]
)
def test_a_weapon_that_cannot_be_made_is_refused(workspace, game, name, cause):
    with pytest.raises(Refusal, match=cause):
        home_made.new_weapon(workspace.editions[game].catalogue, name, "")
