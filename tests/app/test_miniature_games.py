"""One miniature in several games, the types that names suggest, and lists from the shelf."""

import pytest
from msgspec.structs import replace

from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.app.miniatures.game_shelf import game_shelf, in_game, with_type
from crusade_manager.app.miniatures.left_out import LeftOut
from crusade_manager.app.miniatures.list_suggestions import suggest_lists
from crusade_manager.app.miniatures.type_suggestions import types_in_name, with_suggested_type
from crusade_manager.app.rules import entries, packs
from crusade_manager.app.workspace import Document
from crusade_manager.core.lists import Unit
from crusade_manager.core.miniatures import Miniature, with_model
from crusade_manager.core.type_names import types_named
from crusade_manager.games.iten.catalogue import TroopType
from tests.app.test_miniatures import EDITIONS, blank, owned

ITEN = EDITIONS["iten"]


def test_a_record_that_says_only_painted_has_that_stage(workspace):
    body = '{"format":1,"name":"Vell","painted":true,"game":"iten","model":{"type":"inquisitor"}}'
    workspace.commit("Add", [Document("vell", miniatures.MINIATURE, body)])
    vell = miniatures.open_miniature(workspace, "vell")
    assert (vell.stage, vell.counts_as["iten"].model.type) == ("painted", "inquisitor")


@pytest.mark.parametrize(("figures", "squads"), [(4, 0), (5, 1), (12, 2)])
def test_figures_make_whole_squads_in_a_game_that_buys_those(figures, squads):
    marines = with_type(EDITIONS["asc"], owned("space-marine", count=figures), "tactical-squad")
    assert in_game(EDITIONS, marines, "asc").count == squads


def test_squads_make_their_figures_in_a_game_that_buys_those():
    squads = with_type(ITEN, owned("tactical-squad", count=2, game="asc"), "space-marine")
    assert in_game(EDITIONS, squads, "iten").count == 10


def test_a_second_game_s_home_made_gear_outlives_its_pack(workspace):
    catalogue = workspace.editions["iten"].catalogue
    lance = entries.copy_entry(catalogue, catalogue["sword"])
    packs.save_entry(workspace, "iten", lance, "New")
    edition, unit = workspace.editions["iten"], Unit(type="interrogator", gear=(lance.id,))
    both = with_model(owned("commander", game="asc"), edition, edition.catalogue, unit)
    (key,) = miniatures.add_miniatures(workspace, "Add", [both])
    packs.save_entry(workspace, "iten", replace(lance, cost=30), "Edit")
    packs.bin_pack(workspace, *packs.packs(workspace))
    counts_as = miniatures.open_miniature(workspace, key).counts_as["iten"]
    assert counts_as.catalogue(workspace.editions["iten"])[lance.id].cost == 30


@pytest.mark.parametrize(
    ("name", "troop"),
    [
        ("OrkBoy03", "Ork Boy"),
        ("nobz 2", "Ork Nob"),
        ("2024-03-01 chaos-space-marine front", "Chaos Space Marine"),
        ("Space Marine", "Space Marine"),
        ("Ultramarines sergeant", "Astartes Sergeant"),
        ("warriors (necrons)", "Necron Warrior"),
        ("Inquisitor Vell", "Inquisitor"),
        ("levy trooper", "Levy Trooper"),
        ("warrior", None),
        ("eldar captain", None),
        ("heavy stubber team", None),
        ("IMG 2041", None),
    ],
)
def test_a_name_gives_a_type_only_if_it_leaves_no_doubt(name, troop):
    found = with_suggested_type(EDITIONS, Miniature(name=name), name, "iten")
    assert (found.model and EDITIONS[found.game].catalogue[found.model.type].name) == troop


def test_every_type_is_found_by_its_name_with_its_faction_s():
    for edition in EDITIONS:
        for troop in edition.catalogue.in_slot("type"):
            homes = edition.rules.factions_of(troop)
            army = edition.catalogue[homes[0]].name if homes else ""
            assert types_in_name(edition, f"{army} {troop.name} 1") == [troop]


def test_a_player_s_own_type_wins_over_the_app_s():
    own = replace(ITEN.catalogue["stormtrooper"], id="mine", name="Ork Boy", aliases=())
    edition = ITEN.extended([own])
    assert types_in_name(edition, "ork boy") == [own]
    assert types_named(edition, edition.catalogue, "Ork Boy") == [own]


def test_every_psyker_that_needs_a_power_is_given_one():
    types = ITEN.catalogue.all(TroopType)
    psykers = [troop for troop in types if troop.psyker == "must"]
    assert psykers
    for psyker in psykers:
        shelf = {"psyker": owned(psyker.id)}
        found = suggest_lists(ITEN, blank(200, psyker.faction), shelf, work=20)
        assert found.left_out == {}, psyker.name
        assert len(found.models["psyker"].powers) == 1


def test_a_psyker_keeps_its_own_power():
    psyker = replace(
        owned("approved-psyker"), model=Unit(type="approved-psyker", powers=("venom",))
    )
    shelf = {"a": owned("inquisitor"), "b": psyker, "c": owned("interrogator", count=2)}
    best = suggest_lists(ITEN, blank(), shelf).suggestions[0]
    assert [unit.powers for unit in best.army.units if unit.powers] == [("venom",)]
    assert best.given_powers == ()


def test_each_miniature_that_stays_on_the_shelf_has_its_reason():
    shelf = {
        "squads": replace(owned("tactical-squad", count=3, game="asc"), painted=True),
        "few": with_type(
            EDITIONS["asc"], replace(owned("space-marine"), painted=True), "scout-squad"
        ),
        "dear": replace(owned("terminator-squad", game="asc"), painted=True),
        "alien": replace(owned("ork-mind-slaves", game="asc"), painted=True),
        "grey": owned("scout-squad", game="asc"),
        "other": owned("inquisitor"),
    }
    start = blank(160, "space-marines", "asc")
    painted = game_shelf(EDITIONS, {k: m for k, m in shelf.items() if m.painted}, "asc")
    found = suggest_lists(EDITIONS["asc"], start, painted)
    left = LeftOut(EDITIONS, shelf, start, found, found.suggestions[0], painted_only=True)
    assert left.counts == dict.fromkeys(shelf, 1) | {"squads": 2}
    assert left.reason("squads") == "It costs 150 points, and this list has 10 to spare."
    assert "too few" in left.reason("few")
    assert "more than the limit of 160" in left.reason("dear")
    assert "Tyranid" in left.reason("alien")
    assert left.reason("grey") == "Only painted ones were asked for, and it is unpainted."
    assert "no type in Advanced Space Crusade" in left.reason("other")
