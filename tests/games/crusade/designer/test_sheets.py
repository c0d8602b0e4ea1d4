from io import BytesIO

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.resources import RESOURCES
from crusade_manager.core.sheets import Boxes, Dice, Table
from crusade_manager.exchange.own_files.list_file import list_from_toml
from crusade_manager.games import built_in_editions
from crusade_manager.printing.pdf import render


def sheet(edition, layout):
    path = RESOURCES / "samples" / edition.game.id / "the-salvage-rights.toml"
    army = list_from_toml(path.read_text("utf-8"), built_in_editions())
    army = replace(army, units=army.units[:6])  # A page of cards on letter paper.
    return edition.rules.layouts[layout].sheet(edition.catalogue, army)


@pytest.mark.parametrize(
    ("layout", "words"),
    [
        ("roster", ["Mag Ironjaw", "Torch Gun", "Ignores cover", "An estimate"]),
        ("cards", ["Lefty", "Two Fisted", "estimate"]),
        ("reference", ["Parry", "Incursion"]),
        ("markers", ["Hidden", "Jammed", "Reload", "Stunned", "Wounded"]),
    ],
)
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_sample_prints_on_one_page(edition, layout, words, paper):
    printed = render([sheet(edition, layout)], paper)
    assert (printed.pages, printed.missing) == (1, "")
    text = " ".join(PdfReader(BytesIO(printed.pdf)).pages[0].extract_text().split())
    assert [word for word in words if word not in text] == []


@pytest.mark.parametrize("layout", ["roster", "cards", "reference"])
def test_a_sheet_says_that_grenades_ignore_front_cover(edition, layout):
    units = (Unit(key=1, type="custom-model", gear=("frag-bombs",)),)
    army = ArmyList(game=edition.game.id, name="A", faction="free-company", limit=50, units=units)
    printed = repr(edition.rules.layouts[layout].sheet(edition.catalogue, army))
    assert "ignores front cover" in printed or "Grenades ignore front cover" in printed


def test_the_roster_draws_the_dice(edition):
    (table,) = (block for block in sheet(edition, "roster").blocks if isinstance(block, Table))
    drawn = {row[0]: row[1] for group in table.groups for row in group[1:] if row[1:]}
    expected = {"rules-crusade": (Dice(1, "red"), Dice(1)), "dice-crusade": (Dice(3, "plain"),)}
    assert drawn["Torch Gun"] == expected[edition.game.id]


def test_the_glossary_has_every_ability_and_effect(edition):
    terms = {t for b in sheet(edition, "glossary").blocks for t, _ in getattr(b, "terms", ())}
    assert terms == {entry.name for entry in edition.catalogue.of_kinds(["ability", "effect"])}


@pytest.mark.parametrize("layout", ["roster", "cards"])
def test_three_models_of_one_hit_do_not_look_like_one_of_three(edition, layout):
    def drawn(count, **profile):
        units = (Unit(key=1, type="custom-model", count=count, profile=profile),)
        army = ArmyList(
            game=edition.game.id, name="A", faction="free-company", limit=50, units=units
        )
        return repr(edition.rules.layouts[layout].sheet(edition.catalogue, army))

    three, one = drawn(3, hits=1), drawn(1, hits=3)
    assert all(repr(Boxes(1, f"#{number}")) in three for number in (1, 2, 3))
    assert "1 hit each" in three
    assert (repr(Boxes(3)) in three, repr(Boxes(3)) in one) == (False, True)
    assert ("Using a power" in drawn(1, psy=1), "Using a power" in one) == (True, False)


def test_a_reminder_says_who_has_it(edition):
    assert dict(sheet(edition, "roster").blocks[-1].terms)["Two Fisted"].endswith(" (Lefty)")
