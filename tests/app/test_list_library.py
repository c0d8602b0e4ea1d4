"""The library of lists: today's totals, the order, tags, favourites and the search."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from crusade_manager.app.lists.browser import FAVOURITES, ListBrowser
from crusade_manager.app.lists.files import read_list, samples, write_lists
from crusade_manager.app.lists.store import LIST, add_lists
from crusade_manager.app.lists.tags import FILING
from crusade_manager.app.rules.packs import save_entry
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import Unit, add_unit
from crusade_manager.games import GAMES


def retinue(workspace, name, *units, **changes):
    army = replace(samples(workspace.editions, "iten")[0], name=name, units=(), **changes)
    for unit in units:
        army = add_unit(army, unit)
    return army


def trooper(*gear, **values):
    return Unit(type="stormtrooper", gear=gear, **values)


def browsing(workspace, *armies):
    for army in armies:
        add_lists(workspace, "Add", [army])
    browser = ListBrowser(workspace)
    browser.refresh()
    return browser


def names(browser):
    return [browser.listing(each).name for each in browser.shown]


def select(browser, *wanted):
    browser.select(*(each for each in browser.shown if browser.listing(each).name in wanted))


def reprice(workspace, entry_id, cost):
    entry = workspace.editions["iten"].catalogue[entry_id]
    save_entry(workspace, "iten", replace(entry, cost=cost), "Reprice")


@pytest.mark.parametrize("game", GAMES)
def test_a_row_has_the_total_the_faction_and_the_verdict(workspace, game):
    edition, army = workspace.editions[game], samples(workspace.editions, game)[0]
    total, faction = edition.price(army).total, edition.catalogue[army.faction].name
    row = browsing(workspace, army).selected
    assert row.trailing == f"{total} of {army.limit} pts"
    assert row.detail == f"Legal · {faction} · {edition.game.name} · today"


def test_a_row_follows_a_pack_and_its_undo(workspace):
    army = samples(workspace.editions, "iten")[0]
    browser = browsing(workspace, army)
    before, total = browser.selected, workspace.editions["iten"].price(army).total
    reprice(workspace, army.units[0].gear[-1], 100)
    browser.refresh()
    now = workspace.editions["iten"].price(army).total
    assert now > army.limit >= total
    assert browser.selected.trailing == f"{now} of {army.limit} pts"
    assert browser.selected.detail.startswith("1 problem · ")
    assert "over the limit" in browser.selected.tip
    workspace.undo()
    browser.refresh()
    assert browser.selected == before


def test_a_large_library_starts_with_one_total_and_then_has_the_rest(workspace, monkeypatch):
    monkeypatch.setattr("crusade_manager.app.lists.browser._FEW", 1)
    browsing(workspace, *(samples(workspace.editions, game)[0] for game in ("asc", "iten")))
    with closing(Workspace(workspace.path)) as later:
        browser = ListBrowser(later, starting=True)
        browser.refresh()
        assert [bool(browser.listing(each).trailing) for each in browser.shown] == [True, False]
        browser.price_next(1)
        assert all(browser.listing(each).trailing for each in browser.shown)


def test_the_order_is_remembered_and_favourites_come_first(workspace):
    armies = [retinue(workspace, name) for name in ("Squad 10", "éclair", "Squad 9", "Zed")]
    browser = browsing(workspace, *armies)
    assert names(browser) == ["Zed", "Squad 9", "éclair", "Squad 10"]
    browser.sort_by("name")
    assert names(browsing(workspace)) == ["éclair", "Squad 9", "Squad 10", "Zed"]
    browser.toggle_favourite()
    assert names(browser) == ["Zed", "éclair", "Squad 9", "Squad 10"]
    browser.filter_by_tag(FAVOURITES)
    assert names(browser) == ["Zed"]


def test_an_order_by_points_is_by_todays_prices(workspace):
    gun = retinue(workspace, "Gun", trooper("hellgun"))
    browsing(workspace, gun, retinue(workspace, "Pair", trooper(count=2))).sort_by("most")
    assert names(browsing(workspace)) == ["Pair", "Gun"]
    reprice(workspace, "hellgun", 100)
    browser = browsing(workspace)
    while browser.has_unpriced:
        browser.price_next(1)
    assert names(browser) == ["Gun", "Pair"]


def test_tags_are_renamed_merged_and_deleted_without_changing_a_list(workspace):
    browser = browsing(workspace, *(retinue(workspace, name) for name in "ABC"))
    stored = workspace.documents(LIST)
    select(browser, "A", "B")
    browser.retag(["league"], [])
    select(browser, "B", "C")
    browser.retag(["Club"], [])
    browser.filter_by_tag("league")
    assert names(browser) == ["B", "A"]
    with pytest.raises(Refusal, match="comma"):
        browser.rename_tag("league", "a, b")
    browser.rename_tag("league", " club ")
    assert (browser.tags(), browser.tag, names(browser)) == (("Club",), "Club", ["C", "B", "A"])
    browser.delete_tag("Club")
    assert (browser.tag, workspace.documents(FILING)) == ("", [])
    assert workspace.documents(LIST) == stored


def test_tags_go_with_a_copy_and_with_a_list_that_is_deleted(workspace):
    browser = browsing(workspace, retinue(workspace, "A"), retinue(workspace, "A"))
    select(browser, "A")
    browser.retag(["league"], [])
    browser.duplicate()
    copies = [browser.listing(each) for each in browser.chosen]
    assert {(row.name, row.badges) for row in copies} == {(f"A ({n})", ("league",)) for n in (2, 3)}
    browser.move_to_bin()
    browser.show_bin(True)
    browser.empty_bin()
    assert len(workspace.documents(FILING)) == 2


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("hellgun", {"Red": "Found Hellgun (Anna)"}),
        ("anna", {"Red": "Found Anna"}),
        ("boris", {"Blue": "Found Boris (Stormtrooper)"}),
        ("crossbow", {"Red": "Found Crossbow (Anna)"}),
        ("stormtrooper", {"Blue": "Found Stormtrooper", "Red": "Found Stormtrooper (Anna)"}),
        ("power armor", {"Red": "Found Power Armour (Anna)"}),
        ("powered armour", {"Red": "Found Power Armour (Anna)"}),
        ("red hellgun", {"Red": "Found Hellgun (Anna)"}),
        ("bolter", {"Blue": "Found Bolter (Spare, benched)"}),
        ("red", {"Red": "today"}),
        ("lascannon", {}),
    ],
)
def test_a_search_says_what_it_found(workspace, search, found):
    anna = trooper("power-armour", "hellgun", name="Anna", item_names={"hellgun": "Crossbow"})
    pair = trooper("carapace-armour", "power-weapon", count=2, members=("Boris",))
    spare = Unit(key=9, type="inquisitor", name="Spare", gear=("bolter",))
    blue = retinue(workspace, "Blue", pair, bench=(spare,))
    browser = browsing(workspace, retinue(workspace, "Red", anna), blue)
    browser.filter_by(search, "")
    rows = map(browser.listing, browser.shown)
    assert {row.name: row.detail.split(" · ")[-1] for row in rows} == found


def test_exported_lists_replace_no_file(workspace, tmp_path):
    (tmp_path / "A_B.toml").write_text("mine")
    armies = [retinue(workspace, name) for name in ("A/B", "A/B", "..", "𝕏" * 200)]
    paths = write_lists(tmp_path, ".toml", armies, workspace.editions, lambda *_: None)
    assert [path.name for path in paths[:3]] == ["A_B (2).toml", "A_B (3).toml", "Untitled.toml"]
    assert [read_list(path, workspace.editions) for path in paths] == armies
    assert (tmp_path / "A_B.toml").read_text() == "mine"
