import msgspec
from hypothesis import given
from hypothesis import strategies as st

from crusade_manager.core.lists import ArmyList, Unit, add_unit, change_unit, renumbered
from crusade_manager.core.options import with_count
from crusade_manager.games import built_in
from crusade_manager.games.iten.builder import RULES
from crusade_manager.games.iten.profiles import Profile, VehicleProfile, profiles_of


def stats(catalogue, army):
    return [[stat.value for stat in unit.stats] for unit in RULES.price(catalogue, army).units]


def test_stats_are_those_of_play(catalogue, retinue):
    army = retinue(
        "Stormtrooper: Carapace Armour, Flamethrower",
        "Interrogator: Mesh, Bionics",
        "Space Marine: Power Armour, Bionics",
        "Adeptus Arbites: Carapace Armour, Suppression Shield",
    )
    assert stats(catalogue, army) == [
        ["4+", "+2", "+2", "+0", '6"', "6+"],
        ["3+", "+3", "+2", "+1", '7"', "7+"],
        ["3+", "+4", "+3", "+1", '7"', "8+"],
        ["4+", "+1", "+2", "+0", '6"', "7+ (8+)"],
    ]
    assert profiles_of(catalogue, army)[0].stats[4].working == "Carapace Armour 7+, Flamethrower −1"


def test_the_gods_change_profiles(catalogue, retinue):
    def under(god):
        lines = ("Hive-Ganger: Lasgun, Sword", "Plague Zombie")
        return profiles_of(catalogue, retinue(*lines, faction="Chaos", options=[god]))

    assert [attack.to_hit for attack in under("Khorne")[0].attacks] == [2, 3]
    assert [profile.stats[0].value for profile in under("Nurgle")] == ["4+ (+1)", "4+"]
    assert under("Slaanesh")[0].move == 8
    assert "immune-to-terror" in under("Slaanesh")[0].effects


def test_only_a_puritan_inquisitor_rerolls_against_powers(catalogue, retinue):
    profiles = profiles_of(catalogue, retinue("Inquisitor", "Interrogator", options=["Puritan"]))
    assert ["rerolls-resistance" in profile.effects for profile in profiles] == [True, False]


def test_profiles_can_be_stored(catalogue, retinue):
    profiles = profiles_of(catalogue, retinue("Inquisitor: Warpfire, Grenade", "Rhino: Ram"))
    stored = msgspec.json.encode(profiles)
    assert msgspec.json.decode(stored, type=tuple[Profile | VehicleProfile, ...]) == profiles


def test_each_option_adds_its_price_and_is_barred_just_when_it_is_a_problem(catalogue, retinue):
    army = retinue("Inquisitor", "3 Interrogator", "Space Marine: Power Armour", "Rhino")
    before = RULES.price(catalogue, army)
    for unit in (army.units[0], *army.units[2:]):
        for group in RULES.unit_form(catalogue, army, unit).groups:
            replaced = sum(o.price for o in group.options if o.count and group.pick == "one")
            for option in group.options:
                ids = with_count(unit.slot(group.slot), group, option.id, 1)
                after = RULES.price(catalogue, change_unit(army, unit.key, **{group.slot: ids}))
                assert after.total - before.total == option.price - replaced, option.name
                assert after.legal == (not option.barred), option.name


def test_offers_cost_what_they_say(catalogue, retinue):
    army = retinue()
    offers = {
        o.name: o for o in RULES.offers(catalogue, army) if not catalogue[o.unit.type].is_extra
    }
    assert len(offers) == 31
    for offer in offers.values():
        assert RULES.price(catalogue, add_unit(army, offer.unit)).total == offer.price
    assert offers["Hive-Ganger"].unit.abilities == ("strange-ally",)
    assert {name for name, offer in offers.items() if offer.barred} == {
        "Chaos Agent",
        "Chaos Space Marine",
        "Plague Zombie",
    }


def test_an_inquisitor_is_radical_by_default(catalogue, retinue):
    creeds = RULES.list_form(catalogue, retinue()).groups[0]
    assert [(o.name, o.count) for o in creeds.options] == [("Radical", 1), ("Puritan", 0)]


def test_forms_offer_leading_riding_and_designing(catalogue, retinue):
    army = retinue("Inquisitor", "Interrogator", ("Custom Vehicle", {"profile": {"armour": 9}}))
    leader, follower, vehicle = (RULES.unit_form(catalogue, army, unit) for unit in army.units)
    assert (leader.leads, follower.leads, vehicle.leads) == (True, None, None)
    assert (follower.carriers, vehicle.carriers) == (((3, "Custom Vehicle"),), ())
    assert (vehicle.profile["armour"], vehicle.profile["crew"]) == (9, 1)


def ids(slot):
    return st.sampled_from([entry.id for entry in built_in("iten").in_slot(slot)])


def several(strategy):
    return st.lists(strategy, max_size=5).map(tuple)


UNITS = st.builds(
    Unit,
    type=ids("type"),
    count=st.integers(1, 4),
    leader=st.booleans(),
    aboard=st.integers(0, 6),
    **{slot: several(ids(slot)) for slot in ("gear", "powers", "abilities")},
)


@given(faction=ids("faction"), options=several(ids("options")), units=several(UNITS))
def test_any_list_is_priced_and_all_that_it_has_can_be_unticked(faction, options, units):
    catalogue = built_in("iten")
    army = ArmyList(game="iten", name="", faction=faction, limit=200, options=options)
    for unit in units:
        army = add_unit(army, unit)
    assert RULES.price(catalogue, army).total == RULES.price(catalogue, renumbered(army)).total
    forms = [(options, RULES.list_form(catalogue, army))]
    for unit in army.units:
        taken = (*unit.gear, *unit.powers, *unit.abilities)
        forms.append((taken, RULES.unit_form(catalogue, army, unit)))
    for taken, form in forms:
        assert {o.id for group in form.groups for o in group.options if o.count} >= set(taken)
