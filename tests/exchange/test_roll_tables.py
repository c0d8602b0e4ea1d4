"""A table pasted from a spreadsheet, and copied to one."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.exchange.tables.effect_phrases import Vocabulary
from crusade_manager.exchange.tables.roll_tables import table_from_text, table_to_text
from crusade_manager.league.growth_terms import GrowthTerms, OwnCounter
from crusade_manager.league.tables import RollTable, Row, built_in_tables, check_table
from tests.league.club import Club

COUNTERS = (
    OwnCounter(id="rep", name="Reputation", for_side=True),
    OwnCounter(id="odd", name="Blood, sweat and tears"),
)
OWN = RollTable(id="own-1", name="Events", dice="D6", rows=())
SCARS = replace(OWN, id="scars")


def words(game="iten"):
    club = Club(game=game)
    return Vocabulary(club.rules.options, club.edition.catalogue, GrowthTerms(counters=COUNTERS))


WORDS = words()


def paste(text, table=OWN):
    return table_from_text(text, table, WORDS)


def ranges(pasted):
    return [row.rolls for row in pasted.table.rows]


@pytest.mark.parametrize(
    ("said", "effects"),
    [
        ("FV +1", {"stats": {"fv": 1}}),
        ("+1 to fv; −2 Speed.", {"stats": {"fv": 1, "speed": -2}}),
        ('Speed -1"', {"stats": {"speed": -1}}),
        ("Grit worse", {"stats": {"grit": -1}}),
        ("SV better by two and Stalwart", {"stats": {"sv": 2}, "abilities": ("stalwart",)}),
        ("Gains Terrifying, hard to kill", {"abilities": ("terror", "hard-to-kill")}),
        ("miss 2 games", {"misses": 2}),
        ("Misses the next game", {"misses": 1}),
        ("Reputation +1, lose 5 XP", {"counters": {"rep": 1, "experience": -5}}),
        ("Blood, sweat and tears +3, shows", {"counters": {"odd": 3}, "shows": True}),
        ("None", {}),
    ],
)
def test_effects_are_read_from_plain_words(said, effects):
    pasted = paste(f"1-6\tThing\tWords\t{said}")
    assert pasted.table.rows == (Row(low=1, high=6, name="Thing", text="Words", **effects),)
    assert pasted.remarks == []


@pytest.mark.parametrize(
    ("said", "table", "effects", "remark"),
    [
        ("Grit +1", OWN, {"stats": {"grit": 1}}, "as Grit better by 1, though"),
        ("miss 2 games", SCARS, {"misses": 2}, "after the game that a figure with a scar misses"),
        ("Stalwat", OWN, {"text": "Stalwat."}, "Did you mean Stalwart?"),
        ("Glory +1", OWN, {"text": "Glory +1."}, 'unknown stat or counter "Glory"'),
        ("FV +40", OWN, {"text": "FV +40."}, "from -9 to 9"),
        ("captured", OWN, {"text": "captured."}, "only a scar"),
        ("FV +1", replace(OWN, for_side=True), {"text": "FV +1."}, "a side's table"),
    ],
)
def test_what_is_doubtful_or_unknown_is_remarked_on(said, table, effects, remark):
    pasted = paste(f"1-6\tThing\t\t{said}", table)
    assert pasted.table.rows == (Row(low=1, high=6, name="Thing", **effects),)
    assert len(pasted.remarks) == 1
    assert remark in pasted.remarks[0]


@pytest.mark.parametrize(
    "text",
    [
        "1-2\tLame\tSlow\tSpeed -1\r\n3 to 6\tFine\t\t\r\n",
        "\ufeffD6\tResult\tDescription\tEffect\n1–2\tLame\tSlow\tSpeed -1\n\t\t\t\n3+\tFine",
        "Effects\tName\tChance\tRoll\tNotes\nSpeed -1\tLame\t33%\t1, 2\tSlow\n\tFine\t67%\t3-6\t",
        "From\tTo\tName\tText\tEffects\n1\t2\tLame\tSlow\tSpeed -1\n3\t6\tFine",
        "\t1\t2\tLame\tSlow\tSpeed -1\n\t3\t6\tFine",
        "3-6\tFine\n2 or less\tLame\tSpeed -1\tSlow",
        "| Roll | Name | Text | Effects |\n|---|---|---|---|\n| 1-2 | Lame | Slow | Speed -1 |\n"
        "| 3-6 | Fine | | |",
        "Roll;Name;Text;Effects\n1-2;Lame;Slow;Speed -1\n3-6;Fine;;",
        'Roll,Name,Text,Effects\n"1-2","Lame","Slow","Speed -1"\n3-6,Fine,,',
    ],
)
def test_a_table_is_read_however_it_is_laid_out(text):
    lame = Row(low=1, high=2, name="Lame", text="Slow", stats={"speed": -1})
    pasted = paste(text)
    assert pasted.table == replace(OWN, rows=(lame, Row(low=3, high=6, name="Fine")))
    assert pasted.remarks == []


def test_a_third_and_last_column_is_effects_or_text_by_what_it_holds():
    assert paste("1-6\tLame\tSpeed -1").table.rows[0].stats == {"speed": -1}
    assert paste("1-6\tLame\tIt limps").table.rows[0].text == "It limps"
    mixed = paste("1-3\tLame\tSpeed -1\n4\tSore\tIt limps\n5-6\tSad\tIt weeps")
    assert mixed.remarks == ["Column 3 could be text or effects. It is read as text."]


@pytest.mark.parametrize(
    "date", ["02-Mar", "3-Feb", "Feb-03", "02. Mrz", "2/3/2026", "02.03.26", "2026-03-02", "46083"]
)
def test_a_range_that_became_a_date_is_read_and_remarked_on(date):
    pasted = paste(f"2D6\tName\n{date}\tLow\n4-12\tHigh")
    assert ranges(pasted) == ["2–3", "4–12"]
    assert pasted.remarks == [
        f'"{date}" looks like a range that the spreadsheet made into a date. It is read as 2–3.'
    ]


def test_a_table_with_no_names_is_named_by_its_effects():
    pasted = paste("D6\tEffect\n1-6\tFV +1")
    assert pasted.table.rows == (Row(low=1, high=6, name="FV +1", stats={"fv": 1}),)
    assert pasted.remarks == ["No column has names, so column 2 names the rows too."]


def test_a_date_in_another_year_is_read_by_the_row_before_it():
    assert ranges(paste("1-10\tLow\n01/11/2020\tHigh")) == ["1–10", "11–20"]
    assert ranges(paste("Nov-36\tLow\n41-66\tHigh")) == ["11–36", "41–66"]


@pytest.mark.parametrize(
    ("rolls", "dice"), [("2-6 7-12", "2D6"), ("11-36 41-66", "D66"), ("3-9 10+", "3D6")]
)
def test_dice_that_are_not_named_are_worked_out_aloud(rolls, dice):
    pasted = paste("\n".join(f"{roll}\tThing" for roll in rolls.split()))
    check_table(pasted.table)
    assert pasted.remarks == [f"No dice are named. The rolls suit {dice}, so that is taken."]


def test_lines_and_columns_that_are_left_out_are_named():
    pasted = paste("Our injuries\n1\tA\ta\tFV +1\tp. 3\n2\nthree\tB\n4-6\tC")
    assert ranges(pasted) == ["1–2", "4–6"]
    assert pasted.remarks == [
        "Column 5 was left out.",
        'Line 1 has no roll, and was left out: "Our injuries".',
        'Line 4 has no roll, and was left out: "three B".',
        "2 is blank, so it goes with A.",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [(" \n", "no text"), ("Lame\tSlow", "no line has a roll"), ("1\ta\n" * 400, "300")],
)
def test_what_is_no_table_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        paste(text)


@pytest.mark.parametrize("game", ["iten", "rules-crusade", "dice-crusade"])
def test_the_built_in_tables_and_every_ability_make_the_round_trip(game):
    known = words(game)
    gains = Row(low=1, high=6, name="All", abilities=tuple(Club(game=game).context.abilities))
    for table in (*built_in_tables(game), replace(OWN, rows=(gains,))):
        pasted = table_from_text(table_to_text(table, known), replace(table, dice="D4"), known)
        assert (pasted.table, pasted.remarks) == (table, [])


def test_a_copy_has_no_formula_and_no_range_that_would_become_a_date():
    table = replace(OWN, rows=(Row(low=1, high=6, name="=1+1", text="-2 to all"),))
    assert table_to_text(table, WORDS).splitlines()[1] == "1 to 6\t'=1+1\t'-2 to all\t"


TEXTS = st.text("a1 ,;|\"'=-\t\n<é", max_size=8).map(str.strip)
AMOUNTS = st.integers(-9, 9).filter(bool)


@given(
    st.builds(
        Row,
        low=st.just(1),
        high=st.just(6),
        name=TEXTS.map(lambda text: " ".join(text.split())).filter(bool),
        text=TEXTS,
        stats=st.dictionaries(st.sampled_from(["grit", "fv"]), AMOUNTS),
        counters=st.dictionaries(st.sampled_from(["rep", "odd", "treasury"]), AMOUNTS),
        misses=st.integers(0, 9),
        capture=st.booleans(),
        grudge=st.booleans(),
        shows=st.booleans(),
    )
)
def test_any_row_makes_the_round_trip(row):
    table = replace(SCARS, rows=(row,))
    pasted = paste(table_to_text(table, WORDS), SCARS)
    assert (pasted.table, pasted.remarks) == (table, [])


CELLS = ["1", "2-6", "0", "99+", "Roll", "To", "Name", "Text", "FV +1", "Mar-3", '"', "", "d7", "²"]


@given(st.lists(st.sampled_from([*CELLS, *"\t\t\t\n\n,|"]), max_size=14).map("".join))
def test_any_text_is_read_or_refused(text):
    with suppress(Refusal):
        assert paste(text).table.rows
