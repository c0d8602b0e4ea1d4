"""Models that are held back or wait at the Entry Points, and how such a battle ends."""

import pytest

from crusade_manager.games.asc.assault.battles import casualties
from crusade_manager.games.asc.battle import turns
from crusade_manager.games.asc.battle.results import result_of
from tests.games.asc.battle.rig import DONE, Rig, dead


def one_aboard():
    rig = Rig("marine marine", "genestealer")
    return rig, rig.put(rig.marines[0], 0, 4), rig.put(rig.tyranids[0], 1, 4)


def test_losing_all_on_the_board_is_not_called_a_withdrawal():
    rig, marine, stealer = one_aboard()
    rig.tyranids_turn().finish(rig.order("fight", stealer, marine), 12, 12, 12, 1, DONE)
    assert dead(marine)
    result = result_of(rig.position, turns.ending(rig.position))
    assert result.reason == (
        "The last Marine on the board was lost, and those at the Entry Points were driven back."
    )
    assert casualties(rig.engagement, rig.outcome(turns.ending(rig.position))) == ["squad-A/1"]


def test_it_is_a_withdrawal_if_the_last_marine_walks_off():
    rig = Rig("marine marine", "genestealer")
    first, last = rig.put(rig.marines[0], 4, 0), rig.put(rig.marines[1], 0, 4)
    stealer = rig.put(rig.tyranids[0], 5, 0)
    rig.state.opened = (rig.cell(-1, 4),)
    rig.finish(rig.order("fight", first, stealer), 1, 12, 12, 12, rig.order("move", last, (-2, 4)))
    assert (dead(first), turns.ending(rig.position)) == (True, "withdrew")


def test_the_marines_are_warned_while_some_are_aboard_and_others_wait():
    def warnings():
        return rig.engine.menu(rig.state, rig.request, 0).reminders

    rig, marine, stealer = one_aboard()
    assert warnings() == (
        "If the Marine on the board is lost, the battle ends, even with models at the Entry"
        " Points.",
    )
    rig.finish(rig.order("fight", marine, stealer), 1, 12, 12, 12)
    assert "Unless a Marine leaves the Entry Points" in warnings()[0]
    assert "End the turn, and the battle" in rig.commands(marine)
    rig.put(rig.marines[1], 0, 0)
    assert warnings() == ()


@pytest.mark.parametrize("companion", [False, True])
def test_those_who_are_held_back_outlive_a_wipe_out(companion):
    rig = Rig("marine marine | scout scout", "ork", companion=companion)
    first, second, scout, _ = rig.marines
    rig.finish(rig.order("hold-back", scout, option="squad"), rig.order("hold-back", second))
    assert rig.refusal("hold-back", first)
    assert rig.refusal("move", second, (0, 4))
    first.where = "lost"
    assert turns.ending(rig.position) == "wiped-out"
    assert casualties(rig.engagement, rig.outcome("wiped-out")) == ["squad-A/1"]


def test_nobody_is_held_back_from_an_ambush_or_once_a_model_has_acted():
    rig = Rig("marine marine marine", "ork")
    assert rig.refusal("hold-back", rig.marines[1]) == ""
    rig.finish(rig.order("done", rig.marines[0]))
    assert rig.refusal("hold-back", rig.marines[1])
    rig = Rig("marine marine", "ork", None)
    assert rig.refusal("hold-back", rig.marines[1])


def test_the_marines_finish_their_turn_while_blips_can_still_teleport_to_the_nexus():
    rig = Rig("marine", "genestealer", "teleporter-nexus", late=("blip-A",))
    rig.put(rig.marines[0], 1, 4)
    assert rig.play().question.kind == "turn"


def test_a_sergeant_who_is_held_back_adds_nothing_to_that_turns_extra_actions():
    rig = Rig("marine-sergeant marine | marine-sergeant marine", "ork")
    rig.state.side_turn = 0
    rig.run(turns.begin_turn, 9)
    extras = [rig.state.extras]
    for model in rig.marines[:3]:
        rig.finish(rig.order("hold-back", model))
        extras.append(rig.state.extras)
    assert extras == [3, 2, 2, 2]
    assert rig.state.extras_die == 9
