import pytest
from msgspec.structs import replace

from crusade_manager.app.campaigns.league.roster_editor import RosterEditor
from crusade_manager.app.campaigns.league.side_lists import as_list, update_from_list
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import add_unit, remove_unit, renumbered
from crusade_manager.league.facts import Adjusted
from tests.league.club import HAND, sample_lists


def test_a_side_is_updated_from_its_own_edited_list(controller):
    update_from_list(RosterEditor(controller, 1), sample_lists()[HAND])
    assert RosterEditor(controller, 1).change is None
    army = as_list(controller.context, controller.league.side(1), careers=False)
    gone, like = army.units[1], army.units[-1]
    army = renumbered(add_unit(remove_unit(army, gone.key), replace(like, name="Newt")))
    update_from_list(RosterEditor(controller, 1), army)
    assert RosterEditor(controller, 1).title == f"{HAND} recruits Newt and dismisses {gone.name}"


def test_a_list_does_not_bring_back_the_dead(controller):
    army = as_list(controller.context, controller.league.side(1), careers=False)
    controller.add("A ruling", Adjusted(side=1, reason="Fell", figure=2, fate="dead"))
    with pytest.raises(Refusal, match=f"{army.unit(2).name} is dead"):
        update_from_list(RosterEditor(controller, 1), army)
