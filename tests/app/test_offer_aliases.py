import pytest

from crusade_manager.app.lists.offer_search import find_offers
from crusade_manager.games import built_in_editions


@pytest.mark.parametrize(
    ("typed", "name", "count"),
    [("nobz", "Ork Nob", 1), ("5 boyz", "Ork Boy", 5), ("grots", "Gretchin", 1)],
)
def test_the_builder_finds_a_type_by_its_other_names(typed, name, count):
    edition = built_in_editions()["iten"]
    catalogue = edition.catalogue
    army = edition.rules.new_list(catalogue, "Mob", catalogue.find("Orks", "faction").id)
    offers = edition.rules.offers(catalogue, army)
    found = find_offers(offers, typed)
    assert (offers[found.meant(offers)].name, found.count, found.is_guess) == (name, count, False)
