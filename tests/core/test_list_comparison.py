"""Two lists side by side."""

import pytest
from msgspec.structs import replace

from crusade_manager.app.lists.files import samples
from crusade_manager.core.list_comparison import compare_lists
from crusade_manager.core.lists import Unit, add_unit
from crusade_manager.games import GAMES, built_in_editions


def compared(left, right):
    editions = built_in_editions()
    return compare_lists(editions[left.game], left, editions[right.game], right)


def retinue(*units):
    army = replace(samples(built_in_editions(), "iten")[0], units=())
    for unit in (Unit(type="inquisitor"), *units):
        army = add_unit(army, unit)
    return army


def trooper(*gear, **values):
    return Unit(type="stormtrooper", gear=gear, **values)


def test_rows_pair_by_name_then_by_kit_then_by_type():
    left = retinue(
        trooper("hellgun", name="Anna"), trooper("lasgun", count=2), trooper("laspistol", "sword")
    )
    right = retinue(
        trooper("sword", "bolter"), trooper("lasgun", count=3), trooper("lasgun", name="Anna")
    )
    _, anna, group, swordsman = compared(left, right).units
    assert anna.differences[:2] == ("Loses Hellgun", "Gains Lasgun")
    assert group.differences == ("Count: 2 → 3",)
    assert swordsman.differences[:2] == ("Loses Laspistol", "Gains Bolter")


def test_a_group_is_the_same_as_its_figures_in_rows_and_the_bench_is_left_out():
    apart = retinue(trooper("lasgun", "sword"), trooper("sword", "lasgun"))
    together = retinue(trooper("lasgun", "sword", count=2))
    comparison = compared(apart, replace(together, bench=(trooper(key=9),)))
    assert comparison.headline == "These lists have the same figures, gear and total."


def test_a_figure_that_one_list_lacks():
    comparison = compared(retinue(), retinue(trooper()))
    row = comparison.units[-1]
    assert (row.verdict, row.left, row.points) == ("right only", "", comparison.whole.points)
    assert "Figures: 1 → 2" in comparison.whole.differences
    assert f"costs {row.points} points more" in comparison.headline


@pytest.mark.parametrize("game", GAMES)
def test_the_rows_account_for_the_whole_difference(game):
    editions = built_in_editions()
    left = samples(editions, game)[0]
    assert {row.verdict for row in compared(left, left).units} == {"same"}
    for right in (army for other in GAMES for army in samples(editions, other)[:2]):
        old, new = (editions[army.game].price(army) for army in (left, right))
        units = sum(unit.total for unit in new.units) - sum(unit.total for unit in old.units)
        comparison = compared(left, right)
        assert sum(row.points for row in comparison.units) == units
        assert comparison.whole.points == new.total - old.total
