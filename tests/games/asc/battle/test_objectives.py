"""Ambushes, the six objectives, teleporting, and how a battle ends."""

import pytest

from crusade_manager.games.asc.battle import turns
from crusade_manager.games.asc.battle.results import result_of
from crusade_manager.games.asc.battle.state import MARINES, TYRANIDS
from tests.games.asc.battle.rig import BOLTER, DONE, Rig, dead


def near(objective, marine="marine", x=12, **options):
    rig = Rig(marine, "ork", objective, **options)
    return rig, rig.put(rig.marines[0], x, 4)


@pytest.mark.parametrize(
    ("objective", "armour"),
    [
        ("energy-cortex", 14), ("sensory-cluster", 12), ("respiratory-vent", 14),
        ("teleporter-nexus", 13), ("dermal-sphincter", 16), ("hive-mind-synapse", 14),
    ],
)  # fmt: skip
def test_an_objective_falls_to_its_armour_and_still_blocks_the_way(objective, armour):
    for face, destroyed in ((armour - 8, False), (armour - 7, True)):
        rig, terminator = near(objective, "terminator", 13)
        rig.finish(rig.order("fight", terminator, rig.state.objective), face, DONE)
        assert rig.outcome().destroyed == destroyed
    assert not rig.position.has_line(rig.cell(13, 4), rig.cell(15, 4))
    assert result_of(rig.position, "withdrew").winner == MARINES


def test_the_cortex_fells_a_model_and_then_kills_it():
    rig, marine = near("energy-cortex", x=8)
    rig.state.extras = 1
    rig.finish(rig.order("overwatch", marine), 3)
    assert (marine.prone, marine.overwatch) == (True, False)
    rig.finish(rig.order("stand", marine), 3)
    assert dead(marine)


def test_a_model_that_passes_its_second_roll_is_as_it_was():
    rig, marine = near("energy-cortex")
    rig.state.extras = 1
    rig.finish(rig.order("overwatch", marine), 1, rig.order("stand", marine), 4, DONE)
    assert (marine.prone, marine.effects) == (False, ())


@pytest.mark.parametrize(
    ("model", "x", "destroyed"),
    [("marine", 7, False), ("terminator", 8, False), ("marine", 8, True)],
)
def test_the_cortex_spares_the_distant_and_terminators_and_dies_with_it(model, x, destroyed):
    rig, marine = near("energy-cortex", model, x)
    rig.state.objective.destroyed = destroyed
    assert rig.finish(rig.order("overwatch", marine)).marines[0].overwatch


def test_the_vent_cuts_sight_to_one_square_in_its_section():
    rig, marine = near("respiratory-vent", x=11)
    ork = rig.put(rig.tyranids[0], 13, 3)
    assert rig.refusal("snap", marine, ork, BOLTER)
    assert rig.position.sees(marine, rig.cell(12, 3))
    assert rig.position.has_line(rig.cell(0, 0), rig.cell(8, 8))
    rig.state.objective.destroyed = True
    assert rig.refusal("snap", marine, ork, BOLTER) == ""


@pytest.mark.parametrize(
    ("objective", "destroyed", "fallen", "extras"),
    [
        ("hive-mind-synapse", False, False, (2, 2)),
        ("hive-mind-synapse", True, False, (1, 1)),
        ("sensory-cluster", False, False, (1, 2)),
        ("sensory-cluster", False, True, (1, 1)),
    ],
)
def test_the_synapse_changes_the_tyranids_extra_actions(objective, destroyed, fallen, extras):
    def rolling(face):
        rig, _ = near(objective, synapse_fallen=fallen)
        rig.state.objective.destroyed = destroyed
        return rig.next_turn(face).state.extras

    assert (rolling(7), rolling(10)) == extras


def reinforced(objective="sensory-cluster", brood="zoat", **options):
    rig = Rig("marine", brood, objective, late=("blip-A",), **options).tyranids_turn()
    rig.state.extras = 3
    rig.put(rig.marines[0], 1, 4)
    return rig, rig.blips[0]


def test_a_blip_teleports_in_for_two_counters_and_is_reacted_to():
    rig, blip = reinforced()
    rig.cyst(6, 4)
    marine, zoat = rig.marines[0], rig.tyranids[0]
    arrival = rig.order("teleport-in", blip, (6, 4))
    rig.asking(MARINES).finish(arrival, 1, rig.order("snap", marine, zoat, BOLTER), 2)
    assert (rig.state.extras, rig.outcome().arrived) == (1, ("blip-A",))
    assert rig.refusal("overwatch", zoat) == ""
    zoat.actions = 1
    assert "extra action" in rig.refusal("overwatch", zoat)


def test_a_blip_may_teleport_to_a_hidden_tile_unseen():
    rig, blip = reinforced()
    rig.finish(rig.order("teleport-in", blip, rig.state.organs[1]))
    assert (blip.where, blip.section) == ("hidden", 6)


@pytest.mark.parametrize("why", ["counters", "slaves", "nexus", "cyst"])
def test_what_stops_a_blip_teleporting_in(why):
    rig, blip = reinforced(brood="ork" if why == "slaves" else "zoat", nexus_fallen=why == "nexus")
    rig.cyst(6, 4).destroyed = why == "cyst"
    rig.state.extras = 1 if why == "counters" else 2
    assert rig.refusal("teleport-in", blip, (6, 4))


def test_the_nexus_has_no_cysts_and_brings_blips_in_beside_it_until_destroyed():
    rig, blip = reinforced("teleporter-nexus")
    assert len(rig.state.organs) == 1
    assert rig.refusal("teleport-in", blip, (15, 5)) == ""
    assert rig.refusal("teleport-in", blip, (16, 4))
    rig.state.objective.destroyed = True
    assert rig.refusal("teleport-in", blip, (15, 5))


def test_a_tyranid_leaves_by_a_cyst_as_its_next_action_and_marines_keep_off_it():
    rig = Rig("marine", "zoat")
    marine, zoat = rig.put(rig.marines[0], 1, 4), rig.put(rig.tyranids[0], 5, 4)
    rig.cyst(4, 4)
    assert rig.refusal("move", marine, (4, 4))
    assert rig.refusal("snap", marine, zoat, BOLTER) == ""
    rig.tyranids_turn().state.extras = 1
    rig.play(rig.order("move", zoat, (4, 4)))
    assert rig.refusal("teleport-out", zoat)
    rig.state.action = rig.question = None
    rig.finish(rig.order("teleport-out", zoat, values={"box": "first-wave:left"}))
    outcome = rig.outcome("cleared")
    assert (outcome.teleported_out, outcome.conditions) == ({"blip-A": "first-wave:left"}, {})


def test_capture_needs_every_tyranid_and_cyst_gone_once_the_tyranids_have_moved():
    rig, _ = near("dermal-sphincter")
    rig.tyranids_turn()
    for organ in rig.state.organs[1:]:
        assert turns.ending(rig.position) is None
        organ.destroyed = True
    assert turns.ending(rig.position) is None
    rig.blips[0].where = "unused"
    assert (turns.ending(rig.position), rig.outcome("cleared").destroyed) == ("cleared", False)
    rig.state.side = MARINES
    assert turns.ending(rig.position) is None


def test_an_objective_is_captured_unseen_once_nothing_is_left_to_hold_it():
    rig, _ = near("teleporter-nexus", x=1)
    rig.blips[0].where, rig.state.laid = "unused", (0, 1)
    assert turns.ending(rig.tyranids_turn().position) == "cleared"


def test_marines_are_wiped_out_only_if_none_got_away():
    rig = Rig("marine marine", "ork")
    rig.marines[0].where = "lost"
    assert turns.ending(rig.position) == "withdrew"
    rig.marines[1].where = "lost"
    assert turns.ending(rig.position) == "wiped-out"


def ambush():
    rig = Rig("marine " * 5 + "| scout", "zoat | ork ork", None, late=("squad-B",))
    rig.state.laid, rig.state.side_turn = (), 0
    return rig.run(turns.set_up)


def test_an_ambush_is_laid_out_whole_with_gaps_in_the_squad_and_the_tyranids_go_first():
    rig = ambush()
    squad, section = rig.marines[:5], rig.ship.section_of
    assert {section[marine.cell] for marine in squad} == {2}
    assert min(rig.position.gap(a, b.squares) for a in squad for b in squad if a is not b) == 2
    assert {section[blip.cell] for blip in rig.blips} <= {3, 4, 5}
    assert (sorted(rig.state.laid), rig.state.organs) == ([0, 1, 2, 3, 4, 5], [])
    assert rig.next_turn(1).state.side == TYRANIDS


@pytest.mark.parametrize(
    ("answers", "joins"), [((11,), False), ((12, "squad-b"), True), ((12, "no"), False)]
)
def test_a_squad_may_join_an_ambush_on_a_twelve(answers, joins):
    rig = ambush().next_turn(1).next_turn(*answers, 1)
    assert rig.outcome().arrived == ("squad-B",) * joins
