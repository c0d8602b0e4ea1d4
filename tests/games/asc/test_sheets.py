from collections import Counter
from io import BytesIO

import pytest
from msgspec import Struct
from msgspec.structs import astuple
from pypdf import PdfReader

from crusade_manager.core.lists import change_unit
from crusade_manager.core.sheets import Boxes
from crusade_manager.games.asc.assault.engagement import Condition
from crusade_manager.games.asc.builder import RULES
from crusade_manager.games.asc.forces import force_of
from crusade_manager.games.asc.sheets import RosterMarks, roster_blocks
from crusade_manager.printing.pdf import render


def boxes_in(part):
    if isinstance(part, Boxes):
        yield part
    elif isinstance(part, Struct | tuple):
        for inner in astuple(part) if isinstance(part, Struct) else part:
            yield from boxes_in(inner)


def printed(catalogue, army, layout):
    pdf = render([RULES.layouts[layout].sheet(catalogue, army)], "a4").pdf
    pages = PdfReader(BytesIO(pdf)).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def tally(part, attribute):
    totals = Counter()
    for boxes in boxes_in(part):
        totals[boxes.label] += getattr(boxes, attribute)
    return +totals


@pytest.mark.parametrize("layout", ["roster", "cards"])
def test_there_is_a_box_for_each_model_point_and_magazine(catalogue, army_of, layout):
    army = army_of("Space Marines", "Tactical Squad", "Commander", "Librarian")
    sheet = RULES.layouts[layout].sheet(catalogue, army)
    assert tally(sheet, "count") == {"": 7, "Fate": 4, "Psi": 20, "1": 6, "3": 1}


def test_a_reprinted_roster_crosses_off_losses(catalogue, army_of):
    force = force_of(catalogue, army_of("Space Marines", "Scouts", "Librarian"))
    lost = RosterMarks(Condition(lost=True))
    marks = {
        "squad-A": [RosterMarks(), lost, lost],
        "squad-B": [RosterMarks(Condition(fate_spent=1, psi_spent=12), note="blinded")],
    }
    assert tally(roster_blocks(force, marks), "crossed") == {"": 2, "Fate": 1, "Psi": 12}


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ("roster", ["Not legal", "20 points (estimate)", "2 drawn at the start", "Zoat"]),
        ("cards", ["Mind slave blip A", "20 points (estimate)", "Blips A, B, C and D"]),
        ("reference", ["Dermal Sphincter", "13–16", "All-Out Assault"]),
    ],
)
def test_the_pdf_says_what_the_list_holds(catalogue, army_of, layout, expected):
    army = army_of("Tyranids", ("Tyranid Blip", 2), "Hybrid", limit=50)
    text = printed(catalogue, army, layout)
    assert [phrase for phrase in expected if phrase not in text] == []


@pytest.mark.parametrize("layout", ["roster", "cards", "reference"])
def test_every_sheet_gives_the_rolls_of_grenades(catalogue, army_of, layout):
    text = printed(catalogue, army_of("Space Marines", "Assault Squad"), layout)
    assert "Frag Grenade 1D+3 (8). 1D+1" in text
    assert "Melta-Bomb 1D+8 (1)" in text


@pytest.mark.parametrize("layout", ["roster", "cards"])
def test_every_units_notes_are_printed(catalogue, army_of, layout):
    army = army_of("Tyranids", ("Tyranid Blip", 2), "Hybrid")
    for unit in army.units:
        army = change_unit(army, unit.key, notes=f"Note {unit.key}.")
    text = printed(catalogue, army, layout)
    assert [text.count(f"Note {unit.key}.") for unit in army.units] == [1, 1]


def test_a_reminder_says_who_has_it(catalogue, army_of):
    text = printed(catalogue, army_of("Space Marines", "Tactical Squad", "Librarian"), "roster")
    assert "to the front. (Librarian)" in text
    assert "(all but Librarian)" in text
