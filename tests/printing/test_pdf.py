import re
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfReader

from crusade_manager.core.sheets import (
    Boxes,
    Break,
    Card,
    Cards,
    Chart,
    Column,
    Definitions,
    Dice,
    Heading,
    Markers,
    Paragraph,
    Series,
    Shaded,
    Sheet,
    Table,
    Text,
)
from crusade_manager.printing import fonts
from crusade_manager.printing.pdf import render
from crusade_manager.printing.text import natural_width, typeset

COLUMNS = (Column("Name", 2), Column("Value", 1, "right"))


def printed(*blocks, paper="a4", title="Title", **more):
    return render([Sheet(title=title, blocks=blocks, **more)], paper)


def pages(result):
    return PdfReader(BytesIO(result.pdf)).pages


def texts(result):
    return [page.extract_text() for page in pages(result)]


def assert_on_the_paper(result):
    """Each string starts at least 4 mm inside the page."""
    for page in pages(result):
        content = page.get_contents().get_data().decode("latin-1")
        starts = re.findall(r"1 0 0 1 (\S+) (\S+) Tm", content)
        assert starts
        for x, y in starts:
            assert 12 < float(x) < page.mediabox.width - 12
            assert 12 < float(y) < page.mediabox.height - 12


@pytest.mark.parametrize(
    ("paper", "landscape", "size"),
    [("a4", False, (595, 842)), ("letter", False, (612, 792)), ("letter", True, (792, 612))],
)
def test_paper_sizes(paper, landscape, size):
    box = pages(printed(paper=paper, landscape=landscape))[0].mediabox
    assert (round(box.width), round(box.height)) == size


@pytest.mark.parametrize("name", ["Łukasz", "Борис", "Ζωή", "Bob <the Knife>", "<b>&amp; (a\\"])
def test_names_print_as_typed_everywhere(name):
    result = printed(
        Heading(name),
        Paragraph(name),
        Table(COLUMNS, (((name, "1"),),)),
        Definitions(((name, "means"),)),
        Cards((Card(title=name),)),
        title=name,
    )
    assert texts(result)[0].count(name) == 7
    assert result.missing == ""


def test_a_decomposed_accent_prints_as_one_letter():
    assert "Zoë" in texts(printed(Paragraph("Zoe\u0308\x00")))[0]


def test_another_script_is_printed_or_reported():
    result = printed(Paragraph("李小龍"))
    assert result.missing in ("", "李小龍")
    assert ("李小龍" in texts(result)[0]) is (result.missing == "")


def test_characters_without_a_font_are_reported_once_each(monkeypatch):
    monkeypatch.setattr(fonts, "_candidates", lambda character: iter(()))
    assert printed(Paragraph("Ann ᚠᚢᚠ"), title="ᚢ").missing == "ᚢᚠ"


def test_a_script_that_would_come_out_backwards_is_reported():
    assert printed(Paragraph("דן")).missing == "דן"


def test_a_long_table_repeats_its_header_keeps_groups_whole_and_numbers_its_pages():
    groups = tuple(((f"first{n}.", "1"), (f"second{n}.", "2")) for n in range(90))
    found = texts(printed(Table(COLUMNS, groups)))
    assert len(found) > 2
    for number, text in enumerate(found, 1):
        assert "Name Value" in text
        assert f"Page {number} of {len(found)}" in text
        assert re.findall(r"first(\d+)", text) == re.findall(r"second(\d+)", text)
    assert re.findall(r"first(\d+)", "".join(found)) == [str(n) for n in range(90)]


@pytest.mark.parametrize("lines", range(58, 63))
def test_a_heading_stays_with_what_follows(lines):
    found = texts(printed(Paragraph("x\n" * lines), Heading("Rules"), Paragraph("body\n" * 40)))
    assert [("Rules" in text) for text in found] == [("body" in text) for text in found]


def test_terms_read_down_each_column_and_fill_each_page():
    terms = Definitions(tuple((f"Term{n}.", "word " * (n % 20)) for n in range(150)))
    result = printed(Paragraph("x\n" * 40), Heading("Rules"), terms)
    found = texts(result)
    assert "Term5." in found[0]
    assert re.findall(r"Term(\d+)", "".join(found)) == [str(n) for n in range(150)]
    assert_on_the_paper(result)


def test_a_title_longer_than_a_page_loses_nothing():
    result = printed(Paragraph("End"), title="a" * 100 + " Q\n" * 200, subtitle="Q" * 300)
    assert "".join(texts(result)).count("Q") >= 500
    assert "End" in texts(result)[-1]
    assert_on_the_paper(result)


def test_a_sheet_that_nearly_fits_is_brought_onto_one_page():
    assert printed(Paragraph("x\n" * 66)).pages == 1


@pytest.mark.parametrize(
    "place",
    [
        lambda text: Paragraph(text),
        lambda text: Table(COLUMNS, (((text, "1"),),)),
        lambda text: Definitions((("Term", text),)),
        lambda text: Cards((Card(title=text),)),
        lambda text: Cards((Card(title="A", blocks=(Paragraph(text),)),), "squad"),
    ],
)
def test_text_longer_than_a_page_loses_nothing(place):
    result = printed(place("Q" * 900 + " Q\n" * 200), paper="letter")
    assert "".join(texts(result)).count("Q") == 1100
    assert_on_the_paper(result)


def test_cards_stay_whole_and_grow():
    cards = tuple(
        Card(title=f"top{n}.", blocks=(Paragraph("line\n" * 3 * n),), footer=f"end{n}.")
        for n in range(14)
    )
    found = texts(printed(Cards(cards)))
    assert all(re.findall(r"top(\d+)", t) == re.findall(r"end(\d+)", t) for t in found)
    assert "".join(found).count("line") == 3 * sum(range(14))


def test_a_photo_is_drawn_and_a_broken_one_is_left_out():
    photo = BytesIO()
    Image.new("RGB", (900, 1200), "red").save(photo, "JPEG")
    cards = (Card(title="A", photo=photo.getvalue()), Card(title="B", photo=b"broken"))
    (image,) = pages(printed(Cards(cards)))[0].images
    assert image.image.height < 300


def test_a_table_too_wide_for_the_page_repeats_its_first_column():
    columns = (Column("Mine"), *(Column(f"Foe{n}.") for n in range(40)))
    row = ("Vell", *(Shaded(f"{n}%", n / 40) for n in range(40)))
    result = printed(Table(columns, ((row,),)))
    (text,) = texts(result)
    assert text.count("Vell") > 1
    assert re.findall(r"(\d+)%", text) == re.findall(r"Foe(\d+)\.", text) == [*map(str, range(40))]
    assert_on_the_paper(result)


def test_markers_and_charts():
    chart = Chart((Series("The Hand", ((1, -3), (2, 48))),), "Game", "VP")
    (text,) = texts(printed(Markers((("Jammed", 11),)), chart, Chart(())))
    assert text.count("Jammed") == 11
    assert {"The", "Hand", "Game", "VP", "50", "−10"} <= set(text.split())


def test_spans_are_spaced_like_a_sentence():
    content = (Text("Vell", "bold"), Text(", leader"), Text("of men"), Break(), Text("next"))
    assert "Vell, leader of men\nnext" in texts(printed(Paragraph(content)))[0]


def test_boxes_and_dice_take_room_and_wrap():
    assert natural_width((Dice(3, "red"),)) == pytest.approx(3 * natural_width((Dice(1),)))
    assert typeset((Boxes(40, "Ammo"),), 100).height > 3 * typeset("Ammo", 100).height


@settings(max_examples=15)
@given(st.text(max_size=8))
def test_any_text_can_be_printed_anywhere(text):
    card = Card(title=text, corner=text, stats=((text, text),), footer=(Boxes(1, text),))
    table = Table((Column(text),), ((((Text(text), Text(text, "quiet")),),), ()))
    result = printed(table, Cards((card,)), Markers(((text, 1),)), title=text)
    assert len(pages(result)) == result.pages == 1


def test_a_name_after_a_tick_box_wraps_under_itself():
    cell = Boxes(1), Text("Marine with Missile Launcher")
    box, first, second = typeset(cell, natural_width(cell) - 5).elements
    assert first.x == second.x > box.x
