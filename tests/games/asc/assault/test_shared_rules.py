"""The rules that the assault and the battle engine share, face by face."""

import pytest

from crusade_manager.core.dice import Recorded
from crusade_manager.games.asc.assault import artifacts, marks, strangers
from crusade_manager.games.asc.assault.engagement import Condition


def by_face(rule, *arguments):
    return [rule(Recorded((face,)), *arguments) for face in range(1, 13)]


def no_fate(to, deadly):
    return False


def fate_to_live(to, deadly):
    return deadly


def test_a_combi_weapon_fires_frag_on_1_to_6_melta_to_10_and_blind_to_12():
    assert by_face(artifacts.combi_missile) == ["frag"] * 6 + ["melta"] * 4 + ["blind"] * 2


@pytest.mark.parametrize(
    ("artifact", "lowest"),
    [
        ("teleporter", ["strands", "fails", "fails"]),
        ("holo-projector", ["fails", "fails", "works"]),
        ("phase-shifter", ["fails", "fails", "fails"]),
        ("refractor-field", ["fails", "works", "works"]),
    ],
)
def test_an_artifact_fails_on_its_lowest_rolls_unless_fate_is_spent(artifact, lowest):
    assert by_face(artifacts.roll_for_power, artifact, no_fate) == lowest + ["works"] * 9
    assert by_face(artifacts.roll_for_power, artifact, lambda *_: True) == ["works"] * 12


def test_only_a_teleporter_s_1_is_deadly():
    powers = by_face(artifacts.roll_for_power, "teleporter", fate_to_live)
    assert powers[:3] == ["works", "fails", "fails"]


def test_the_first_hit_shows_the_kind_of_larvae_whatever_his_fate():
    kinds = by_face(strangers.roll_for_larvae, Condition(marks=("larvae",)), fate_to_live)
    assert kinds == ["swarm"] * 2 + ["puppet"] * 3 + ["fireball"] * 2 + ["healed"] * 5


def test_larvae_heal_again_on_7_or_with_a_fate_point():
    once = strangers.healed(Condition(marks=("larvae",)))
    assert by_face(strangers.roll_for_larvae, once, no_fate) == ["dead"] * 6 + ["healed-again"] * 6
    assert by_face(strangers.roll_for_larvae, once, fate_to_live) == ["healed-again"] * 12
    assert strangers.healed(once).marks == ("larvae-healed", "larvae-healed")


def test_sight_returns_on_a_12_and_the_mind_slaver_wins_on_a_1():
    assert by_face(marks.sees_again, "He", no_fate) == [False] * 11 + [True]
    assert by_face(marks.resists_mind_slaver, "him", no_fate) == [False] + [True] * 11
