"""The page for a phone, in a real browser."""

import io
import re

import pytest
from msgspec.structs import replace
from PIL import Image

from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.sharing import ShareChoices, share
from crusade_manager.app.printing import list_sheets
from crusade_manager.core import sheets
from crusade_manager.core.lists import Unit, change_unit
from crusade_manager.games import GAMES, built_in_editions
from crusade_manager.printing import html, picture, posts

EDITIONS = built_in_editions()
MARKUP = '</title></style><script>document.title="ran"</script><img src="x.png"> {{ 7 * 7 }} &amp;'
SQUARE = sheets.Shape(points=((0, 0), (1, 0), (1, 1), (0, 1)), fill=0.8, hatch="cross", dashed=True)
EVERY_BLOCK = sheets.Sheet(
    title=MARKUP,
    blocks=(
        sheets.Heading(MARKUP),
        sheets.Paragraph((sheets.Dice(2, "red"), sheets.Break(), sheets.Boxes(2, MARKUP, 1))),
        sheets.Table((sheets.Column(MARKUP),), (((sheets.Shaded(MARKUP, 0.5),),),)),
        sheets.Definitions(((MARKUP, MARKUP),)),
        sheets.Cards((sheets.Card(title=MARKUP, photo=b"broken"),)),
        sheets.Markers(((MARKUP, 2),)),
        sheets.Chart((sheets.Series(MARKUP, ((0, 0), (3, 12))),), MARKUP, MARKUP),
        sheets.Drawing(
            width=4,
            depth=3,
            parts=(SQUARE, sheets.Caption(MARKUP, (2, 2), 1, 3)),
            key=((SQUARE, "A"),),
        ),
    ),
)


def page_of(army, photos=None):
    return share(EDITIONS, army, ShareChoices(form="page"), photos).text


def test_each_games_page_fits_a_phone_in_light_and_dark(phone):
    for game in GAMES:
        army = samples(EDITIONS, game)[1]
        page = phone(page_of(army))
        assert page.title() == army.name
        clipped = (
            "[...document.querySelectorAll('.table')].some(t => t.scrollWidth > t.clientWidth)"
        )
        assert not page.evaluate(clipped), game
    for scheme, colour in (("light", "rgb(243, 241, 236)"), ("dark", "rgb(20, 23, 30)")):
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == colour


def test_down_out_and_grenades_are_ticked_and_scripts_keep_the_ticks(phone, scripts):
    text = page_of(samples(EDITIONS, "iten")[1])
    page = phone(text)
    names = ("Orm: Knocked down", "4 × Plague Zombie: Out 3", "Corporal Rusk: Grenade")
    for name in names:
        page.get_by_label(name).first.check(force=True)
    assert page.locator("input:checked").count() == 3
    page.goto("about:blank")
    assert phone(text).locator("input:checked").count() == (3 if scripts else 0)
    page.get_by_label("Orm: Out").check(force=True)
    page.get_by_role("button", name="Clear the ticks").click(force=True)
    assert page.locator("input:checked").count() == 0


@pytest.mark.parametrize("scripts", [True])
def test_a_players_text_stays_text_and_photos_are_in_the_file(phone):
    army = replace(samples(EDITIONS, "iten")[0], name=MARKUP, notes="W" * 200)
    army = change_unit(army, 1, name=MARKUP, notes=MARKUP)
    photo = io.BytesIO()
    Image.new("RGB", (40, 50), "red").save(photo, "PNG")
    page = phone(page_of(army, lambda unit: photo.getvalue() if unit.key == 1 else None))
    assert page.title() == page.locator("article h2").first.inner_text() == MARKUP
    assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [40]


@pytest.mark.parametrize("scripts", [True])
def test_every_block_and_every_roster_fits_a_phone(phone):
    armies = [samples(EDITIONS, game)[0] for game in GAMES]
    page = phone(html.render([EVERY_BLOCK, *list_sheets(EDITIONS, armies, "roster", None)]))
    assert page.title() == MARKUP
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)
    assert (page.locator("figure").count(), page.locator("input:checked").count()) == (2, 1)


def test_every_block_is_also_drawn_in_a_picture_and_written_in_a_post():
    assert {type(block) for block in EVERY_BLOCK.blocks} == set(sheets.Block.__args__)
    assert Image.open(io.BytesIO(picture.render(EVERY_BLOCK).png)).width == 1360
    assert f"» {MARKUP}: 0, 12" in posts.render(EVERY_BLOCK, "plain")


def test_each_named_member_and_each_blip_has_boxes_of_its_own(phone):
    gear, names = ("krak-grenade",), ("Ann", "Bob", "Cy")
    troopers = Unit(key=1, type="stormtrooper", count=3, gear=gear, members=names)
    page = phone(page_of(replace(samples(EDITIONS, "iten")[0], units=(troopers,), options=())))
    assert "Radical" in page.locator("header").first.inner_text()
    below = 0
    for name in names:
        title = page.locator("footer").get_by_text(name).bounding_box()
        boxes = [box.bounding_box() for box in page.get_by_label(f", {name}: ").all()]
        assert len(boxes) == 3
        assert min(each["y"] for each in (title, *boxes)) >= below
        below = max(box["y"] + box["height"] for box in boxes)
    page = phone(page_of(samples(EDITIONS, "asc")[-1]))
    assert all(page.get_by_label(re.compile(f"Blip {letter}( 1)?$")).count() for letter in "ABCD")
