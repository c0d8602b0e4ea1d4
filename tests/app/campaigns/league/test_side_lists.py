import pytest
from msgspec.structs import replace

from crusade_manager.app.campaigns.league.roster_editor import RosterEditor
from crusade_manager.app.campaigns.league.side_lists import as_list, as_shown, update_from_list
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import add_unit, remove_unit, renumbered
from crusade_manager.league.facts import Adjusted
from crusade_manager.league.growth_facts import Foe, Outcome, OutcomeApplied
from tests.league.club import HAND, SORE, sample_lists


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


def test_a_side_that_is_shared_says_who_is_captive_and_what_is_left(controller):
    leader = controller.league.side(1).leader
    assert as_shown(controller.context, controller.league.side(1))[1] == ""
    taken = Outcome(name="Captured", capture=True, foe=Foe(side=2, name=""))
    controller.add("Taken", OutcomeApplied(side=1, figure=leader, name="", outcome=taken))
    side = controller.league.side(1)
    army, remark = as_shown(controller.context, side)
    captive, deputy = side.living[leader], side.living[side.acting_leader]
    assert army.unit(leader).notes.startswith(f"Captive of {SORE}.")
    assert remark == f"Out of the next game: {captive.name}"
    assert f"That leaves {side.value - captive.points} points, led by {deputy.name}." in army.notes


def test_a_side_that_is_shared_does_not_name_a_figure_after_its_type(controller):
    army = sample_lists()[HAND]
    controller.join(replace(army, name="Plain", units=(replace(army.units[0], name=""),)))
    side = controller.league.side(4)
    assert as_list(controller.context, side).units[0].name
    assert not as_shown(controller.context, side)[0].units[0].name
