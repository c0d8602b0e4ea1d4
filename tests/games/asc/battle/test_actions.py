"""Movement, sight, doors, blips and who may act."""

from fractions import Fraction

import pytest

from crusade_manager.battle.orders import Order
from crusade_manager.core.errors import Refusal
from crusade_manager.games.asc.battle import turns
from crusade_manager.games.asc.battle.state import MARINES, TYRANIDS
from tests.games.asc.battle.rig import BOLTER, DONE, Rig, dead, duel, room


def test_a_charge_has_two_more_squares_but_no_shot():
    rig, marine, ork = duel("marine", "ork", gap=7)
    assert rig.refusal("move", marine, (7, 3)) == ""
    assert rig.refusal("move", marine, (8, 3)) == "it cannot get there"
    rig.play(rig.order("move", marine, (5, 4)))
    assert "too little movement" in rig.refusal("snap", marine, ork, BOLTER)
    assert rig.refusal("move", marine, (7, 4)) == ""


def test_each_snap_shot_costs_a_square_and_rules_out_the_charge():
    rig, marine, ork = duel("marine", "ork")
    shot = rig.order("snap", marine, ork, BOLTER)
    rig.play(shot, 6, shot, 6, shot, 6)
    assert rig.refusal("move", marine, (2, 4)) == ""
    assert rig.refusal("move", marine, (3, 4))
    assert "action of its own" in rig.refusal("aim", marine, ork, BOLTER)


@pytest.mark.parametrize(("squares", "allowed"), [(1, True), (2, False)])
def test_a_weapon_is_readied_after_one_square_at_most(squares, allowed):
    rig, marine, ork = duel("marine", "ork")
    rig.play(rig.order("move", marine, (1 + squares, 4)))
    assert (rig.refusal("aim", marine, ork, BOLTER) == "") == allowed
    assert (rig.refusal("overwatch", marine) == "") == allowed


def test_turning_on_the_spot_costs_a_square():
    rig, marine, ork = duel("marine", "ork")
    marine.facing = 3
    shot = rig.order("snap", marine, ork, BOLTER)
    rig.finish(shot, 2, shot, 2, shot, 2)
    assert marine.facing == 1


def test_an_unmanoeuvrable_model_pays_to_go_back_and_to_turn():
    rig = Rig("terminator", "ork")
    big = rig.put(rig.marines[0], 6, 4)
    costs = {(7, 3): 1, (5, 4): 2, (6, 3): 2, (3, 4): 4}
    for square, cost in costs.items():
        assert rig.preview("move", big, square).text.startswith(f"Costs {cost} square")
    rig.play(rig.order("move", big, (7, 4)))
    assert rig.preview("face", big, (7, 3)).text == ""
    assert rig.preview("face", big, (6, 4)).text == "Costs 1 square."


@pytest.mark.parametrize(
    ("mover", "blocker", "passes"),
    [("marine", "marine", True), ("terminator", "marine", False), ("marine", "terminator", False)],
)
def test_only_manoeuvrable_friends_pass_each_other(mover, blocker, passes):
    rig = Rig(f"{mover} {blocker}", "ork", plan=room(walls=[(3, y) for y in range(9) if y != 4]))
    first, _ = rig.put(rig.marines[0], 2, 4), rig.put(rig.marines[1], 3, 4)
    assert (rig.refusal("move", first, (4, 4)) == "") == passes
    assert rig.refusal("move", first, (3, 4))


@pytest.mark.parametrize(
    ("mover", "blocker", "passes"),
    [("marine", "ork", True), ("marine", "zoat", False), ("terminator", "ork", False)],
)
def test_a_model_passes_an_enemy_unless_either_is_unmanoeuvrable(mover, blocker, passes):
    rig, marine, _ = duel(mover, blocker, 2, plan=room(walls=[(3, y) for y in range(9) if y != 4]))
    assert rig.refusal("move", marine, (3, 4))
    assert (rig.refusal("move", marine, (4, 4)) == "") == passes
    if passes:
        rig.finish(rig.order("move", marine, (5, 4)), DONE)
        assert rig.square_of(marine) == (5, 4)


def test_a_blip_is_converted_before_it_crosses_a_friend_next_to_an_enemy():
    walls = [(x, y) for x in range(2, 8) for y in (3, 5) if (x, y) != (4, 3)]
    rig = Rig("marine", "genestealer | ork ork ork", plan=room(walls=walls)).tyranids_turn()
    rig.put(rig.marines[0], 4, 3, "up")
    for x, ork in enumerate(rig.tyranids[1:], 3):
        rig.put(ork, x, 4)
    blip = rig.put(rig.blips[0], 7, 4)
    rig.play(rig.order("move", blip, (2, 4)))
    assert (blip.where, rig.square_of(rig.tyranids[0])) == ("unused", (6, 4))


@pytest.mark.parametrize(
    ("moved", "hint"),
    [
        (3, "Up to 3 squares. Beyond 1 it is a charge, with no shooting."),
        (4, "Up to 2 squares. Any further move is a charge, with no shooting."),
        (5, "Up to 1 square. It is charging, so it cannot shoot."),
    ],
)
def test_the_hint_says_when_a_move_becomes_a_charge(moved, hint):
    rig, marine, _ = duel("marine", "ork", gap=7)
    rig.play(rig.order("move", marine, (1 + moved, 4)))
    assert rig.commands(marine)["Move"].help == hint


def test_walls_models_and_pinched_corners_block_sight():
    rig = Rig("marine marine", "ork ork ork", plan=room(walls=[(3, 1), (2, 2), (3, 7)]))
    marine, _ = rig.put(rig.marines[0], 1, 4), rig.put(rig.marines[1], 3, 4)
    hidden, clear = rig.put(rig.tyranids[0], 6, 4), rig.put(rig.tyranids[1], 6, 6)
    assert "out of sight" in rig.refusal("snap", marine, hidden, BOLTER)
    assert rig.refusal("snap", marine, clear, BOLTER) == ""
    assert not rig.position.has_line(rig.cell(2, 1), rig.cell(3, 2))
    assert rig.position.has_line(rig.cell(2, 7), rig.cell(3, 6))
    assert rig.position.sees(marine, rig.cell(1, 0))
    assert not rig.position.sees(marine, rig.cell(0, 3))


def test_cover_counts_unless_the_firer_sees_both_squares():
    rig = Rig("scout", "ork ork", plan=room(walls=[(2, 3), (2, 2)]))
    scout = rig.put(rig.marines[0], 1, 4)
    ahead, flanking = rig.put(rig.tyranids[0], 6, 4), rig.put(rig.tyranids[1], 0, 7, "up")
    rig.finish(rig.order("cover", scout, (1, 3)), DONE).tyranids_turn()
    chances = [
        rig.preview("snap", ork, scout, "ork-bolter-shot").odds[0][1] for ork in (ahead, flanking)
    ]
    assert chances == [Fraction(4, 12), Fraction(7, 12)]


def test_a_model_in_cover_blocks_only_a_line_through_both_its_squares():
    rig = Rig("marine", "ork")
    rig.put(rig.marines[0], 3, 4, half=rig.cell(3, 3))
    assert rig.position.has_line(rig.cell(1, 4), rig.cell(6, 4))
    assert not rig.position.has_line(rig.cell(3, 1), rig.cell(3, 7))
    assert rig.preview("move", rig.marines[0], (4, 4)).text.startswith("Costs 2")


def test_diving_ends_the_action_and_getting_up_costs_a_square():
    rig, marine, ork = duel("marine", "ork")
    assert rig.refusal("dive", marine, (1, 4))
    rig.finish(rig.order("move", marine, (2, 4)), rig.order("dive", marine, (2, 3)))
    assert (marine.prone, rig.square_of(marine)) == (True, (2, 3))
    marine.actions = 0
    assert rig.refusal("snap", marine, ork, BOLTER)
    rig.play(rig.order("stand", marine))
    assert (marine.prone, rig.state.action.used) == (False, 1)


def test_a_door_onto_nothing_ends_the_action():
    rig = Rig("marine marine", "ork")
    marine = rig.put(rig.marines[0], 4, 0, "up")
    rig.finish(rig.order("door", marine, (4, -1)))
    assert not rig.position.terrain.known >> rig.cell(4, -1) & 1


def test_a_door_cannot_be_shut_on_a_model():
    rig = Rig("marine marine", "ork")
    marine, other = rig.put(rig.marines[0], 8, 4), rig.put(rig.marines[1], 9, 4)
    rig.state.opened = (rig.cell(9, 4),)
    assert "doorway" in rig.refusal("door", marine, (9, 4))
    rig.put(other, 10, 4)
    rig.play(rig.order("door", marine, (9, 4)))
    assert not rig.position.has_line(marine.cell, other.cell)


def at_the_door(brood):
    """A Marine about to open the way to section 3, which holds the blip."""
    rig = Rig("marine marine", brood)
    rig.blips[0].section = 3
    rig.state.automatic = [False, False]
    return rig, rig.order("door", rig.put(rig.marines[0], 18, 4), (19, 4))


@pytest.mark.parametrize(("dice", "placer"), [((7, 6), MARINES), ((6, 6), TYRANIDS)])
def test_the_winner_of_surprise_places_the_blips_and_the_loser_may_shift_them(dice, placer):
    rig, opening = at_the_door("genestealer")
    rig.play(opening, *dice)
    assert (rig.asked, rig.question.purpose, 3 in rig.state.laid) == (placer, "blip", True)
    rig, opening = at_the_door("genestealer")
    blip = rig.blips[0]
    rig.play(opening, *dice, rig.order("place", blip, (21, 0)))
    assert rig.asked == 1 - placer
    assert rig.refusal("place", blip, (22, 1)) == ""
    assert rig.refusal("place", blip, (23, 0))


def test_a_blip_that_is_seen_is_converted_and_the_marines_place_the_rest():
    rig, opening = at_the_door("genestealer genestealer")
    (first, second), blip = rig.tyranids, rig.blips[0]
    facing = Order("face", at=rig.at(24, 3))
    rig.play(opening, 1, 9, rig.order("place", blip, (24, 4)), DONE, facing)
    assert (rig.square_of(first), first.facing, rig.asked) == ((24, 4), 0, MARINES)
    assert rig.refusal("place", second, (25, 5)) == ""
    assert rig.refusal("place", second, (26, 4))


def test_models_that_find_no_room_are_lost():
    rig = Rig("marine", "ork ork ork ork ork")
    rig.put(rig.marines[0], 8, 8)
    rig.put(rig.blips[0], 0, 0)
    rig.tyranids_turn().finish(rig.order("convert", rig.blips[0]))
    assert dead(*rig.tyranids) == [False] * 4 + [True]


def test_a_blip_that_walks_into_sight_goes_on_as_its_model():
    rig = Rig("marine", "genestealer genestealer")
    rig.put(rig.marines[0], 4, 8)
    blip = rig.put(rig.blips[0], 1, 1)
    assert rig.tyranids_turn().refusal("move", blip, (8, 1))
    rig.play(rig.order("move", blip, (7, 1)))
    first, second = rig.tyranids
    assert (rig.question.actor, rig.square_of(first), rig.state.action.used) == (
        first.id,
        (4, 1),
        3,
    )
    assert (second.actions, second.spent) == (0, 3)


def test_rousing_a_hidden_blip_lays_the_sections_that_lead_to_it():
    rig = Rig("marine", "zoat")
    rig.put(rig.marines[0], 1, 1)
    rig.blips[0].section = 4
    rig.tyranids_turn().finish(rig.order("rouse", rig.blips[0]), 1, 12)
    assert (rig.state.laid, rig.blips[0].where) == ((0, 1, 2, 3, 4), "board")


@pytest.mark.parametrize(("face", "extras"), [(1, 1), (4, 2), (8, 3), (12, 4)])
def test_sergeants_and_heroes_add_to_the_roll_for_extra_actions(face, extras):
    rig = Rig("marine-sergeant marine-sergeant marine-commander", "ork")
    rig.marines[1].where = "lost"
    assert rig.tyranids_turn().next_turn(face).state.extras == extras


def test_a_hero_acts_twice_for_nothing_and_others_need_a_counter():
    rig = Rig("marine-chaplain marine marine", "ork")
    hero, second, third = (rig.put(f, 1, y) for y, f in enumerate(rig.marines))
    rig.state.extras = 1
    rig.finish(*(rig.order("overwatch", figure) for figure in (hero, hero, second)))
    assert "all its actions" in rig.refusal("overwatch", hero)
    rig.finish(rig.order("overwatch", second), rig.order("overwatch", third))
    assert "no extra action" in rig.refusal("overwatch", third)


def test_gretchin_never_take_an_extra_action_and_hunter_slayers_need_a_warrior():
    rig = Rig("marine", "gretchin | hunter-slayer | warrior-boneswords | zoat").tyranids_turn()
    places = ((0, 0), (1, 1), (8, 1), (2, 2))
    gretchin, hunter, warrior, _ = (
        rig.put(figure, *at, actions=1) for figure, at in zip(rig.tyranids, places, strict=True)
    )
    rig.state.extras = 2
    assert "never" in rig.refusal("overwatch", gretchin)
    assert "within 6" in rig.refusal("overwatch", hunter)
    rig.put(warrior, 7, 1)
    assert rig.refusal("overwatch", hunter) == ""


def test_marines_come_in_by_any_entry_door_and_withdraw_by_one():
    rig = Rig("marine", "ork")
    [marine] = rig.marines
    rig.finish(rig.order("door", marine, (-1, 6)), rig.order("move", marine, (1, 6)), DONE)
    assert turns.ending(rig.position) is None
    marine.actions = 0
    rig.finish(rig.order("move", marine, (-2, 6)))
    assert (marine.where, turns.ending(rig.position)) == ("entry", "withdrew")


def test_the_umpire_overrides_the_rules():
    rig, marine, ork = duel("marine-librarian", "ork")
    values = {"prone": True, "empty": ("Bolter",), "psi": 7, "facing": "up"}
    rig.finish(
        rig.order("set-state", marine, values=values),
        rig.order("set-lost", ork),
        rig.order("set-back", ork, (8, 8)),
        Order("set-extras", values={"extras": 3}),
    )
    assert (marine.prone, marine.empty, marine.condition.psi_spent) == (True, ("Bolter",), 13)
    assert (rig.square_of(ork), rig.state.extras) == ((8, 8), 3)
    with pytest.raises(Refusal, match="out of range"):
        rig.play(rig.order("set-state", marine, values={"psi": 21}))
    rig.finish(Order("set-ending", option="cleared"))
    assert turns.ending(rig.position) == "cleared"
