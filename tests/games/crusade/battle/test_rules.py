"""Turns, movement, terrain, fails, psykers, scenarios and the real table."""

import pytest

from crusade_manager.app.lists.files import samples
from crusade_manager.battle.board import Feature
from crusade_manager.battle.orders import Order
from crusade_manager.battle.picture import as_seen
from crusade_manager.battle.record import replay
from crusade_manager.battle.runner import fight
from crusade_manager.battle.setup import RANDOM, STANDARD, Setup
from crusade_manager.battle.sides import frozen_side
from crusade_manager.core.errors import Refusal
from crusade_manager.games import battle_rules, built_in_editions
from crusade_manager.games.crusade.battle.state import Health

HERE, TOUCHING, NEAR, FAR = (20, 20), (21, 20), (25, 20), (35, 20)
WOOD = [Feature("soft", 23, 18, 4, 4)]
HOUSE = [Feature("building", 20.6, 17, 6, 6, 3, grade="shack")]
TOWER = [Feature("wall", 18, 18, 2.6, 4, 6), Feature("ladder", 19, 22, 1, 1, 6)]


def one_each(battle, ours=(), theirs=(), features=(), **more):
    return battle.set(
        [{"at": HERE, "arms": [battle.gun()], **dict(ours)}],
        [{"at": NEAR, **dict(theirs)}],
        features,
        **more,
    )


def test_a_move_and_an_action_in_either_order_or_two_moves(rules):
    assert one_each(rules).do("shoot", 1, 5).can("move", at=(20, 26))
    assert not rules.can("shoot", 1, 5)
    assert one_each(rules).do("move", at=(20, 26)).can("shoot", 1, 5)
    assert rules.do("move", at=(20, 32))[1].activation.over
    assert not one_each(rules).can("move", at=(20, 26.2))


def test_a_move_can_be_made_in_legs(battle):
    one_each(battle).do("move", at=(20, 24))
    assert battle.can("step", at=(22, 24))
    assert not battle.can("step", at=(23, 24))


def test_starting_another_model_finishes_the_last(battle):
    assert not one_each(battle).do("move", at=(20, 22)).do("move", 2, at=(3, 3)).can("shoot", 1, 5)


@pytest.mark.parametrize(
    ("ours", "reach"),
    [({}, 9), ({"armour": 2}, 6), ({"state": {"health": Health(wounded=True)}}, 6)],
)
def test_a_charge_adds_half_a_move(rules, ours, reach):
    assert one_each(rules, ours, {"at": (20.9 + reach, 20)}).can("melee", 1, 5)
    assert not one_each(rules, ours, {"at": (21.3 + reach, 20)}).can("melee", 1, 5)


def test_stunned_and_wounded_models_lose_part_of_their_turn(rules):
    one_each(rules, {"state": {"health": Health(down=True)}})
    assert (rules.look(1), rules.can("shoot", 1, 5)) == ("well", False)
    assert (rules.can("move", at=(20, 23)), rules.can("move", at=(20, 24))) == (True, False)
    one_each(rules, {"state": {"health": Health(wounded=True)}})
    assert rules.do("shoot", 1, 5)[1].activation.over


def test_each_move_ends_in_a_free_melee(dice):
    one_each(dice, theirs={"hits": 9}).do("melee", 1, 5, *dice.wins).do("melee", 1, 5, *dice.wins)
    assert (dice[5].health.hurt, dice[1].activation.over) == (4, True)


def test_getting_up_and_aiming_take_actions(dice):
    one_each(dice, {"state": {"health": Health(down=True)}})
    assert dice.do("shoot", 1, 5).pools == [1, 2]
    assert dice.do("rise").look(1) == "well"
    one_each(dice).do("aim").do("shoot", 1, 5, 1, 2, 4, 3, 6, choose={"reroll": "own-1"})
    assert dice.look() == "1 of 2 hits"


@pytest.mark.parametrize(("key", "actions"), [("keep", 1), ("own-1", 0)])
def test_aiming_after_the_roll_costs_only_if_used(dice, key, actions):
    one_each(dice).do("shoot", 1, 5, values={"aim": True}, choose={"reroll": key})
    assert dice[1].activation.actions == actions


def test_cmd_points_are_earned_and_spent_in_the_enemys_turn(dice):
    one_each(dice, {"cmd": 3}).begin(5, 6, 4)
    assert dice.state.cmd == {0: 2}
    assert not dice.can("command", 2)
    assert dice.do("command").can("move", at=(20, 23))
    assert not dice.can("move", at=(20, 24))
    dice.do("move", at=(20, 23)).do("end", 0).do("move", 5, at=(25, 25))
    assert (dice.request.side, dice.request.kind) == (0, "react")
    assert dice.do("command").do("shoot", 1, 5, *dice.kills).look() == "killed"
    assert (dice.request.side, dice.state.cmd) == (1, {})


def test_snap_fire_can_stop_a_melee(dice):
    one_each(dice, theirs={"arms": [dice.gun(use="pistol")]}).do("melee", 1, 5, *dice.kills)
    assert (dice.look(1), dice.pools, dice.asked[0][0]) == ("killed", [2, 2], 1)


def test_a_zone_of_control_stops_a_model_that_it_hurts(battle):
    one_each(battle, theirs={"at": (23, 21.5)})
    battle.do("move", 1, 0, *battle.wins, at=(26, 20), choose={"passes": "yes"})
    assert (battle.look(1), battle[1].at) == ("killed", (23, 20))
    assert one_each(battle, theirs={"at": (21.5, 20)}).do("move", at=(15, 20)).asked == []


def test_a_mob_that_loses_shares_the_hits(dice):
    mob = [{"at": at, "has": ["mob"]} for at in (HERE, (22, 20))]
    dice.set(mob, [{"at": TOUCHING}])
    dice.do("melee", 1, 5, 1, 1, 2, 2, 6, 5, others=(2,))
    assert (dice.look(1), dice.look(2)) == ("1 of 2 hits",) * 2


def test_a_barricade_costs_an_inch_and_gives_cover(rules):
    wall = [Feature("wall", 23.5, 10, 0.5, 20, 1)]
    one_each(rules, features=wall, theirs={"at": (24.6, 24)})
    assert (rules.can("move", at=(25, 20)), rules.can("move", at=(26, 20))) == (True, False)
    assert rules.do("shoot", 1, 5, 1, 0).look() == "well"


def test_a_tall_ladder_takes_a_move_and_a_fight_if_it_is_held(battle):
    below = {"at": (19.5, 23)}
    assert not one_each(battle, below, features=TOWER).can("move", at=(19.5, 21.5), option="6")
    assert battle.do("ladder", at=(19.5, 21.5), option="6")[1].height == 6
    one_each(battle, below, {"at": (19.5, 21.5), "height": 6}, TOWER)
    assert not battle.can("ladder", at=(18.5, 21.4), option="6")
    assert battle.do("melee", 1, 5, option="ladder")[1].activation.over
    one_each(battle, below, {"at": (19.5, 21.5), "height": 6}, TOWER)
    assert (
        battle.do("melee", 1, 5, *((2, 1) if battle.is_rules else (6,)), option="ladder")[1].height
        == 6
    )


def test_stairs_cost_their_length(battle):
    stairs = [
        Feature("wall", 18, 18, 2.6, 4, 3),
        Feature("ladder", 19, 22, 1, 1, 3, grade="stairs"),
    ]
    assert one_each(battle, {"at": (19.5, 23)}, features=stairs).can(
        "move", at=(19.5, 21), option="3"
    )


def test_scrabbling_dropping_and_falling(rules):
    up = {"at": (20.2, 20), "option": "6"}
    assert one_each(rules, {"at": (21.2, 20)}, features=TOWER).do("scrabble", **up)[1].height == 0
    assert rules.do("scrabble", 1, 0, 1, **up)[1].height == 6
    top = {"height": 6}
    assert (
        one_each(rules, top, features=TOWER).do("jump", at=(21.3, 20), option="0").look(1)
        == "stunned"
    )
    assert (
        one_each(rules, top, features=TOWER).do("hang", at=(21.3, 20), option="0").look(1) == "well"
    )


def test_doubles_fail_a_climb_and_a_one_knocks_down(dice):
    one_each(dice, {"at": (21.2, 20)}, features=TOWER)
    dice.do("scrabble", 1, 0, 1, 2, 2, 4, 5, 6, at=(20.2, 20), option="6")
    assert (dice[1].height, dice.look(1)) == (0, "knocked down")


def test_a_dive_adds_a_die(battle):
    one_each(battle, {"height": 6}, {"at": (22.6, 20)}, TOWER)
    battle.do("melee", 1, 5, *((3, 0, 0) if battle.is_rules else (2, 3)), option="dive")
    assert (battle.pools[1:], battle[1].height) == ([3, 2], 0)


def test_knockback_off_an_edge_is_a_fall(rules):
    ours = {"at": (18.5, 20), "height": 6, "arms": [rules.gun("knockback")]}
    one_each(rules, ours, {"at": (20.2, 20), "height": 6, "armour": 1}, TOWER)
    assert (rules.do("shoot", 1, 5, 1, 0).look(), rules[5].height) == ("stunned", 0)


def test_hiding_needs_cover_and_only_fire_finds_the_hidden(battle):
    assert not one_each(battle).can("hide")
    assert one_each(battle, options={"darkness": True}).can("hide")
    lurker = {"state": {"hidden": True}}
    assert (
        one_each(battle, theirs=lurker, features=WOOD).refusal("shoot", 1, 5)
        == "the target is hidden"
    )
    assert battle.do("move", at=(20, 22))[5].hidden
    one_each(battle, {"arms": [battle.gun("burn")]}, {**lurker, "hits": 5}, WOOD)
    assert not battle.do("shoot", 1, 5, 1)[5].hidden
    assert not one_each(battle, theirs=lurker).do("move", at=(20, 22))[5].hidden


def test_a_flame_rolls_for_each_model_under_it(battle):
    torch = {"at": HERE, "arms": [battle.gun(template="flamer")]}
    battle.set([torch, {"at": (23, 20)}], [{"at": NEAR}, {"at": (27, 20.8)}, {"at": (25, 24)}])
    battle.do("shoot", 1, 5, *battle.kills * 3)
    assert [battle.look(n) for n in (2, 5, 6, 7)] == ["killed"] * 3 + ["well"]


def test_a_jam_lasts_until_it_is_cleared(battle):
    one_each(battle, {"arms": [battle.gun(fail="jam")]}, {"hits": 20}).do("shoot", 1, 5, 3, 3)
    assert battle.look(1) == "Arm 10 jammed"
    battle.do("end", 0).do("end", 0)
    assert not battle.can("shoot", 1, 5)
    assert battle.do("mend", option="0").look(1) == "well"


def test_an_exploding_flamer_burns_those_near_it(rules):
    torch = {"at": HERE, "arms": [rules.gun(template="flamer", fail="explode")]}
    rules.set([torch, {"at": (18, 20)}], [{"at": NEAR}]).do("shoot", 1, 5, 3, 3, 0, 0, 2, 0)
    assert (rules.look(1), rules.look(2)) == ("Arm 10 lost", "killed")


@pytest.mark.parametrize(
    ("fail", "looks"),
    [("stick", "Arm 10 stuck"), ("break", "Arm 10 lost"), ("malfunction", "killed")],
)
def test_melee_weapons_fail(rules, fail, looks):
    one_each(rules, {"arms": [rules.blade(fail=fail, dice="1R")]}, {"hits": 20})
    assert rules.do("melee", 1, 5, 0, 2, 2, 0, 0, 2).look(1) == looks


def test_an_overheat_attacks_the_firer(dice):
    one_each(dice, {"arms": [dice.gun(fail="overheat")]}).do("shoot", 1, 5, 1, 1, 5, 6, *dice.kills)
    assert dice.look(1) == "killed"


def test_a_latched_pair_share_shots_and_stay_put(rules):
    host = {"at": (26, 20), "state": {"latcher": 5}}
    rules.set([{"at": HERE, "arms": [rules.gun()]}, host], [{"at": NEAR, "state": {"host": 2}}])
    assert not rules.can("move", 2, at=(26, 24))
    assert (rules.do("shoot", 1, 5, 1, 0).look(5), rules.look(2)) == ("wounded", "killed")


def test_a_building_is_entered_from_beside_it_and_by_force_if_it_is_held(battle):
    assert not one_each(battle, {"at": (18, 20)}, {"at": FAR}, HOUSE).can("move", at=(22, 20))
    assert one_each(battle, theirs={"at": FAR}, features=HOUSE).can("move", at=(22, 20))
    assert not one_each(battle, features=HOUSE).can("move", at=(22, 20))
    assert battle.do(
        "wreck", 1, 0, *((2, 0) if battle.is_rules else (6, 1, 2, 3)), at=NEAR, option="0"
    ).can("move", at=(22, 20))


def test_an_entry_can_be_closed_from_inside(rules):
    one_each(rules, {"at": (22, 20)}, {"at": FAR}, HOUSE, state={"entries": ((0, (20.6, 20)),)})
    assert rules.do("close").state.entries == ()


def test_a_building_collapses_on_those_inside(battle):
    gun = {"at": (15, 20), "arms": [battle.gun(use="heavy")]}
    one_each(battle, gun, features=HOUSE, state={"damage": {"0": 9 if battle.is_rules else 2}})
    faces = (2, 0, 3, 0) if battle.is_rules else (6, 1, 2, 3, 4, 4, 4, *battle.kills)
    assert battle.do("wreck", 1, 0, *faces, at=NEAR, option="0").look() == "killed"
    assert battle.engine.picture(battle.state).board.features[0].ruined


def test_a_catwalk_drops_those_on_it(battle):
    one_each(battle, theirs={"height": 4}, features=[Feature("catwalk", 24, 15, 2, 10, 4)])
    assert (
        battle.do(
            "wreck", 1, 0, *((3, 1) if battle.is_rules else battle.kills), at=NEAR, option="0"
        )[5].height
        == 0
    )


def test_no_fire_between_sectors_and_bunkers_stop_burning(rules):
    sectors = [Feature("building", 17, 17, 5, 6), Feature("building", 22, 17, 5, 6)]
    assert not one_each(rules, features=sectors).can("shoot", 1, 5)
    bunker = [Feature("building", 22, 17, 5, 6, grade="bunker")]
    assert (
        one_each(rules, {"arms": [rules.gun("burn")]}, features=bunker).do("shoot", 1, 5, 1).look()
        == "well"
    )


def test_on_a_grid_nothing_moves_diagonally_and_armour_fits_no_duct(rules):
    rooms = [Feature("room", 0, 0, 60, 60), Feature("room", 19, 23, 3, 1, grade="duct")]
    rooms.append(Feature("door", 20, 23, 1, 0, open=True))
    one_each(rules, {"at": (20.5, 20.5)}, {"at": (21.5, 19.5)}, rooms, grid=True)
    assert (rules.can("move", at=(17.5, 17.5)), rules.can("move", at=(16.5, 17.5))) == (True, False)
    assert rules.can("move", at=(20.5, 23.5))
    assert rules.do("melee", 1, 5)[1].at == (20.5, 20.5)
    one_each(rules, {"at": (20.5, 20.5), "armour": 2}, {"at": (21.5, 19.5)}, rooms, grid=True)
    assert not rules.can("move", at=(20.5, 23.5))


def test_an_incursion_leaves_a_warp_spawn(battle):
    one_each(battle, {"psy": 1}, {"psy": 1, "hits": 9})
    battle.do(
        "mind",
        1,
        5,
        *((3, 3, 3, 3, 0) if battle.is_rules else (6, 6, 1, 1, 2, 3, 6, 6, 6, 1, 2, 3)),
    )
    assert (battle.look(1), battle.piece(9).name, battle.piece(9).at) == (
        "killed",
        "Warp Spawn",
        HERE,
    )
    assert battle[9].hits == (3 if battle.is_rules else 0)


def test_psy_cards_are_secret_and_cost_an_action(battle):
    battle.set([{"psy": 1}], [{"psy": 1, "powers": ["card-curse"]}], deploy=True)
    battle.begin(6, 1).do("end", 0).do("end", 0, 0, 6, 1)
    hand = battle.state.hands[0]
    assert (len(hand), battle.state.hands[1]) == (1 if battle.is_rules else 2, ("Curse",))
    assert battle.engine.seen_by(battle.state, 1).hands == {1: ("Curse",)}
    lines = [line for lines, _ in replay(battle.moment.record) for line in lines]
    assert {line.secret for line in lines if hand[0] in line.text} == {True}
    actions = battle[1].activation.actions
    assert battle.do("card", option=hand[0])[1].activation.actions == actions - 1
    assert any(hand[0] in reminder for reminder in battle.menu().reminders)
    battle.do("card", 5, option="Curse").do("end", 0)
    assert battle[5].activation.actions == actions - 1


@pytest.mark.parametrize("eager", [False, True])
def test_a_psyker_is_offered_its_cards_after_an_attack_and_not_after_a_move(battle, eager):
    one_each(
        battle,
        theirs={"psy": 1, "hits": 9, "powers": ["card-curse"]},
        options={"eager_psykers": eager},
        state={"hands": {1: ("Curse",)}},
    )
    assert battle.do("move", at=(HERE[0] + 1, HERE[1])).moment.side == eager
    if not eager:
        assert battle.do("shoot", 1, 5, *battle.kills).moment.side == 1


def test_the_loot_slows_its_bearer_and_wins_at_home(battle):
    battle.set([], [], deploy=True, scenario="salvage").begin(6, 1).do("end", 0).do(
        "end", 0, 0, 6, 1
    )
    battle.do("shift", 0, 9, at=(30, 11)).do("shift", 0, 1, at=(30, 10)).do("take", 1, 9)
    battle.do("end", 0).do("end", 0)
    result = battle.do("move", at=(30, 5)).moment.record.result
    assert (result.winner, result.vp) == (0, (10, 0))


def test_the_centre_is_counted_after_the_last_turn(battle):
    one_each(battle, theirs={"at": (30, 32)}, scenario="hold-the-centre", options={"turns": 1})
    assert battle.do("end", 0).do("end", 0).moment.record.result.winner == 1


def test_a_result_credits_each_kill(battle):
    one_each(battle, options={"turns": 1}).do("shoot", 1, 5, *battle.kills)
    result = battle.do("end", 0).do("end", 0).moment.record.result
    assert (result.winner, result.vp, result.fates[0].kills) == (0, (1, 0), 1)
    assert [(fate.name, fate.by) for fate in result.fates if fate.lost] == [("B1", (0, 1, 0))]


def test_a_blip_is_nothing_until_it_is_revealed(battle):
    battle.set([], [], deploy=True, scenario="blip-hunt", companion=True, options={"blips": 2})
    battle.begin(6, 1, 6, 1)
    blip = as_seen(battle.engine.picture(battle.state), 0).pieces[8]
    assert (blip.shape, blip.name) == ("blip", "Blip 1")
    assert not battle.can("melee", 1, 9)
    assert not battle.can("melee", 1, 5)
    assert battle.do("reveal", 1, 9, 2).piece(9).name == "Skitterer 1"


def test_a_real_table_supplies_the_range_and_the_cover(battle):
    one_each(battle, companion=True)
    order = Order("shoot", 1, 5, option="0", values={"range": 13, "cover": "front"})
    preview = battle.engine.preview(battle.state, battle.request, order)
    assert {line.split(":")[0] for line in preview.working[1:]} == {"Range", "Cover"}
    assert sum(chance for _, chance in preview.odds) == 1
    assert "out of range" in battle.refusal("shoot", 1, 5, values={"range": 999})


def test_an_aim_shows_the_exact_chance_of_a_kill(battle):
    aims = next(c.aims for c in one_each(battle).menu().commands if c.order.verb == "shoot")
    # Two red dice total 2 or more in 21 of 36 rolls; two D6 both beat two others in 155 of 1,296.
    assert aims[0].chance == pytest.approx(21 / 36 if battle.is_rules else 155 / 1296)


def test_the_umpire_can_change_anything(battle):
    one_each(battle).do("set", 0, 5, values={"state": "killed"})
    assert battle.look() == "killed"
    assert battle.do("set", 0, 5, values={"hidden": True}).look() == "hidden"
    assert battle.do("again", 0, 5).request.side == 1
    assert battle.do("done", 5).do("call", 0, values={"winner": 2}).moment.record.result.winner == 1


@pytest.mark.parametrize(
    "order",
    [
        Order("dance", 1), Order("move", 1), Order("move", 99, at=HERE), Order("move", 5, at=FAR),
        Order("move", 1, at=(21, 21), option="up"), Order("shoot", 1, 2, option="0"),
        Order("shoot", 1, 5, option="7"), Order("shoot", 1, 5, option="0", others=(99,)),
        Order("melee", 1, 5, others=(1,)), Order("set", target=99), Order("take", 1, 5),
        Order("move", 1, at=(float("nan"), 0)), Order("wreck", 1, at=HERE, option="0"),
    ],
)  # fmt: skip
def test_a_bad_order_is_refused(dice, order):
    assert one_each(dice).engine.refusal(dice.state, dice.request, order)


@pytest.mark.parametrize("setup", [{"scenario": "picnic"}, {"options": {"turns": 0}}])
def test_a_bad_setup_is_refused(battle, setup):
    with pytest.raises(Refusal):
        one_each(battle, **setup)


def test_a_building_can_be_entered_by_its_roof_but_a_bunker_only_by_its_door(battle):
    on_top = {"at": (22, 20), "height": 3}
    assert one_each(battle, on_top, features=HOUSE).can("move", at=(22, 21), option="0")
    bunker = [Feature("building", 20.6, 17, 6, 6, 3, grade="bunker")]
    assert not one_each(battle, on_top, {"at": FAR}, bunker).can("move", at=(22, 21), option="0")
    flyer = {"has": ["fly"]}
    assert not one_each(battle, flyer, {"at": FAR}, bunker).can("move", at=(22, 20))
    bunker.append(Feature("door", 20.6, 19, 0, 2, open=True))
    assert one_each(battle, flyer, {"at": FAR}, bunker).can("move", at=(22, 20))


def test_the_standard_bot_beats_the_random_one(battle):
    editions = built_in_editions()
    side = frozen_side(editions[battle.game], samples(editions, battle.game)[1])
    for seat, bots in enumerate(((STANDARD, RANDOM), (RANDOM, STANDARD))):
        setup = Setup(game=battle.game, scenario="straight-fight", sides=(side, side), seed=seat)
        assert fight(battle_rules(battle.game).engine(setup), seat, bots).winner == seat


def test_the_move_of_an_ambush_may_be_a_climb(dice):
    lurker = {"at": (21.2, 20), "has": ["ambush"], "state": {"hidden": True}}
    one_each(dice, {"at": FAR}, lurker, TOWER).do("move", at=(33, 20))
    assert dice.request.kind == "ambush"
    assert dice.can("scrabble", 5, at=(20.2, 20), option="6")
