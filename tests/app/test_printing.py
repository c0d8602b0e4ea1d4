from io import BytesIO

from PIL import Image
from pypdf import PdfReader

from crusade_manager.app.lists.files import samples
from crusade_manager.app.printing import layouts_for, print_lists
from crusade_manager.games import built_in_editions

EDITIONS = built_in_editions()


def test_a_card_gets_the_photo_of_its_own_unit():
    army = samples(EDITIONS, "iten")[0]
    photo = BytesIO()
    Image.new("RGB", (30, 40), "red").save(photo, "PNG")

    def photos(unit):
        return photo.getvalue() if unit == army.units[1] else None

    pdf = print_lists(EDITIONS, [army], "cards", "a4", photos).pdf
    (page,) = PdfReader(BytesIO(pdf)).pages
    assert [picture.image.size for picture in page.images] == [(30, 40)]


def test_lists_of_different_games_offer_the_layouts_of_each():
    armies = [samples(EDITIONS, game)[0] for game in ("asc", "dice-crusade")]
    assert {"roster", "blank-cards", "markers"} <= layouts_for(EDITIONS, armies).keys()


def test_squad_cards_explain_their_letters():
    pdf = print_lists(EDITIONS, samples(EDITIONS, "asc")[:1], "cards", "a4", lambda _: None).pdf
    assert "P: parries" in PdfReader(BytesIO(pdf)).pages[0].extract_text()
