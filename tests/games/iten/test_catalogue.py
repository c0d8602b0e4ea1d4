import pytest

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.errors import Refusal
from crusade_manager.core.packs import read_entries
from crusade_manager.core.resources import toml_files
from crusade_manager.core.rulings import rulings_of
from crusade_manager.exchange.own_files.list_file import list_from_toml
from crusade_manager.games import built_in, built_in_editions
from crusade_manager.games.iten import catalogue as kinds
from crusade_manager.games.iten.kinds import KINDS

UNLISTED = {"improvised-weapon", "hand-axe", "club"}


def listed_weapons(catalogue):
    return [w for w in catalogue.all(kinds.Weapon) if not w.estimate and w.id not in UNLISTED]


@pytest.fixture
def catalogue():
    """The rulebook's entries. Those of the extra retinues are in `test_extra_retinues`."""
    return Catalogue(KINDS, (entry for entry in built_in("iten") if not entry.is_extra))


def test_the_whole_rulebook_is_there(catalogue):
    assert len(catalogue.all(kinds.TroopType)) == 16
    assert len(catalogue.all(kinds.Armour)) == 25
    assert len(listed_weapons(catalogue)) == 77
    assert sum(bool(weapon.estimate) for weapon in catalogue.all(kinds.Weapon)) == 6
    assert sum(power.effect != "to-be-chosen" for power in catalogue.all(kinds.Power)) == 13
    assert sum(not ability.includes for ability in catalogue.all(kinds.Ability)) == 20
    assert len(catalogue.all(kinds.Creed)) == 6
    assert sum(not vehicle.custom for vehicle in catalogue.all(kinds.Vehicle)) == 14


def test_every_entry_has_a_reminder_and_is_found_by_each_of_its_names(catalogue):
    for entry in catalogue:
        kind = catalogue.kind_of(entry)
        assert entry.reminder or isinstance(entry, kinds.Vehicle), "only a vehicle can be all stats"
        assert kind.describe is None or kind.describe(catalogue, entry)
        slots = ("gear", "powers", "abilities")
        for name in (entry.name, *entry.aliases) if kind.slot else ():
            assert catalogue.find(name, *slots if kind.slot in slots else [kind.slot]) is entry


@pytest.mark.parametrize(
    ("typed", "entry"),
    [
        ("Power Sword", "power-weapon"),
        ("boltgun", "bolter"),
        ("Flak Armor", "flak-jacket"),
        ("Daggers", "combat-knife"),
        ("Powerfist", "power-fist"),
        ("Refractor Field", "refractor-shield"),
        ("Krak Grenades", "krak-grenade"),
        ("Flamethrower (line)", "flamethrower"),
    ],
)
def test_players_spellings(catalogue, typed, entry):
    assert catalogue.resolve(typed, "gear").id == entry


def test_suggested_prices_match_most_printed_ones(catalogue):
    def agreeing(entries):
        return sum(catalogue.kind_of(e).suggest_cost(catalogue, e) == e.cost for e in entries)

    assert agreeing(listed_weapons(catalogue)) == 71
    assert agreeing(catalogue.all(kinds.Armour)) == 25
    assert agreeing(v for v in catalogue.all(kinds.Vehicle) if not v.custom) == 11


def test_an_unknown_effect_fails_at_load():
    with pytest.raises(Refusal, match=r"effect.*medic"):
        read_entries(KINDS, {"ability": [{"id": "nurse", "name": "Nurse", "effect": "medik"}]})


@pytest.mark.parametrize("path", toml_files("samples", "iten"), ids=lambda path: path.name)
def test_samples_are_legal_and_need_no_note(path):
    editions = built_in_editions()
    priced = editions["iten"].price(list_from_toml(path.read_text("utf-8"), editions))
    assert (priced.problems, priced.notes) == ((), ())


def test_rulings_load():
    assert any(ruling.estimate for ruling in rulings_of("iten"))
