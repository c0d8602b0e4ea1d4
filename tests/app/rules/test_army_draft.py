"""The grid of troop types: what is pasted into it, and the armies that it copies."""

import pytest

from crusade_manager.app.imports.review import review_text
from crusade_manager.app.lists.files import read_list, samples, write_list
from crusade_manager.app.lists.store import open_list
from crusade_manager.app.rules import packs
from crusade_manager.app.rules.army_draft import ArmyDraft
from crusade_manager.app.rules.faction_copies import copy_faction, store_copy
from crusade_manager.app.rules.grid_pasting import paste
from crusade_manager.core.errors import Refusal
from crusade_manager.core.random_lists import random_list
from crusade_manager.exchange.tables.list_or_stats import StatTableFound
from crusade_manager.exchange.tables.spreadsheets import xlsx_bytes
from crusade_manager.games import built_in_editions

ROWS = [
    ["Type", "Grit", "FV", "SV", "Speed"],
    ["Void Thane", "3+", "+3", "+2", "+1"],
    ["Hull Rat", "5+", "0", "+1", "−1"],
]


def joined(between, before="", after=""):
    return "\n".join(before + between.join(row) + after for row in ROWS)


LAYOUTS = {
    "spreadsheet": joined("\t").replace("\n", "\r\n") + "\r\n\t\t\t\t\r\n",
    "indented cells": "Void Wardens\n\n" + joined("\t", "\t"),
    "csv": joined('","', '"', '"'),
    "with a total": joined(",") + "\nTotal,8,3,3,0",
    "semicolons": "\ufeff" + joined(";"),
    "markdown": joined("** | **", "| **", "** |").replace("\n", "\n|:--|--|--|--|--|\n", 1),
    "code block": "```\n" + joined("     ") + "\n```",
    "drawn box": "┌───┐\n" + joined(" │ ", "│ ", " │") + "\n└───┘",
    "single spaces": "[12:01, 3/4/2025] Sam: my lot\n" + joined(" "),
    "html": "<table>" + joined("</td><td class='a'>", "<tr><td>", "</td></tr>") + "</table>",
    "bbcode": "[table]" + joined("[/td][td]", "[tr][td]", "[/td][/tr]") + "[/table]",
    "a cell to a line": joined("\n\n"),
    "no corner": joined("\t").removeprefix("Type\t"),
    "no header": joined("\t").partition("\n")[2],
    "no header, spaces": joined(" ").partition("\n")[2],
    "turned": "\n".join("\t".join(column) for column in zip(*ROWS, strict=True)),
    "other order": "Speed,Shooting,Name,Fight,Grit\n1,2,Void Thane,3,3\n-1,1,Hull Rat,-,5",
    "labels": "- Void Thane: Grit 3+, FV +3, SV +2, Speed +1\nHull Rat\nG5+ FV0 SV+1 Spd-1",
}


@pytest.fixture
def draft(workspace):
    return ArmyDraft(workspace, "iten")


def shown(draft):
    return [[draft.shown(n, c) for c in draft.grid.columns] for n in range(len(draft.rows))]


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_a_stat_table_fills_the_grid_and_is_not_taken_for_a_list(workspace, draft, text):
    paste(draft, [text], 0, 0)
    assert [row[:6] for row in shown(draft)] == [
        ["Void Thane", "3+", "+3", "+2", "+1", "Yes"],
        ["Hull Rat", "5+", "+0", "+1", "−1", ""],
    ]
    # Grit, FV, SV and Speed, and 5 for clothing.
    assert [priced.each for priced in draft.prices] == [9 + 6 + 5, 2 + 0 + 5]
    with pytest.raises(StatTableFound):
        review_text(workspace, text)


@pytest.mark.parametrize("suffix", [".csv", ".txt", ".xlsx"])
def test_the_command_line_refuses_a_stat_table_and_says_where_it_goes(cli, tmp_path, suffix):
    path = tmp_path / f"stats{suffix}"
    path.write_bytes(xlsx_bytes(ROWS) if suffix == ".xlsx" else joined(",").encode())
    status, _, error = cli("check", path)
    assert (status, "My army isn't here" in error) == (2, True)


@pytest.mark.parametrize(
    ("text", "could_be_stats"),
    [
        ("Type,Qty,Grit,FV,SV,Speed\nStormtrooper,3,4+,2,2,0", False),
        ("Name,Type,Grit,FV,SV,Speed\nVell,Inquisitor,2+,4,4,1", False),
        ("3 x Stormtrooper: hellgun\nGrit 4+, FV +2, SV +2", False),
        ("Inquisitor: sword\nKane\nGrit 2+, FV +4, SV +4", True),
        ("Type,Gear,Grit,FV,SV,Speed\nInquisitor,Sword,2+,5,4,1", True),
    ],
)
def test_a_list_that_gives_its_figures_stats_is_still_a_list(workspace, text, could_be_stats):
    review = review_text(workspace, text)
    assert (len(review.draft.army.units), bool(review.stat_table)) == (1, could_be_stats)


def test_known_names_with_other_stats_are_a_stat_table(workspace):
    with pytest.raises(StatTableFound):
        review_text(workspace, "Type,Grit,FV,SV,Speed\nStormtrooper,3+,1,1,1")


def test_notes_give_the_leader_gear_and_abilities_and_what_is_unread_is_said(draft):
    said = paste(
        draft,
        [
            "Type\tGrit\tFV\tSV\tSpeed\tWeapons\tArmour\tCost\tNotes\n"
            "Picket\t4+\t1\t2\t0\tlasgun & sword\tFlak Armour\t99\t\n"
            "Officers\n"
            "Thane\t3+\t3\t3\t1\t\t\t99\tLeader. Terrifying. Boltgun. Never retreats."
        ],
        0,
        0,
    )
    assert [row[5:] for row in shown(draft)] == [
        ["", "", "Lasgun, Sword, Flak Jacket", "", "", ""],
        ["Yes", "", "Bolter", "Terror", "", "Never retreats."],
    ]
    assert "not read: Cost." in said
    assert "“Officers”" in said


def test_a_wrong_cell_is_named_and_stops_the_army_until_it_is_put_right(workspace, draft):
    draft.name = "Wardens"
    paste(draft, ["Thane\t7\t3\t3\t1\nthane\t4\t1\t1\t0"], 0, 0)
    assert [fault.message for fault in draft.faults] == [
        'Thane, Grit: "7" is out of range: it must be from 2 to 6.',
        "Two rows are called thane.",
    ]
    with pytest.raises(Refusal, match="marked cells"):
        draft.create()
    draft.set_cells({(0, "grit"): "3+", (1, "name"): "Picket"})
    assert open_list(workspace, draft.create()).army.name == "Wardens"


def test_a_table_of_another_games_stats_is_refused(draft):
    with pytest.raises(Refusal, match="which has Grit, FV, SV and Speed"):
        paste(draft, ["Unit\tWS\tBS\tS\tT\nBoy\t4\t2\t3\t4"], 0, 0)
    assert draft.rows == []


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("rules-crusade", 'Name,Move,Armour,Hits,Melee,Gear\nHound,8",1,2,1R+1W,Bile Spit'),
        ("dice-crusade", 'Name,Move,Defense,Hits,Melee,Gear\nHound,8",3,2,4,Bile Spit'),
    ],
)
def test_a_crusade_table_is_known_by_its_stats_and_may_borrow_gear(workspace, game, text):
    with pytest.raises(StatTableFound) as found:
        review_text(workspace, text)
    assert found.value.table.game == game
    draft = ArmyDraft(workspace, game)
    paste(draft, [text], 0, 0)
    draft.name = "Kennel"
    saved = open_list(workspace, draft.create())
    army = random_list(saved.edition, saved.army.faction, 200, 1)
    assert army.units[0].gear == ("bile-spit",)
    assert saved.edition.price(army).units[0].each == draft.prices[0].each


@pytest.mark.parametrize("edition", list(built_in_editions()), ids=lambda edition: edition.game.id)
def test_a_copy_of_any_faction_offers_what_the_original_does_and_changes_neither(edition):
    def offered(edition, faction):
        catalogue, rules = edition.catalogue, edition.rules
        army = rules.new_list(catalogue, "", faction.id)
        return [
            (offer.name, offer.price, offer.barred, offer.estimate, allowed(edition, army, offer))
            for offer in rules.offers(catalogue, army)
            if faction.id in rules.factions_of(catalogue[offer.unit.type])
        ]

    def allowed(edition, army, offer):
        form = edition.rules.unit_form(edition.catalogue, army, offer.unit)
        return {option.id for group in form.groups for option in group.options if not option.barred}

    for faction in edition.catalogue.in_slot("faction"):
        copies = copy_faction(edition.catalogue, faction)
        assert not any(entry.id in edition.catalogue for entry in copies)
        assert offered(edition.extended(copies), copies[0]) == offered(edition, faction)


@pytest.mark.parametrize("name", ["Servants of the Emperor", "Imperial Guard"])
def test_lists_of_a_copy_and_of_its_original_keep_their_own_types(workspace, tmp_path, name):
    before = samples(workspace.editions, "iten")
    original = workspace.editions["iten"].catalogue.find(name, "faction")
    copy = store_copy(workspace, "iten", original)
    edition = workspace.editions["iten"]
    assert samples(workspace.editions, "iten") == before
    for faction in (original, copy):
        army = random_list(edition, faction.id, 200, 1)
        for path in (tmp_path / f"list{suffix}" for suffix in (".toml", ".txt", ".csv")):
            write_list(path, army, workspace.editions)
            assert read_list(path, workspace.editions).units == army.units


def test_a_changed_copy_drops_a_type_from_the_creeds_that_named_it(workspace):
    draft = ArmyDraft(workspace, "iten", "enemies-of-man")
    draft.remove_rows([0])
    paste(draft, ["Type,Grit,FV,SV\nChaos Cultist,5+,1,1"], 0, 0)
    draft.create()
    (pack,) = packs.packs(workspace).values()
    made = {entry.name: entry for entry in packs.entries_of(pack)}
    assert ("Chaos Agent" in made, made["Khorne"].patron) == (False, "")
    assert (made["Chaos Cultist"].grit, made["Plague Zombie"].needs) == (5, made["Nurgle"].id)
    assert workspace.editions["iten"].catalogue["chaos-cultist"].grit == 3
