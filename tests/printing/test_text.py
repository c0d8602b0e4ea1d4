import pytest

from crusade_manager.core.sheets import Boxes, Dice
from crusade_manager.printing.text import natural_width, typeset


def test_numbered_tick_boxes_fill_each_line_alike():
    tracks = tuple(Boxes(2, str(number)) for number in range(1, 7))
    width = natural_width(tracks[:2])
    assert len(typeset(tracks, width).elements) == 3


@pytest.mark.parametrize("pool", [(Dice(10),), (Dice(6),), (Dice(4, "red"), Dice(12, "white"))])
def test_the_dice_of_one_roll_stay_on_one_line_of_a_narrow_column(pool):
    assert len(typeset(pool, 80, 10).elements) == 1
