from io import BytesIO
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image

from crusade_manager.app.lists.files import samples
from crusade_manager.app.miniatures import miniature_links, photos
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.app.miniatures.list_suggestions import suggest_lists
from crusade_manager.app.rules import entries, packs
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import Unit, change_unit
from crusade_manager.core.miniatures import Miniature
from crusade_manager.games import GAMES, built_in_editions

EDITIONS = built_in_editions()
SERVANTS = "servants-of-the-emperor"


def owned(troop, *gear, count=1, game="iten"):
    return Miniature(name=troop, count=count, game=game, model=Unit(type=troop, gear=gear))


def blank(limit=200, faction=SERVANTS, game="iten"):
    edition = EDITIONS[game]
    return replace(edition.rules.new_list(edition.catalogue, "Trial", faction), limit=limit)


def shelf_from(game, armies):
    found = (miniatures.from_unit(EDITIONS[game], a, unit) for a in armies for unit in a.units)
    return {str(number): miniature for number, miniature in enumerate(found)}


def listed(workspace, miniature):
    (key,) = miniatures.add_miniatures(workspace, "Add", [miniature])
    return miniature_links.add_miniature(EDITIONS["iten"], blank(), key, miniature)


def flags(workspace, army):
    return [flag.message for flag in miniature_links.shelf_notes(workspace, EDITIONS["iten"], army)]


def test_a_figure_is_flagged_for_its_gear_and_for_its_number(workspace):
    army = listed(workspace, owned("stormtrooper", "carapace-armour", "hellgun", count=2))
    assert flags(workspace, change_unit(army, 1, gear=("hellgun", "carapace-armour"))) == []
    assert flags(workspace, change_unit(army, 1, abilities=("stalwart",), count=2)) == []
    assert flags(workspace, change_unit(army, 1, gear=("carapace-armour", "bolter"), count=3)) == [
        "Stormtrooper: has Bolter, where the miniature has Hellgun.",
        "The list uses 3 of stormtrooper, and you own 2.",
    ]


def test_naming_the_default_armour_is_no_difference(workspace):
    army = listed(workspace, owned("interrogator", "sword"))
    assert flags(workspace, change_unit(army, 1, gear=("sword", "just-clothing"))) == []


def test_a_binned_miniature_is_flagged_and_a_stranger_s_is_not(workspace):
    army = listed(workspace, owned("interrogator", count=2))
    workspace.set_binned("Delete", workspace.documents(miniatures.MINIATURE), True)
    assert flags(workspace, army) == ["Interrogator: its miniature is in the bin."]
    assert flags(workspace, change_unit(army, 1, miniature="unknown")) == []


def test_a_miniature_outlives_its_pack_with_the_pack_s_last_values(workspace):
    edition = workspace.editions["iten"]
    lance = replace(entries.copy_entry(edition.catalogue, edition.catalogue["sword"]), cost=3)
    packs.save_entry(workspace, "iten", lance, "New")
    edition, unit = workspace.editions["iten"], Unit(type="interrogator", gear=(lance.id,))
    (key,) = miniatures.add_miniatures(
        workspace, "Add", [miniatures.from_unit(edition, blank(), unit)]
    )
    packs.save_entry(workspace, "iten", replace(lance, cost=30), "Edit")
    packs.bin_pack(workspace, *packs.packs(workspace))
    edition = workspace.editions["iten"]
    army = miniature_links.add_miniature(
        edition, blank(), key, miniatures.open_miniature(workspace, key)
    )
    assert lance.id not in edition.catalogue
    assert edition.price(army).total == 19 + 30


@pytest.mark.parametrize("game", GAMES)
def test_the_shelf_makes_legal_lists_at_least_as_full_as_the_samples_that_stocked_it(game):
    armies = samples(EDITIONS, game)
    shelf = shelf_from(game, armies)
    for army in armies[:3]:
        found = suggest_lists(
            EDITIONS[game], blank(army.limit, army.faction, game), shelf, work=3000
        )
        totals = [each.priced.total for each in found.suggestions]
        assert totals == sorted(totals, reverse=True)
        assert totals[0] >= EDITIONS[game].price(army).total
        for each in found.suggestions:
            assert EDITIONS[game].price(each.army).legal
            assert all(
                n <= shelf[key].count for key, n in miniature_links.in_use(each.army).items()
            )


@pytest.mark.parametrize("seed", range(5))
def test_on_a_small_shelf_no_legal_list_comes_closer(seed):
    random, edition = Random(seed), EDITIONS["iten"]
    types = ["inquisitor", "interrogator", "space-marine", "adeptus-arbites", "interrogator"]
    guns = ["bolter", "lasgun", "plasmagun", "meltagun", "sword"]
    shelf = {
        str(n): owned(troop, random.choice(guns), count=random.randint(1, 2))
        for n, troop in enumerate(types)
    }
    start, best = blank(random.randint(110, 190)), 0
    for counts in product(*(range(each.count + 1) for each in shelf.values())):
        army = start
        for key, count in zip(shelf, counts, strict=True):
            for _ in range(count):
                army = miniature_links.add_miniature(edition, army, key, shelf[key])
        priced = edition.price(army)
        best = max(best, priced.total * priced.legal)
    assert suggest_lists(edition, start, shelf).suggestions[0].priced.total == best


def test_a_god_is_chosen_when_the_miniatures_need_one():
    shelf = {"a": owned("chaos-agent"), "z": owned("plague-zombie", count=9)}
    best = suggest_lists(EDITIONS["iten"], blank(100, "enemies-of-man"), shelf).suggestions[0]
    assert (best.army.options, best.priced.legal) == (("nurgle",), True)


def test_a_cap_on_numbers_is_kept_though_the_limit_is_far_off():
    edition = EDITIONS["asc"]
    shelf = {"squads": owned("tactical-squad", count=40, game="asc")}
    best = suggest_lists(edition, blank(9000, "space-marines", "asc"), shelf, work=600).suggestions[
        0
    ]
    assert best.priced.total == 24 * 150


def test_with_no_legal_list_it_says_why():
    shelf = {"a": owned("interrogator", count=9), "b": owned("chaos-cultist")}
    found = suggest_lists(EDITIONS["iten"], blank(), shelf)
    assert found.suggestions == ()
    assert "Nobody here may lead" in found.obstacles[0]
    assert "Enemies of Man" in found.left_out["b"]


def encoded(picture, kind, **options):
    data = BytesIO()
    picture.save(data, kind, **options)
    return data.getvalue()


def test_a_photo_is_turned_upright_scaled_down_and_stripped_of_its_tags():
    sideways = Image.new("RGB", (2400, 1200), "blue")
    sideways.paste("red", (0, 0, 1200, 1200))
    tags = Image.Exif()
    tags[0x0112], tags[0x010F] = 6, "A camera"
    kept = Image.open(BytesIO(photos.stored_jpeg(encoded(sideways, "JPEG", exif=tags))))
    assert (kept.size, dict(kept.getexif())) == ((400, 800), {})
    assert kept.getpixel((200, 100))[0] > 200


@pytest.mark.parametrize(
    ("mode", "colour", "grey"), [("RGBA", (0, 0, 0, 0), 255), ("I;16", 32768, 128), ("1", 0, 0)]
)
def test_transparent_and_deep_pictures_keep_their_look(mode, colour, grey):
    kept = Image.open(BytesIO(photos.stored_jpeg(encoded(Image.new(mode, (9, 9), colour), "PNG"))))
    assert kept.getpixel((4, 4)) == pytest.approx((grey,) * 3, abs=2)


def test_what_is_no_usable_picture_is_refused(monkeypatch):
    whole = encoded(Image.effect_noise((200, 200), 50), "JPEG")
    for data, message in ((b"text", "not a picture"), (whole[:2000], "cut short")):
        with pytest.raises(Refusal, match=message):
            photos.stored_jpeg(data)
    monkeypatch.setattr(photos, "MAX_MEGAPIXELS", 0)
    with pytest.raises(Refusal, match="too large"):
        photos.stored_jpeg(whole)
