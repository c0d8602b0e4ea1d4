"""Strangers between battles. A trap's dice start with its number, then the victim's."""

import pytest

from tests.games.asc.assault.rig import COMMANDER, SCOUTS, TACTICAL

STRANGER = "stranger-1"
GRABBER, TRACT, GENESTEALER = (1, 6), (4, 6), (8, 6)
SHOOTS_IT, NO_SHOT = (1, 12), (12,)


@pytest.fixture
def squat(rig):
    return rig.find("stranger").make("resolve", 1)


@pytest.mark.parametrize(
    ("roll", "marks"), [((3,), ("latent-psyker",)), ((1, 1), ("shock-slow",)), ((5,), ())]
)
def test_a_stranger_who_shoots_in_a_trap_takes_his_second_roll(squat, roll, marks):
    assert squat.trap(*GRABBER, *SHOOTS_IT, *roll).condition(STRANGER).marks == marks


def test_one_who_turns_in_a_trap_is_lost_with_his_points(squat):
    squat.trap(*GRABBER, 1, 1, 9)
    assert (squat.lost, squat.state.vp) == ([STRANGER], 0)


def test_one_who_only_defends_himself_stays_untried(squat):
    assert squat.trap(*GRABBER, *NO_SHOT, 1, 1, 12).condition(STRANGER).marks == ("untried",)


@pytest.mark.parametrize(
    "dice", [(*GRABBER, *SHOOTS_IT), (*GRABBER, *NO_SHOT, 1, 1, 12), (*GENESTEALER, 1, 1, 1, 12)]
)
def test_killing_the_creature_of_a_trap_ends_his_shock(squat, dice):
    assert squat.give(STRANGER, marks=("shock-timid",)).trap(*dice).condition(STRANGER).marks == ()


@pytest.mark.parametrize(
    ("dice", "marks"),
    [
        ((*GENESTEALER, 12, 12, 12, 1, 8), ("larvae-healed",)),
        ((*GRABBER, *NO_SHOT, 12, 12, 1, 8, 1, 1, 12), ("larvae-healed",)),
        ((*GRABBER, *NO_SHOT, 12, 12, 1, 8, 12, 12, 1, 6), None),
        ((*GENESTEALER, 12, 12, 12, 1, 1), None),
        ((*GENESTEALER, 12, 12, 12, 1, 3), None),
        ((*GENESTEALER, 12, 12, 12, 1, 6), None),
        ((*TRACT, 12, 12, 1), None),
    ],
)
def test_a_hit_in_a_trap_calls_for_the_larvae_roll(squat, dice, marks):
    squat.give(STRANGER, marks=("larvae",)).trap(*dice)
    assert squat.lost == ([] if marks else [STRANGER])
    assert squat.condition(STRANGER).marks == (marks or ())


@pytest.mark.parametrize(("larvae", "lives"), [(8, True), (7, False)])
def test_so_does_a_hit_by_the_doomsday_fireball(squat, larvae, lives):
    squat.give(STRANGER, marks=("larvae",)).give("squad-B/1", artifacts=("unknown",))
    squat.put("assault:left", TACTICAL, SCOUTS)
    squat.make("activate", 1, 1, 1, 1, 1, 1, 12, larvae, model="squad-B/1")
    assert squat.state.members[STRANGER].present == lives


def test_the_larvae_take_one_from_his_dice_in_a_trap(squat):
    reaction = squat.profile(STRANGER).reaction
    squat.give(STRANGER, marks=("larvae-healed",)).trap(2, 6, reaction)
    assert squat.lost == [STRANGER]


def test_a_hero_may_spend_fate_to_see_again_or_to_break_out(rig):
    hero = "squad-E/1"
    rig.give(hero, marks=("blinded",)).put("assault:left", COMMANDER).next_turn(1)
    assert (rig.condition(hero).marks, rig.condition(hero).fate_spent) == ((), 1)
    rig.trap(3, squad=COMMANDER).next_turn().make("free", 1, counter=COMMANDER)
    assert (rig.state.clock.imprisoned, rig.condition(hero).fate_spent) == ((), 2)
