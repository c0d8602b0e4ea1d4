"""The picture for a chat."""

from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.shared_sheets import picture_sheet
from crusade_manager.app.lists.sharing import ShareChoices, share
from crusade_manager.core.bench import bench_units
from crusade_manager.core.lists import change_unit
from crusade_manager.games import built_in_editions
from crusade_manager.printing import posts

EDITIONS = built_in_editions()


def words_in_picture(army):
    sheet = picture_sheet(EDITIONS, army, None)
    footers = [card.footer for block in sheet.blocks for card in getattr(block, "cards", ())]
    return posts.render(sheet, "plain") + repr(footers)


def test_it_has_the_players_names_for_members_and_items_and_no_bench():
    army = bench_units(samples(EDITIONS, "iten")[1], {2})
    army = change_unit(army, 4, members=("Grak", "Snik"), item_names={"autogun": "Scrap rifle"})
    words = words_in_picture(army)
    assert "Grak and Snik" in words
    assert "Scrap rifle (Autogun)" in words
    assert "Orm" not in words


def test_it_counts_models_in_place_of_boxes_and_names_what_has_no_card():
    words = words_in_picture(samples(EDITIONS, "asc")[4])
    assert "5 × Tyranid Blip: 200 points." in words
    assert "5 × Ork:" in words
    assert "☐" not in words


def test_it_names_the_characters_that_it_cannot_draw():
    army = change_unit(samples(EDITIONS, "iten")[0], 1, name="א")
    assert "U+05D0" in share(EDITIONS, army, ShareChoices(form="picture")).notice
