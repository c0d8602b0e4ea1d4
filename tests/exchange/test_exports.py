"""What exported text and spreadsheets say, besides reading back."""

import csv
import io

import pytest
from msgspec.structs import replace
from openpyxl import load_workbook

from crusade_manager.app.lists.files import samples
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.exchange.formats import WRITABLE
from crusade_manager.exchange.tables.spreadsheets import csv_bytes

NOTES = [
    'Say "boo".\n\n  Then charge 6".\n',
    '"For the Emperor"',
    'He said "no" ',
    "C:\\paints\tred 👨\u200d🎨",
]


def retinue(notes=""):
    units = (
        Unit(key=1, type="inquisitor", name="Vell", gear=("bolt-pistol",), notes=notes),
        Unit(key=2, type="inquisitor", name="Kade"),
    )
    faction = "servants-of-the-emperor"
    return ArmyList(game="iten", name="Two", faction=faction, limit=200, notes=notes, units=units)


def rows_of(army, editions):
    text = WRITABLE[".csv"].write(army, editions).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


@pytest.mark.parametrize("notes", NOTES)
@pytest.mark.parametrize("extension", [".txt", ".csv"])
def test_notes_are_written_without_escapes(editions, read, extension, notes):
    data = WRITABLE[extension].write(retinue(notes), editions)
    assert data.count(b"\\") == 2 * notes.count("\\")
    assert read(data, "list" + extension).army == retinue(notes)


@pytest.mark.parametrize(
    ("written", "notes"),
    [
        (r'"Say \"boo\".\nThen charge."', 'Say "boo".\nThen charge.'),
        (r'"\"For the Emperor\""', '"For the Emperor"'),
        ('" padded "', " padded "),
        (r"C:\new", r"C:\new"),
        ('""" odd """', '""" odd """'),
    ],
)
def test_notes_with_the_escapes_of_the_first_release_read_the_same(read, written, notes):
    army = read(f"Two\nGame: iten\nNotes: {written}\n- Inquisitor\n    Notes: {written}").army
    assert (army.notes, army.units[0].notes) == (notes, notes)


def test_a_spreadsheet_keeps_its_columns_and_gains_stats_and_a_total(editions):
    rows = rows_of(retinue(), editions)
    assert [*rows[0]][:12] == [
        *("Name", "Type", "Count", "Leader", "Gear", "Each", "Total"),
        *("List", "Game", "Faction", "Limit", "List total"),
    ]
    assert int(rows[0]["List total"]) == sum(int(row["Total"]) for row in rows) == 63
    assert [row["Stat: Grit"] for row in rows] == ["2+", "2+"]
    assert 'Bolt Pistol (To hit +6, Range 18"' in rows[0]["Stat: Weapon"]


def test_a_workbook_ends_with_its_total(editions):
    army = samples(editions, "asc")[0]
    book = load_workbook(io.BytesIO(WRITABLE[".xlsx"].write(army, editions)))
    header, *_, gap, foot = book.active.values
    assert not any(gap)
    assert (foot[0], foot[header.index("Total")]) == ("Total", 300)


def test_a_leader_by_default_is_shown_and_still_leads_after_a_sort(editions, read):
    rows = rows_of(retinue(), editions)
    assert [row["Leader"] for row in rows] == ["yes (by default)", ""]
    army = read(csv_bytes([[*rows[0]], *([*row.values()] for row in rows[::-1])]), "a.csv").army
    assert [(unit.name, unit.leader) for unit in army.units] == [("Kade", False), ("Vell", True)]
    marked = replace(army, units=army.units[::-1])
    assert [row["Leader"] for row in rows_of(marked, editions)] == ["yes", ""]
