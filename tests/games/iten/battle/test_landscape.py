"""Hills, water, and terrain of other shapes than upright rectangles."""

import pytest
from msgspec.structs import replace

from crusade_manager.battle.board import WADING, Board, Feature
from crusade_manager.battle.editing import angled
from crusade_manager.battle.orders import Order
from crusade_manager.battle.runner import fight
from crusade_manager.battle.setup import STANDARD
from crusade_manager.games.iten.battle.orders.deployment import area_round, fits
from crusade_manager.games.iten.battle.sight import view

TROOPER = "Stormtrooper: Carapace Armour, Lasgun"
APART = [(10, 10), (10, 20)]
RIVER = Feature("water", 0, 11, 48, 8, WADING)
RIDGE = Feature("hill", 0, 11, 48, 8, 2)
WOOD = Feature("soft", 0, 11, 48, 8, 3)


def cover_of(game, features, ours, theirs):
    g = game([TROOPER], [TROOPER], at=[ours, theirs], features=features)
    seen = view(g.position, g[1], g[2])
    return seen and seen.cover


@pytest.mark.parametrize(
    ("feature", "furthest"),
    [
        (RIVER, 15),
        (replace(RIVER, counts_as="none"), 16),
        (RIDGE, 14),
        (replace(RIDGE, counts_as="soft"), 13),
        (replace(WOOD, counts_as="hard"), 13),
        (replace(WOOD, kind="hard", counts_as="soft"), 15),
    ],
)
def test_a_move_pays_for_the_agreed_cover_and_for_going_uphill(game, feature, furthest):
    g = game([TROOPER], [TROOPER], at=APART, features=[feature]).move()
    assert not g.refusal(Order("move", 1, at=(10, furthest)))
    assert g.refusal(Order("move", 1, at=(10, furthest + 0.2)))


def test_going_along_or_down_a_hill_is_free(game):
    g = game([TROOPER], [TROOPER], at=[(10, 14), (40, 40)], features=[RIDGE]).move()
    assert not g.refusal(Order("move", 1, at=(16, 14)))
    assert not g.refusal(Order("move", 1, at=(10, 8)))


def test_water_covers_a_wader_however_far_out_and_hides_nobody_beyond(game):
    assert cover_of(game, [RIVER], (10, 10), (10, 17)) == "soft"
    assert cover_of(game, [RIVER], *APART) == "none"
    assert cover_of(game, [WOOD], (10, 10), (10, 17)) is None


def test_a_hill_hides_what_is_behind_it_and_lifts_what_is_on_it(game):
    crates = Feature("hard", 0, 21, 48, 1, 2)
    assert cover_of(game, [RIDGE], *APART) is None
    assert cover_of(game, [RIDGE], (10, 10), (10, 18)) == "none"
    assert cover_of(game, [crates], (10, 18), (10, 34)) is None
    assert cover_of(game, [RIDGE, crates], (10, 18), (10, 34)) == "none"
    assert cover_of(game, [RIDGE, replace(crates, y=14)], (10, 12), (10, 18)) is None
    assert cover_of(game, [replace(RIDGE, counts_as="hard")], (10, 5), (10, 12)) == "hard"


def test_the_corner_of_a_round_wood_is_open_ground(game):
    wood = Feature("soft", 10, 10, 10, 10, 3, round=True)
    assert cover_of(game, [wood], (5, 5), (10.8, 10.8)) == "none"
    assert cover_of(game, [wood], (5, 5), (12, 12)) == "soft"


def test_a_turned_building_is_manned_within_its_own_walls(game):
    house = Feature("building", 20, 20, 8, 8, 3, angle=45)
    g = game([TROOPER], [TROOPER], at=[None, None], features=[house])
    area = area_round(house, (1,))
    assert fits(g.position, area, g[1], (24, 19.6), ())
    assert not fits(g.position, area, g[1], (20.2, 20.2), ())


def test_bots_fight_for_a_turned_building_across_a_river(game):
    house = Feature("building", 20, 20, 8, 8, 3), Feature("door", 23, 20, 2, 0, open=True)
    board = angled(Board(48, 48, features=(*house, RIVER, replace(RIDGE, y=31))), 0, 30)
    g = game([f"3 {TROOPER}"], [f"5 {TROOPER}"], [TROOPER], board=board, scenario="fort-apache")
    assert any(fate.lost for fate in fight(g.engine, 1, (STANDARD,) * 3).fates)
