"""Each trigger, each reaction, overwatch and standing orders."""

import pytest

from crusade_manager.battle.orders import Menu, Order
from crusade_manager.battle.setup import HUMAN
from crusade_manager.battle.table import Players, Table, Waiting
from crusade_manager.core.dice import Roll
from crusade_manager.games.asc.battle import turns
from crusade_manager.games.asc.battle.requests import PLACE, PlaceRequest
from crusade_manager.games.asc.battle.state import MARINES, TYRANIDS
from tests.games.asc.battle.rig import BOLTER, DONE, Rig, dead, duel, room

ORK_BOLTER = "ork-bolter-shot"


def provoked(model="marine", gap=4, **changes):
    """An Ork is about to do something in full view of a Marine."""
    rig, marine, ork = duel(model, "ork", gap)
    rig.put(marine, 1, 4, **changes)
    rig.tyranids_turn().asking(MARINES)
    return rig, marine, ork, rig.order("overwatch", ork)


def rolls_to_react(rig):
    return isinstance(rig.question, Roll) and rig.question.purpose.startswith("Reaction")


@pytest.mark.parametrize(("facing", "reacts"), [("right", True), ("up", True), ("left", False)])
def test_anything_done_in_sight_is_a_trigger(facing, reacts):
    rig, _, _, order = provoked(facing=facing)
    assert rolls_to_react(rig.play(order)) == reacts


def test_a_door_seen_to_open_is_a_trigger():
    rig = Rig("marine", "ork").tyranids_turn().asking(MARINES)
    marine, ork = rig.put(rig.marines[0], 6, 4), rig.put(rig.tyranids[0], 10, 3, "down")
    assert rolls_to_react(rig.play(rig.order("door", ork, (9, 4)), DONE))
    assert not rig.position.sees(marine, ork.cell)


def test_being_attacked_from_behind_is_a_trigger():
    rig, marine, ork, _ = provoked(facing="left")
    assert rolls_to_react(rig.play(rig.order("aim", ork, marine, ORK_BOLTER), 2))


@pytest.mark.parametrize(("x", "reacts"), [(2, True), (3, False)])
def test_an_enemy_moving_next_to_it_unseen_is_a_trigger(x, reacts):
    rig, _, ork, _ = provoked(facing="left")
    assert rolls_to_react(rig.play(rig.order("move", ork, (x, 4)), DONE)) == reacts


@pytest.mark.parametrize(("x", "reacts"), [(1, True), (0, False)])
def test_an_attack_on_a_friend_within_six_squares_is_a_trigger(x, reacts):
    rig = Rig("marine marine", "ork").tyranids_turn().asking(MARINES)
    victim, ork = rig.put(rig.marines[0], 7, 0), rig.put(rig.tyranids[0], 8, 0)
    rig.put(rig.marines[1], x, 0, "left")
    assert rolls_to_react(rig.play(rig.order("aim", ork, victim, ORK_BOLTER), 12)) == reacts


@pytest.mark.parametrize(("face", "asked"), [(9, True), (10, False)])
def test_a_reaction_needs_its_roll(face, asked):
    rig, _, _, order = provoked()
    assert (getattr(rig.play(order, face).question, "kind", "") == "react") == asked


def test_snap_fire_is_one_shot_at_the_model_that_acted():
    rig = Rig("marine", "ork ork").tyranids_turn().asking(MARINES)
    marine = rig.put(rig.marines[0], 1, 4)
    ork, other = rig.put(rig.tyranids[0], 5, 4), rig.put(rig.tyranids[1], 5, 5)
    rig.play(rig.order("overwatch", ork), 1)
    assert "only the model that caused it" in rig.refusal("snap", marine, other, BOLTER)
    assert rig.refusal("aim", marine, ork, BOLTER)
    rig, marine, ork, order = provoked()
    rig.finish(order, 1, rig.order("snap", marine, ork, BOLTER), 7)
    assert dead(ork)


def test_close_combat_as_a_reaction():
    rig, marine, ork, order = provoked(gap=1)
    rig.finish(order, 1, rig.order("fight", marine, ork), 5, 6)
    assert dead(marine, ork) == [False, True]


def test_leaping_forward_keeps_the_facing():
    rig, marine, _, order = provoked()
    assert rig.play(order, 1).refusal("lunge", marine, (1, 3))
    rig, marine, _, order = provoked()
    rig.finish(order, 1, rig.order("lunge", marine, (2, 3)))
    assert (rig.square_of(marine), marine.facing) == ((2, 3), 1)


@pytest.mark.parametrize(("model", "about_turn"), [("marine", True), ("terminator", False)])
def test_turning_to_face(model, about_turn):
    rig, marine, _, order = provoked(model)
    assert (rig.play(order, 1).refusal("face", marine, (0, 4)) == "") == about_turn
    rig, marine, _, order = provoked(model)
    rig.finish(order, 1, rig.order("face", marine, (1, 5)))
    assert marine.facing == 2


def test_ducking_back_is_for_a_model_in_cover():
    rig, marine, _, order = provoked()
    assert rig.play(order, 1).refusal("duck", marine, (1, 3))
    rig, marine, _, order = provoked()
    marine.half = rig.cell(1, 3)
    rig.finish(order, 1, rig.order("duck", marine, (1, 3)))
    assert (rig.square_of(marine), marine.half, marine.facing) == ((1, 3), 0, 1)


def test_a_model_that_dives_prone_reacts_no_more():
    rig, marine, ork, order = provoked()
    rig.state.extras = 1
    rig.finish(order, 1, rig.order("dive", marine, (0, 4)), rig.order("overwatch", ork))
    assert (marine.prone, rig.square_of(marine)) == (True, (0, 4))


@pytest.mark.parametrize("model", ["hunter-slayer", "zoat"])
def test_hunter_slayers_and_unmanoeuvrable_models_cannot_dive(model):
    rig, marine, creature = duel("marine", model)
    rig.asking(TYRANIDS).play(rig.order("overwatch", marine), 1)
    assert "Dive prone" not in rig.commands(creature)
    assert "Turn to face" in rig.commands(creature)


def test_a_grenade_is_answered_only_by_diving_and_before_it_explodes():
    rig, marine, ork = duel("marine", "ork")
    throw = rig.order("throw", marine, ork, "frag-grenade")
    rig.asking(TYRANIDS).play(throw, 12, 1)
    assert list(rig.commands(ork)) == ["Dive prone", "Do nothing"]
    rig, marine, ork = duel("marine", "ork")
    rig.asking(TYRANIDS).finish(throw, 12, 1, rig.order("dive", ork, (6, 4)), 7)
    assert not dead(ork)  # 7 + 1 against its in-cover 9.


@pytest.mark.parametrize(("verb", "kept"), [("snap", True), ("aim", False)])
def test_overwatch_interrupts_a_move_without_a_roll(verb, kept):
    rig, marine, ork, _ = provoked(gap=6, overwatch=True)
    rig.play(rig.order("move", ork, (2, 4)), rig.order(verb, marine, ork, BOLTER), 2)
    assert (rig.square_of(ork), rig.question.kind, marine.overwatch) == ((6, 4), "act", kept)


def test_a_watcher_killed_by_a_friends_reaction_has_none_of_its_own():
    rig = Rig("marine-missile-launcher marine", "zoat").tyranids_turn().asking(MARINES)
    heavy, zoat = rig.put(rig.marines[0], 1, 4, overwatch=True), rig.put(rig.tyranids[0], 7, 4)
    friend = rig.put(rig.marines[1], 5, 5, overwatch=True)
    missile = rig.order("aim", heavy, zoat, "frag-missile")
    rig.finish(rig.order("move", zoat, (6, 4)), missile, 4, 12, DONE)
    assert dead(friend, zoat) == [True, False]


def test_one_reaction_to_each_action():
    rig, marine, ork, _ = provoked(gap=6, overwatch=True)
    move = rig.order("move", ork, (3, 4))
    rig.finish(move, rig.order("snap", marine, ork, BOLTER), 2, move, DONE)
    assert rig.square_of(ork) == (3, 4)


def test_overwatch_outside_the_fire_arc_needs_a_roll_and_ends_with_the_turn():
    rig, marine, ork, _ = provoked(facing="up", overwatch=True)
    assert rolls_to_react(rig.play(rig.order("move", ork, (4, 4)), DONE))
    rig.state.action = None
    rig.next_turn(1)
    assert not marine.overwatch


def test_a_grenade_held_on_overwatch_is_thrown_once_and_stops_him_shooting():
    rig, marine, ork, _ = provoked(overwatch=True, grenade="frag-grenade")
    rig.state.extras = 1
    throw = rig.order("throw", marine, ork, "frag-grenade")
    rig.play(
        rig.order("move", ork, (4, 4)), throw, 12, 1, DONE, rig.order("overwatch", ork), 1, DONE
    )
    assert not marine.overwatch
    assert rig.refusal("snap", marine, ork, BOLTER)


def test_a_blip_on_overwatch_is_secret_until_it_reacts_with_all_its_models():
    rig = Rig("terminator", "ork ork", plan=room(walls=[(3, 2), (4, 2), (5, 2)])).tyranids_turn()
    marine, blip = rig.put(rig.marines[0], 4, 1), rig.put(rig.blips[0], 0, 4, "right")
    rig.finish(rig.order("overwatch", blip))
    [mask] = [piece for piece in rig.seen(MARINES).pieces if piece.id == blip.id]
    assert (mask.name, mask.marks, mask.facing) == ("Blip", (), None)
    assert all(line.secret for line in rig.lines)
    assert not rig.engine.seen_by(rig.state, MARINES).figures[blip.id].overwatch

    rig.next_turn(1).put(marine, 5, 4)
    rig.asking(TYRANIDS).play(rig.order("move", marine, (6, 4)), "yes")
    assert [(ork.overwatch, ork.facing) for ork in rig.tyranids] == [(True, 1)] * 2
    assert (rig.question.actor, rig.question.action.mode) == (rig.tyranids[0].id, "overwatch")


def test_standing_orders_spare_the_player_the_question():
    rig, _, ork, order = provoked()
    rig.state.standing[MARINES] = "auto"
    rig.finish(order, 1, 12)
    assert dead(ork)
    rig, marine, _, order = provoked(facing="up", standing="fight")
    rig.finish(order, 1)
    assert marine.facing == 1
    rig, _, _, order = provoked(standing="fight")
    assert rig.play(order, 1).question.kind == "react"
    rig, _, _, order = provoked(standing="hold")
    assert not rolls_to_react(rig.play(order))


def test_a_player_can_hand_over_in_the_middle_of_a_reaction():
    rig, _, ork, order = provoked()
    rig.finish(order, 1, Order("standing", values={"reactions": "auto"}), 12)
    assert (dead(ork), rig.state.standing[MARINES]) == (True, "auto")


def test_a_hero_spends_fate_to_react():
    rig, hero, _, order = provoked("marine-chaplain")
    assert rig.play(order, 12, "yes").question.kind == "react"
    assert hero.condition.fate_spent == 1


def test_a_door_that_a_blip_opens_is_a_trigger_and_gives_nothing_away():
    rig = Rig("marine", "ork").tyranids_turn().asking(MARINES)
    marine, blip = rig.put(rig.marines[0], 6, 4), rig.put(rig.blips[0], 10, 3, "down")
    marine.standing = "ask"
    rig.play(rig.order("door", blip, (9, 4)), DONE, 1)
    menu = rig.engine.menu(rig.state, rig.question, marine.id)
    assert (rig.question.actor, blip.where) == (marine.id, "board")
    assert menu.prompt.endswith("to a blip.")
    assert not any(command.aims for command in menu.commands)


def test_a_model_is_seen_as_it_crosses_a_square_where_it_may_not_stop():
    walls = [(x, y) for x in (3, 4) for y in range(1, 8) if y != 4] + [(6, 4)]
    rig = Rig("marine", "ork ork", plan=room(walls=walls)).tyranids_turn().asking(MARINES)
    rig.put(rig.marines[0], 0, 4), rig.put(rig.tyranids[1], 5, 4), rig.cyst(4, 4)
    ork = rig.put(rig.tyranids[0], 5, 2)
    assert rolls_to_react(rig.play(rig.order("move", ork, (5, 6)), DONE))


@pytest.mark.parametrize(("rest", "mark"), [((), "acting"), ((DONE,), "acted")])
def test_a_model_has_acted_only_once_its_action_is_over(rest, mark):
    rig, marine, _ = duel("marine", "ork", 4)
    rig.put(marine, 1, 4)
    rig.play(rig.order("move", marine, (2, 4)), *rest)
    assert [p.marks for p in rig.seen(MARINES).pieces if p.id == marine.id] == [(mark,)]


def test_a_model_may_react_to_an_enemy_that_has_died_in_its_action():
    rig = Rig("marine marine", "ork").tyranids_turn().asking(MARINES)
    first, second = rig.put(rig.marines[0], 1, 4), rig.put(rig.marines[1], 1, 6)
    ork = rig.put(rig.tyranids[0], 2, 4)
    rig.finish(rig.order("fight", ork, first), 1, 12, 12, 1, rig.order("lunge", second, (2, 6)))
    assert (dead(ork), rig.square_of(second)) == (True, (2, 6))


def test_a_model_that_sees_only_the_flight_of_a_grenade_may_dive_and_do_nothing_else():
    rig = Rig("marine", "ork").asking(TYRANIDS)
    marine, ork = rig.put(rig.marines[0], 0, 0), rig.put(rig.tyranids[0], 3, 8, "right")
    ork.standing = "ask"
    rig.play(rig.order("throw", marine, (6, 0), "frag-grenade"), 12, 1)
    assert list(rig.commands(ork)) == ["Dive prone", "Do nothing"]


def test_a_model_may_react_to_an_enemy_that_crosses_an_occupied_square_behind_it():
    walls = [(x, y) for x in range(2, 8) for y in (3, 5) if (x, y) != (4, 3)]
    rig = Rig("marine", "genestealer ork ork ork", plan=room(walls=walls))
    rig.tyranids_turn().asking(MARINES).put(rig.marines[0], 4, 3, "up")
    stealer, *_ = (rig.put(model, x, 4) for x, model in enumerate(rig.tyranids, 2))
    assert rolls_to_react(rig.play(rig.order("move", stealer, (7, 4)), DONE))


def after_an_ork_moves(rig, to, standing, *answers):
    """The table after the Ork's move, with the Marines' player leaving `standing` to the app."""
    script = (rig.order("move", rig.tyranids[0], to), DONE, *answers)
    players = Players((HUMAN, HUMAN), True, (standing, ()))
    table, position = Table(rig.engine, rig.state, (0, 0), players, script), rig.position
    position.table, table.narrating = table, True
    with pytest.raises(Waiting) as waiting:
        turns.play_turn(position)
    return waiting.value.question, table.answers[len(script) :]


@pytest.mark.parametrize(
    ("empty", "standing", "asked"),
    [(False, (), True), (True, (), False), (False, ("reactions",), False)],
)
def test_a_reaction_is_asked_only_if_it_could_matter_and_has_no_standing_answer(
    empty, standing, asked
):
    rig = Rig("marine", "ork").tyranids_turn().asking(MARINES)
    marine = rig.put(rig.marines[0], 0, 4)
    if empty:
        marine.empty = tuple(gun.magazine for gun in rig.position.kit(marine).guns)
    rig.put(rig.tyranids[0], 6, 4)
    rig.state.extras = 1
    question, given = after_an_ork_moves(rig, (5, 4), standing, 1)
    assert (getattr(question, "kind", "") == "react") == asked
    assert [order.verb for order in given] == ([] if asked else ["done" if empty else "snap"])


def test_a_standing_answer_shifts_a_blip():
    rig, _, blip = duel("marine", "genestealer")
    squares = 1 << blip.cell | 1 << rig.cell(6, 4)
    request = PlaceRequest(0, PLACE, blip.id, menu=Menu("", ()), purpose="nudge", squares=squares)
    assert rig.engine.unasked_order(rig.state, request, ()) is None
    order = rig.engine.unasked_order(rig.state, request, ("blips",))
    assert (order.verb, order.at) == ("place", rig.at(5, 4))
