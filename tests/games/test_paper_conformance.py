"""What every game's sheets do with the choices of the print dialog, and with the page."""

from io import BytesIO

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from crusade_manager.app.lists.files import samples
from crusade_manager.app.printing import ListToPrint, PrintChoices, chosen_sheets, print_lists
from crusade_manager.core.sheet_parts import Omissions
from crusade_manager.core.sheets import PAPERS
from crusade_manager.games import GAMES, built_in_editions
from crusade_manager.printing.text import BODY

EDITIONS = built_in_editions()
pytestmark = pytest.mark.parametrize("game", GAMES)


def marked(game):
    army = samples(EDITIONS, game)[0]
    units = tuple(replace(u, name=f"Name{u.key}.", notes=f"Note{u.key}.") for u in army.units)
    return replace(army, units=units, notes="NoteOfTheList")


def sheet_of(each, layout, **choices):
    (sheet,) = chosen_sheets(EDITIONS, [each], PrintChoices((layout,), **choices), None)
    return sheet


def test_a_roster_names_its_game(game):
    pdf = print_lists(EDITIONS, samples(EDITIONS, game)[:1], "roster", "letter").pdf
    assert GAMES[game].name in PdfReader(BytesIO(pdf)).pages[0].extract_text()


def test_every_sample_and_blank_is_one_page_of_letter_the_shorter_paper(game):
    armies = samples(EDITIONS, game)
    assert [
        a.name for a in armies if print_lists(EDITIONS, [a], "roster", "letter").pages > 1
    ] == []
    for paper in PAPERS:
        for layout in ("blank-roster", "blank-cards"):
            assert print_lists(EDITIONS, armies, layout, paper).pages == 1


def test_a_short_roster_is_set_larger(game):
    army = samples(EDITIONS, game)[0]
    army = replace(army, units=army.units[:2], notes="Measured")
    sizes = {}
    (page,) = PdfReader(BytesIO(print_lists(EDITIONS, [army], "roster", "a4").pdf)).pages
    page.extract_text(visitor_text=lambda text, *more: sizes.update({text.strip(): more[-1]}))
    assert sizes["Measured"] > BODY * 1.05


@pytest.mark.parametrize("layout", ["roster", "cards"])
def test_a_unit_that_is_left_out_still_counts_in_the_points(game, layout):
    army = marked(game)
    whole = sheet_of(ListToPrint(army), layout)
    part = sheet_of(ListToPrint(army, Omissions(units={1})), layout)
    assert all(f"Note{unit.key}." in repr(whole) for unit in army.units)
    assert ("Note1." in repr(part), "Note2." in repr(part)) == (False, True)
    assert part.corner == whole.corner
    assert f"{len(army.units) - 1} of {len(army.units)} units shown" in part.subtitle


@pytest.mark.parametrize("layout", ["roster", "cards"])
def test_notes_are_left_out_and_the_player_is_named(game, layout):
    sheet = sheet_of(ListToPrint(marked(game)), layout, notes=False, player="Jo <b>")
    assert not [note for note in ("Note1.", "Note2.", "NoteOfTheList") if note in repr(sheet)]
    assert sheet.subtitle.endswith("Player: Jo <b>")
