"""What the extra retinues' types say of random lists, and what their sheets say of their rules."""

from collections import Counter

from crusade_manager.core.lists import ArmyList, Unit, add_unit
from crusade_manager.core.random_lists import random_list
from crusade_manager.core.sheets import Definitions
from crusade_manager.games import built_in_editions
from crusade_manager.games.iten.catalogue import TroopType
from crusade_manager.games.iten.roster_sheet import roster

ITEN = built_in_editions()["iten"]
EXTRA_TYPES = [troop for troop in ITEN.catalogue.all(TroopType) if troop.is_extra]


def test_every_retinue_has_rank_and_file_and_every_psyker_has_usual_powers():
    assert {t.faction for t in EXTRA_TYPES if t.rank_and_file} == {t.faction for t in EXTRA_TYPES}
    assert [t.name for t in EXTRA_TYPES if (t.psyker != "no") != bool(t.usual_powers)] == []


def test_random_orks_are_mostly_boys():
    everyone = Counter()
    for seed in range(12):
        units = random_list(ITEN, "extra.orks", 200, seed).units
        types = Counter(unit.type for unit in units for _ in range(unit.count))
        assert types["extra.mekboy"] <= 2
        assert types["extra.painboy"] <= 1
        everyone += types
    assert everyone["extra.ork-boy"] > 0.4 * everyone.total()


def test_a_sheets_rules_name_the_weapons_and_figures_that_have_them():
    army = ArmyList(game="iten", name="Mob", faction="extra.orks", limit=200)
    army = add_unit(army, Unit(type="extra.loota", gear=("extra.deffgun", "grenade")))
    (rules,) = (b for b in roster(ITEN.catalogue, army).blocks if isinstance(b, Definitions))
    assert all(words in repr(rules) for words in ("(Deffgun) Moving", "(Estimate.) (Loota)"))
    assert "(Grenade)" not in repr(rules)
