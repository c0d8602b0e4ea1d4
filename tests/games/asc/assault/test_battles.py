"""Who fights, what an objective gives, and who wins."""

import pytest

from crusade_manager.core.errors import Refusal
from crusade_manager.games.asc.assault import tabletop
from crusade_manager.games.asc.assault.battles import engagement_of
from crusade_manager.games.asc.assault.victory import verdict_of
from crusade_manager.games.asc.assault.view import view_of
from tests.games.asc.assault.rig import (
    COMMANDER,
    HYBRID,
    LIBRARIAN,
    ORKS,
    SCOUTS,
    TACTICAL,
    TERMINATORS,
    Rig,
)


@pytest.fixture
def held(rig):
    """A line with something in every box."""
    rig.put("assault:left", SCOUTS).put("assault:right", LIBRARIAN)
    rig.put("ambush:left", "blip-A").put("first-wave:left", "blip-B").put("ambush:right", "blip-E")
    return rig.put("second-wave:left", "blip-C", ORKS).put("first-wave:right", "blip-D")


@pytest.mark.parametrize(
    ("card", "start", "later", "tiles"),
    [
        ("ambush", {TACTICAL, "blip-A"}, {SCOUTS}, 6),
        ("teleporter-nexus", {TACTICAL, SCOUTS, "blip-B"}, {"blip-C", "blip-D", HYBRID}, 7),
        ("energy-cortex", {TACTICAL, SCOUTS, "blip-B", "blip-C", ORKS}, {"blip-D", HYBRID}, 7),
    ],
)
def test_the_forces_available(held, card, start, later, tiles):
    battle = held.fight(card).state.battle
    assert battle.forces == dict.fromkeys(start, "start") | dict.fromkeys(later, "reinforcement")
    assert len(battle.layout) == tiles


def test_an_empty_ambush_is_discarded(rig):
    assert rig.find("ambush").make("resolve").kinds() == {"end"}


def test_terminators_teleport_in_and_join_the_assault_force(held):
    held.find("energy-cortex").make("attack")
    assert {move.counter for move in held.moves} == {TERMINATORS, COMMANDER, ""}
    held.make("teleport-in", 1, 3, counter=TERMINATORS).make("teleport-in", 2, counter=COMMANDER)
    held.make("fight").conclude("withdrew")
    assert (held.lost, held.state.vp) == (["squad-C/3"], 0)
    assert held.state.in_box("assault:left") == [SCOUTS, TERMINATORS, COMMANDER]


def test_terminators_go_to_reserves_if_the_assault_force_is_full():
    rig = Rig(marines=("Scout Squad",) * 7 + ("Terminator Squad",))
    rig.put("assault:left", *(f"squad-{c}" for c in "BCDEFG")).find("energy-cortex").make("attack")
    rig.make("teleport-in", 2, counter="squad-H").make("fight").conclude()
    assert rig.state.boxes["squad-H"] == "reserves"


def test_destroyed_blips_return_to_the_pool_but_slaves_and_hybrids_do_not(held):
    held.fight("energy-cortex").conclude(arrived=(HYBRID,), teleported_out={"blip-C": "hive"})
    boxes = held.state.boxes
    assert [boxes[c] for c in ("blip-B", "blip-C", ORKS, HYBRID)] == [
        "pool",
        "hive",
        "gone",
        "gone",
    ]
    assert held.state.members_of("blip-B")
    assert (boxes["blip-D"], held.state.vp) == ("first-wave:right", 30)


def test_a_withdrawal_costs_a_point_a_marine_and_the_objective_can_be_tried_again(held):
    held.fight("energy-cortex").conclude(
        "withdrew", ["squad-A/1", "squad-B/1", "slave-A/1"], arrived=("blip-D",)
    )
    assert held.state.vp == -2
    assert held.state.in_box("first-wave:left") == ["blip-B", "blip-D"]
    assert len(held.state.members_of(ORKS)) == 4
    assert held.next_turn().make("end").make("end").kinds() == {"attack", "hold", "bypass"}


def test_an_objective_where_the_marines_were_wiped_out_can_only_be_bypassed(held):
    held.fight("energy-cortex").conclude("wiped-out")
    assert (held.state.vp, held.state.boxes[SCOUTS]) == (-10, "gone")
    held.next_turn().put("recon:left", TERMINATORS).make("end").make("end")
    assert held.kinds() == {"bypass"}


def test_an_objective_can_be_bypassed_only_after_the_turn_that_finds_it(rig):
    assert rig.find("respiratory-vent").kinds() == {"attack", "hold"}
    rig.make("hold").next_turn().make("end")
    assert rig.kinds() == {"end"}
    assert rig.make("end").make("bypass").line().face_up == ""


@pytest.mark.parametrize(
    ("card", "vp"),
    [
        ("energy-cortex", 30),
        ("sensory-cluster", 30),
        ("respiratory-vent", 30),
        ("hive-mind-synapse", 10),
        ("dermal-sphincter", 10),
        ("teleporter-nexus", 10),
    ],
)
def test_an_objective_scores_once_captured_or_destroyed(card, vp):
    assert Rig().fight(card).conclude(lost=["squad-A/1"]).state.vp == vp
    assert Rig().fight(card).conclude("withdrew", ["squad-A/1"], destroyed=True).state.vp == vp - 1


@pytest.mark.parametrize("destroyed", [False, True])
def test_a_captured_sensory_cluster_reveals_the_network_and_ambushes(held, destroyed):
    assert view_of(held.state, "space-marines").network is None
    held.fight("sensory-cluster").conclude(destroyed=destroyed).find("ambush")
    view = view_of(held.state, "space-marines")
    assert ("avoid" in held.kinds()) == (view.network is not None) == (not destroyed)
    assert destroyed or view.network["ambush:left"] == 1
    assert "blip-A" not in view.assault.squads


@pytest.mark.parametrize("destroyed", [False, True])
def test_a_fallen_synapse_slows_reinforcements(rig, destroyed):
    rig.fight("hive-mind-synapse").conclude(destroyed=destroyed)
    rig.at("reinforcements").make("reinforce", 8).at("reinforcements").make("reinforce", 9, 1)
    assert len(rig.state.in_box("pool")) == 15
    assert engagement_of(rig.fight("energy-cortex").state).synapse_fallen


@pytest.mark.parametrize("destroyed", [False, True])
def test_a_fallen_nexus_ends_teleporting(held, destroyed):
    held.fight("teleporter-nexus").conclude(destroyed=destroyed)
    assert "teleport" not in held.at("tyranid-deployment").kinds()
    assert "reinforcement" not in held.fight("energy-cortex").state.battle.forces.values()


def test_a_captured_sphincter_restores_two_squads_at_the_next_deployment(held):
    scouts = [f"squad-B/{n}" for n in range(1, 6)]
    held.give("squad-C/1", lost=True).fight("dermal-sphincter").conclude(
        lost=["squad-A/1", *scouts]
    )
    held.next_turn().make("restore", counter=SCOUTS).make("restore", counter=TACTICAL)
    assert (held.lost, held.state.boxes[SCOUTS]) == (["squad-C/1"], "reserves")
    assert "restore" not in held.kinds()


def test_a_destroyed_sphincter_restores_none(rig):
    rig.fight("dermal-sphincter").conclude(lost=["squad-A/1"], destroyed=True)
    assert "restore" not in rig.next_turn().kinds()


def test_fate_and_psi_points_carry_over(rig):
    rig.fight("hive-mind-synapse", LIBRARIAN)
    rig.event("fate", "squad-D/1")
    rig.event("psi", "squad-D/1", "psi-7")
    rig.record().fight("energy-cortex", LIBRARIAN)
    assert (rig.profile("squad-D/1").fate, rig.profile("squad-D/1").psi) == (0, 13)
    with pytest.raises(Refusal):
        rig.event("fate", "squad-D/1")


def test_a_reinforcement_that_is_unticked_takes_its_casualties_with_it(held):
    held.fight("ambush")
    for event in (("arrive", SCOUTS), ("cross", "squad-B/1"), ("arrive", SCOUTS)):
        held.event(*event)
    assert held.record().lost == []


def test_impossible_results_are_refused(held):
    held.fight("ambush")
    for result in (
        {"lost": ["squad-C/1"]},
        {"destroyed": True},
        {"teleported_out": {"blip-A": "hive"}},
        {"lost": [f"squad-A/{n}" for n in range(1, 6)]},
    ):
        with pytest.raises(Refusal):
            held.conclude(**result)


def test_the_three_ways_that_an_assault_ends():
    assert verdict_of(Rig(300).fight("energy-cortex").conclude().state).winner == "space-marines"
    alone = Rig(marines=("Tactical Squad",)).fight("energy-cortex").conclude("wiped-out")
    assert "force is lost" in verdict_of(alone.state).reason
    rig = Rig(1800)
    rig.line("left", core=())
    rig.line("right", core=(), perimeter=())
    assert "no longer be reached" in verdict_of(rig.state).reason


def test_those_who_are_held_back_on_the_real_table_outlive_a_wipe_out(held):
    held.fight("energy-cortex").event("hold-back", SCOUTS, "squad")
    held.event("hold-back", TACTICAL, "squad-A/2")
    assert view_of(held.state, "space-marines").assault.battle.result.held_back[0] == "squad-A/2"
    held.take(tabletop.set_ending(held.state, "wiped-out", False))
    held.record()
    assert held.lost == ["squad-A/1", "squad-A/3", "squad-A/4", "squad-A/5"]
    assert (held.state.vp, held.line().doomed) == (-4, True)
    assert held.state.boxes[SCOUTS] == "assault:left"


def test_somebody_must_fight_and_nobody_is_held_back_from_an_ambush(held):
    held.fight("energy-cortex").event("hold-back", SCOUTS, "squad")
    held.event("hold-back", TACTICAL, "squad")
    with pytest.raises(Refusal, match="at least one model must fight"):
        held.record()
    held.event("hold-back", SCOUTS, "nobody")
    held.record().fight("ambush")
    with pytest.raises(Refusal, match="cannot be held back"):
        held.conclude("wiped-out", held_back=("squad-A/1",))


def test_marines_who_are_driven_back_may_attack_again(held):
    held.fight("energy-cortex").conclude("driven-back", ["squad-A/1"])
    assert (held.lost, held.state.vp, held.line().doomed) == (["squad-A/1"], -1, False)
    assert "withdr" not in held.told + held.state.ledger[0].reason
