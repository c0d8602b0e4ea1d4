"""What the bench and the names of members must do in every game."""

import io
import json
from itertools import cycle

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from crusade_manager.app.campaigns import store
from crusade_manager.app.lists.clipboard import copied, paste
from crusade_manager.app.lists.files import read_list, samples, write_list
from crusade_manager.app.printing import list_sheets, print_sheets
from crusade_manager.app.resolver.figures import FigureSource
from crusade_manager.battle.setup import Setup
from crusade_manager.battle.sides import frozen_side
from crusade_manager.core.bench import bench_units, priced_bench, recall_units
from crusade_manager.core.lists import change_unit, remove_units, renumbered, split_unit
from crusade_manager.core.type_change import change_type, what_no_longer_fits
from crusade_manager.games import GAMES, battle_rules, built_in_editions
from crusade_manager.games.asc.assault.state import Assault

EDITIONS = built_in_editions()
NAMES = ("Борис, Jr", "", "Snik <b>")


@pytest.fixture(params=GAMES)
def edition(request):
    return EDITIONS[request.param]


@pytest.fixture
def army(edition):
    return samples(EDITIONS, edition.game.id)[0]


@pytest.fixture
def benched(army):
    """The sample with its first unit, which is its Leader if it has one, on the bench."""
    return bench_units(change_unit(army, 1, name="Sitting Out"), {1})


@pytest.fixture
def named(army):
    return change_unit(army, 2, count=3, members=NAMES)


def sheets(army, layout):
    return list(list_sheets(EDITIONS, [army], layout, None))


def test_a_benched_unit_counts_for_as_little_as_a_removed_one(edition, army, benched):
    removed = remove_units(army, {1})
    assert edition.price(benched) == edition.price(removed)
    assert edition.price(benched).total < edition.price(army).total
    for layout in edition.rules.layouts:
        assert sheets(benched, layout) == sheets(removed, layout)
    assert frozen_side(edition, benched) == frozen_side(edition, removed)
    figures = (FigureSource("", "", edition, each).options for each in (benched, removed))
    with_bench, without = ([option.key for option in options] for options in figures)
    assert with_bench == without


def test_a_benched_unit_shows_its_price_and_comes_back_as_it_was(edition, army, benched):
    assert priced_bench(edition, benched)[0].total == edition.price(army).units[0].total
    back = recall_units(benched, {1})
    assert back.unit(1) == replace(army.unit(1), name="Sitting Out")
    assert (back.bench, edition.price(back).total) == ((), edition.price(army).total)


@pytest.mark.parametrize("suffix", [".toml", ".txt", ".csv"])
def test_the_bench_and_the_names_survive_a_file(benched, suffix, tmp_path):
    army = change_unit(benched, 2, count=3, members=NAMES)
    army = change_unit(army, 1, count=2, members=("Grak", "Old Snik"))
    write_list(path := tmp_path / f"list{suffix}", army, EDITIONS)
    read = renumbered(read_list(path, EDITIONS))
    assert [(u.name, u.members) for u in read.bench] == [("Sitting Out", ("Grak", "Old Snik"))]
    assert [u.members for u in read.units] == [u.members for u in army.units]


def test_check_gives_one_unit_for_each_in_the_file_in_order(edition, army, cli, tmp_path):
    write_list(path := tmp_path / "list.toml", army, EDITIONS)
    path.write_text(
        path.read_text("utf-8").replace("[[unit]]", "[[unit]]\nbenched = true", 1), "utf-8"
    )
    report, priced = json.loads(cli("check", path, "--json")[1]), edition.price(army)
    assert [unit["name"] for unit in report["units"]] == [unit.name for unit in priced.units]
    first, *others = report["units"]
    assert (first["benched"], first["each"], first["total"]) == (True, priced.units[0].each, 0)
    assert not any(unit["benched"] for unit in others)
    assert report["total"] == edition.price(remove_units(army, {1})).total


def test_members_names_are_printed(named):
    for layout in ("roster", "cards"):
        pages = PdfReader(io.BytesIO(print_sheets(sheets(named, layout), "a4").pdf)).pages
        text = " ".join(" ".join(page.extract_text() for page in pages).split())
        assert (text.count(NAMES[0]), text.count(NAMES[2])) == (1, 1)


def test_members_names_name_the_pieces_of_a_battle(edition, named):
    rules = battle_rules(edition.game.id)
    rival = next(a for a in samples(EDITIONS, named.game) if a.faction != named.faction)
    sides = [frozen_side(edition, named), frozen_side(edition, rival)]
    seated = tuple(sides[n] for n in (rules.seating(sides) if rules.seating else (0, 1)))
    engine = rules.engine(Setup(game=named.game, scenario=rules.scenarios[0].id, sides=seated))
    pieces = [piece.name for piece in engine.picture(engine.start()).pieces]
    assert [sum(piece.startswith(name) for piece in pieces) for name in NAMES[::2]] == [1, 1]


def test_a_list_joins_a_campaign_with_its_names_and_without_its_bench(workspace, named):
    army = bench_units(change_unit(named, 1, name="Sitting Out"), {1})
    campaign = store.create(workspace, "Winter", army.game, 600)
    state = store.join(workspace, campaign, army).state
    figures = state.members.values() if isinstance(state, Assault) else state.side(1).figures
    assert {NAMES[0], NAMES[2]} <= {figure.name for figure in figures}
    assert "Sitting Out" not in str(workspace.journal(campaign.id))


def test_any_unit_can_take_any_type_and_keeps_its_gear(edition, benched):
    offers = edition.rules.offers(edition.catalogue, benched)
    for offer, unit in zip(offers[::3], cycle(benched.every_unit)):
        changed = change_type(edition, benched, unit.key, offer.unit)
        assert (changed.unit(unit.key).type, changed.unit(unit.key).gear) == (
            offer.unit.type,
            unit.gear,
        )
        problems = edition.price(recall_units(changed, {unit.key})).problems
        said = what_no_longer_fits(edition, benched, changed, unit.key)
        assert {problem.message for problem in problems if problem.unit == unit.key} <= {*said}


def test_a_list_pasted_into_an_empty_one_costs_the_same(edition):
    for army in samples(EDITIONS, edition.game.id, extra=True):
        copy = copied(army, {unit.key for unit in army.units})
        pasted = paste(EDITIONS, replace(army, units=(), carried={}), copy, ())
        assert edition.price(pasted.army).total == edition.price(army).total


def test_one_that_is_split_off_takes_its_names(edition, army):
    models = len(edition.price(army).units[1].models)
    names = tuple(f"No. {number}" for number in range(2 * models))
    split = split_unit(change_unit(army, 2, count=2, members=names), 2, models)
    rest, one = split.units[1:3]
    assert (rest.members, one.members or (one.name,)) == (names[:models], names[models:])
