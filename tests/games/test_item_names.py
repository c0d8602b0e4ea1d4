"""A player's own names for items, in every game: on screen, on paper and in files."""

from pathlib import PurePath

import pytest
from msgspec.structs import replace

from crusade_manager.app.lists.files import samples
from crusade_manager.battle.setup import Setup
from crusade_manager.battle.sides import frozen_side
from crusade_manager.core.errors import Refusal
from crusade_manager.core.item_names import with_item_name
from crusade_manager.core.lists import change_unit, renumbered
from crusade_manager.exchange.formats import WRITABLE, file_source
from crusade_manager.exchange.own_files.list_file import list_from_toml
from crusade_manager.exchange.review.drafts import draft_of
from crusade_manager.games import GAMES, battle_rules, built_in_editions

EDITIONS = built_in_editions()
LIST_FILE = 'game = "iten"\nfaction = "Servants of the Emperor"\n[[unit]]\ntype = "Inquisitor"\n'


def items_of(unit):
    return dict.fromkeys((*unit.gear, *unit.powers, *unit.abilities))


def with_every_item_named(army, pattern):
    for unit in army.units:
        names = {item: pattern.format(unit.key, n) for n, item in enumerate(items_of(unit))}
        army = change_unit(army, unit.key, item_names=names)
    return army


@pytest.mark.parametrize("game", GAMES)
def test_a_name_stands_beside_the_real_one_and_changes_no_price(game):
    edition = EDITIONS[game]
    for plain in samples(EDITIONS, game):
        army = with_every_item_named(plain, "Relic {}.{}")
        catalogue, priced = edition.catalogue_for(army), edition.price(army)
        assert (priced.total, priced.problems) == (edition.price(plain).total, ())
        sheets = [edition.rules.layouts[key].sheet(catalogue, army) for key in ("roster", "cards")]
        for unit, shown in zip(army.units, priced.units, strict=True):
            for item, own_name in unit.item_names.items():
                both = f"{own_name} ({catalogue[item].name})"
                assert both in shown.summary
                assert [both in repr(sheet) for sheet in sheets] == [True, True], both


def engine_for(army):
    rules, edition = battle_rules(army.game), EDITIONS[army.game]
    rival = next(other for other in samples(EDITIONS, army.game) if other.faction != army.faction)
    sides = [frozen_side(edition, army), frozen_side(edition, rival)]
    seated = tuple(sides[n] for n in (rules.seating(sides) if rules.seating else (0, 1)))
    return rules.engine(Setup(game=army.game, scenario=rules.scenarios[0].id, sides=seated))


@pytest.mark.parametrize("game", GAMES)
def test_the_pieces_of_a_battle_keep_the_names(game):
    engine = engine_for(with_every_item_named(samples(EDITIONS, game)[0], "Relic {}.{}"))
    assert any("Relic 1." in piece.about for piece in engine.picture(engine.start()).pieces)


@pytest.mark.parametrize("suffix", [".toml", ".txt", ".csv"])
@pytest.mark.parametrize("game", GAMES)
def test_names_come_back_from_a_file(game, suffix):
    army = with_every_item_named(samples(EDITIONS, game)[0], '=Łuk "{}", <b>#{}: {{x}}')
    data = WRITABLE[suffix].write(army, EDITIONS)
    read = draft_of(file_source(PurePath(f"list{suffix}"), data, EDITIONS), EDITIONS).army
    assert any(unit.item_names for unit in read.units)
    assert [u.item_names for u in read.units] == [u.item_names for u in renumbered(army).units]


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ('"Crossbow"', "expected a table"),
        ('{ Boltr = "Crossbow" }', "Did you mean Bolter"),
        (f'{{ Bolter = "{"x" * 61}" }}', "at most 60 characters"),
    ],
)
def test_bad_names_in_a_file_are_refused_with_their_cause(value, cause):
    with pytest.raises(Refusal, match=cause):
        list_from_toml(f"{LIST_FILE}item_names = {value}", EDITIONS)


def test_a_blank_name_gives_back_the_real_one():
    unit = samples(EDITIONS, "iten")[0].units[0]
    named = with_item_name(unit, unit.gear[0], " Old\nFaithful ")
    assert named == replace(unit, item_names={unit.gear[0]: "Old Faithful"})
    assert with_item_name(named, unit.gear[0], "  ") == unit
