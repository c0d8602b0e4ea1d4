import pytest

from crusade_manager.core.prices import working
from crusade_manager.games.iten.builder import RULES
from crusade_manager.games.iten.catalogue import Equipment, TroopType, Weapon


def test_the_example_inquisitors_retinue_costs_198(catalogue, retinue):
    army = retinue(
        "The Inquisitor: Refractor Shield, Bolt Pistol, Power Sword, Psyker Power, Psyker Powers",
        "Interrogator: Carapace Armour, Laspistol, Sword",
        "Space Marine: Power Armour, Bolter, Bolt Pistol, Chainsword",
        "3 ‡ Stormtroopers: Carapace Armour, Hellgun",
        "Deathcult Assassin: No armour, Power Sword",
        limit=200,
    )
    priced = RULES.price(catalogue, army)
    assert [unit.each for unit in priced.units] == [60, 24, 33, 21, 18]
    assert (priced.total, priced.legal) == (198, True)
    assert [note.code for note in priced.notes] == ["power-to-be-chosen"]
    assert working(priced.units[2].lines).startswith(
        "Grit: 9 pts · FV: 3 pts · SV: 3 pts · Speed: 1 pt · Power Armour: 8 pts · Bolter: 4 pts"
    )


def test_the_example_chaos_retinue_costs_203(catalogue, retinue):
    army = retinue(
        "Chaos Agent: Refractor Shield, Autogun, Daemon Weapon, Psyker Power",
        "Chaos Space Marine: Power Armour, Bolter, Bolt Pistol, Power Sword",
        "2 Guardsmen: Flak Armour, Lasgun",
        "3 Chaos Cultists: Flak Jacket, Laspistol, Dagger",
        "Unapproved Psyker: No Armour, Dagger, Psyker Power",
        faction="The Enemies of Man",
        limit=200,
    )
    priced = RULES.price(catalogue, army)
    assert [unit.each for unit in priced.units] == [50, 45, 17, 19, 17]
    assert priced.total == 203
    assert [problem.code for problem in priced.problems] == ["over-limit"]


@pytest.mark.parametrize(
    ("figure", "addition", "cost"),
    [
        ("Interrogator:", "Bionics", 7),
        ("Space Marine: Power Armour", "Bionics", 6),
        ("Space Marine: Terminator Armour", "Bionics", 6),
        ("Stormtrooper:", "Hard to Kill", 5),
        ("Interrogator:", "Hard to Kill", 10),
        ("Chaos Cultist:", "Strange Ally", 5),
        ("Chaos Space Marine:", "Strange Ally", 10),
        ("Interrogator:", "Untouchable", 5),
        ("Interrogator:", "Untouchable Aura", 15),
        ("Interrogator: Untouchable", "Untouchable Aura", 10),
        ("Interrogator:", "Terror", 5),
        ("Inquisitor:", "Terror", 0),
        ("Daemonhost:", "Warpfire", 5),
        ("Approved Psyker:", "Warpfire", 10),
        ("Adeptus Arbites:", "Suppression Shield", 3),
        ("Stormtrooper:", "Flamethrower", 3),
        ("Stormtrooper:", "Improvised", -1),
        ("Interrogator: Sword", "Sword", 1),
        ("Truck:", "Dozer Blade", 5),
    ],
)
def test_what_an_addition_costs(catalogue, retinue, figure, addition, cost):
    before, after = RULES.price(catalogue, retinue(figure, f"{figure}, {addition}")).units
    assert after.each - before.each == cost


def test_tzeentch_halves_only_the_agents_powers(catalogue, retinue):
    lines = ("Chaos Agent: Warpfire", "Unapproved Psyker: Warpfire")
    priced = RULES.price(catalogue, retinue(*lines, faction="Chaos", options=["Tzeentch"]))
    assert [unit.each for unit in priced.units] == [30 + 5 + 5, 7 + 10]


@pytest.mark.parametrize(
    ("lines", "each", "own"),
    [
        (["Chaos Agent", ("Chaos Agent", {"leader": True})], [30, 35], 0),
        (["Chaos Space Marine", "Chaos Agent"], [30, 35], 0),
        (["2 Chaos Agent"], [30], 5),
        (["Chaos Space Marine"], [30], 5),
    ],
)
def test_a_god_is_paid_for_once(catalogue, retinue, lines, each, own):
    priced = RULES.price(catalogue, retinue(*lines, faction="Chaos", options=["Khorne"]))
    assert [unit.each for unit in priced.units] == each
    assert sum(line.points for line in priced.lines) == own


def test_no_figure_costs_less_than_three(catalogue, retinue):
    using = catalogue.extended([TroopType(id="rat", name="Rat", grit=6, fv=-3, speed=-2)])
    assert RULES.price(using, retinue("Rat", using=using)).total == 3


def test_a_custom_vehicle_is_priced_by_its_design(catalogue, retinue):
    design = {"fast": True, "armour": 9, "hard_points": 1, "crew": 2, "passengers": 4}
    priced = RULES.price(catalogue, retinue(("Custom Vehicle: Heavy Bolter", {"profile": design})))
    assert (priced.total, priced.figures) == (15 + 9 + 1 + 5 + 7, 0)


def test_an_estimated_price_is_marked(catalogue, retinue):
    priced = RULES.price(catalogue, retinue("Interrogator: Jump Pack", "Interrogator: Sword"))
    assert [unit.estimate for unit in priced.units] == [True, False]


def test_improvised_weapons_take_off_one_point_however_many_there_are(catalogue, retinue):
    armed = "Inquisitor: Power Armour, Plasmagun"
    army = retinue(armed, armed + ", Improvised", armed + ", Improvised" * 44)
    assert [unit.each for unit in RULES.price(catalogue, army).units] == [41, 40, 40]


@pytest.mark.parametrize(
    ("gear", "saving"),
    [
        ("Improvised, Brick, Brick", 2),
        ("Brick, Improvised", 2),
        ("Limp, Limp, Limp", 3),
        ("Limp, Improvised", 4),
    ],
)
def test_no_home_made_drawback_pays_twice(catalogue, retinue, gear, saving):
    brick = Weapon(id="brick", name="Brick", cost=-2, bonus=-2, traits=("improvised",))
    using = catalogue.extended([brick, Equipment(id="limp", name="Limp", cost=-3)])
    army = retinue("Inquisitor", f"Inquisitor: {gear}", using=using)
    plain, burdened = RULES.price(using, army).units
    assert plain.each - burdened.each == saving
