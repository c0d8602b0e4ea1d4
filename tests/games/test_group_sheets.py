"""What paper and spreadsheets say of groups, vehicles and psykers, and blank cards to a page."""

import io

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from crusade_manager.app.lists.files import samples
from crusade_manager.app.printing import list_sheets, print_sheets
from crusade_manager.core.lists import Unit
from crusade_manager.exchange.tables.list_table import list_to_rows
from crusade_manager.games import built_in_editions
from crusade_manager.printing.cells import cell_lines, cell_words

EDITIONS = built_in_editions()
PSYKER = Unit(
    key=1, type="inquisitor", gear=("bolter",), powers=("warpfire",), item_names={"bolter": "Bess"}
)
GROUP = Unit(key=2, type="stormtrooper", count=3, gear=("krak-grenade",), members=("", "Ann"))
ARMY = replace(samples(EDITIONS, "iten")[0], units=(PSYKER, GROUP, Unit(key=3, type="street-car")))


def sheet(army, layout):
    return next(list_sheets(EDITIONS, [army], layout, None))


def test_a_named_member_comes_before_its_own_boxes():
    table = next(block for block in sheet(ARMY, "roster").blocks if hasattr(block, "groups"))
    group, ann, others = ([*map(cell_words, rows[0])] for rows in table.groups[1:])
    assert group[-2:] == ["", ""]
    assert [*filter(None, ann)] == ["– Ann", "Krak Grenade ☐", "☐", "☐"]
    assert [*filter(None, others)] == ["– 2 others", "Krak Grenade: #1 ☐ #2 ☐", "☐☐", "☐☐"]
    lines = [*map(cell_words, cell_lines(sheet(ARMY, "cards").blocks[0].cards[1].footer))]
    assert (lines[0], lines[-1]) == ("Ann Knocked down ☐ Out ☐ Krak Grenade ☐", "* estimate")


def test_a_roster_has_no_reminder_of_the_builders_and_no_blurb():
    printed = repr(sheet(ARMY, "roster"))
    assert "1 crew" not in printed
    assert "(Street Car)" not in printed


def test_a_groups_card_gives_the_price_of_one():
    army = samples(EDITIONS, "rules-crusade")[0]
    each = EDITIONS[army.game].price(army).units[2].each
    assert sheet(army, "cards").blocks[0].cards[2].corner == f"{each}* pts each"


@pytest.mark.parametrize(("paper", "cards"), [("a4", 8), ("letter", 6)])
def test_blank_cards_fill_one_page(paper, cards):
    pages = PdfReader(io.BytesIO(print_sheets([sheet(ARMY, "blank-cards")], paper).pdf)).pages
    assert [page.extract_text().count("pts") for page in pages] == [cards]


def test_the_spreadsheet_has_move_warpfire_numbers_and_readable_names():
    header, *rows = list_to_rows(ARMY, EDITIONS)
    psyker, _, car = (dict(zip(header, row, strict=True)) for row in rows)
    assert (psyker["Stat: Move"], psyker["Item names"]) == ('7"', "“Bess” (Bolter)")
    assert "Warpfire (To hit +6" in psyker["Stat: Weapon"]
    assert (car["Stat: Crew"], car["Stat: Passengers"]) == (1, 3)
