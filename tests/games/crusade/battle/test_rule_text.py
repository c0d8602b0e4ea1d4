"""Sentences of the rulebooks that are easy to get wrong, each as the book has it."""

import pytest

from crusade_manager.battle.board import Feature
from crusade_manager.battle.orders import Order
from crusade_manager.games.crusade.battle.state import Health

HERE, TOUCHING, NEAR, FAR = (20, 20), (21, 20), (25, 20), (35, 20)
HOUSE = [Feature("building", 20.6, 17, 6, 6, 3, grade="shack")]
TOWER = [Feature("wall", 18, 18, 2.6, 4, 6), Feature("ladder", 19, 22, 1, 1, 6)]
HULK = [Feature("room", 0, 0, 60, 60)]
WOUNDED = {"health": Health(wounded=True)}


def duel(battle, ours=(), theirs=(), features=(), **more):
    return battle.set(
        [{"at": HERE, **dict(ours)}], [{"at": TOUCHING, **dict(theirs)}], features, **more
    )


def preview(battle, *order, **more):
    return battle.engine.preview(battle.state, battle.request, Order(*order, **more))


@pytest.mark.parametrize(("enemy", "hides"), [((10, 20), False), ((30, 20), True)])
def test_a_wall_hides_a_model_only_from_its_far_side(battle, enemy, hides):
    duel(battle, {}, {"at": enemy}, [Feature("wall", 20.6, 15, 0.5, 10, 1)])
    assert battle.can("hide") == hides
    duel(battle, {"has": ["furtive"]}, {"at": enemy}, [Feature("wall", 20.6, 15, 0.5, 10, 1)])
    assert battle.do("done")[1].hidden == hides


def test_a_small_model_hides_wherever_it_is_not_seen(rules):
    screen = [Feature("wall", 25, 0, 1, 60, 3)]
    assert duel(rules, {"has": ["small"]}, {"at": FAR}, screen).can("hide")
    assert not duel(rules, {"has": ["small"]}, {"at": FAR}).can("hide")


def test_climb_enters_a_held_building_only_by_its_roof(battle):
    block = [Feature("building", 20.6, 17, 6, 6, 6, grade="shack")]
    upstairs = {"at": (22, 20), "option": "3"}
    assert duel(battle, {"has": ["climb"]}, {"at": FAR}, block).can("move", **upstairs)
    assert not duel(battle, {"has": ["climb"]}, {"at": NEAR}, block).can("move", **upstairs)
    assert duel(battle, {"has": ["climb"], "move": 11}, {"at": NEAR}, block).can("move", **upstairs)
    duel(battle, {"has": ["climb"], "at": (19, 20)}, {"at": FAR}, block)
    assert not battle.can("move", **upstairs)


def test_a_big_model_does_not_get_in_by_the_roof(rules):
    assert not duel(rules, {"has": ["big", "fly"]}, {"at": FAR}, HOUSE).can("move", at=(22, 20))


def test_trot_climbs_nothing_but_stairs(battle):
    horse = {"has": ["trot", "climb"], "move": 9}
    assert not duel(battle, horse, {"at": FAR}, HOUSE).can("move", at=(22, 20), option="3")
    horse["at"] = (19.5, 23)
    assert not duel(battle, horse, {"at": FAR}, TOWER).can("ladder", at=(19.5, 21.5), option="6")
    duel(battle, horse, {"at": (19.5, 21.5), "height": 6}, TOWER)
    assert not battle.can("melee", 1, 5, option="ladder")
    for grade in ("", "stairs"):
        ledge = [
            Feature("wall", 18, 18, 2.6, 4, 2),
            Feature("ladder", 19, 22, 1, 1, 2, grade=grade),
        ]
        duel(battle, horse, {"at": FAR}, ledge)
        assert battle.can("move", at=(19.5, 21), option="2") == (grade == "stairs")


@pytest.mark.parametrize("size", ["normal", "heavy"])
def test_a_model_that_has_moved_lifts_no_load_that_would_slow_it(battle, size):
    body = {"at": NEAR, "state": {"health": Health(out="knocked-out")}}
    duel(battle, {"size": size}, body).do("move", at=(24, 20))
    assert battle.can("take", 1, 5) == (size == "heavy" or not battle.is_rules)


def test_a_wound_is_ignored_for_the_rest_of_the_models_own_turn(rules):
    rules.set([{"at": HERE}], [{"at": (23, 21.5), "arms": [rules.blade()]}, {"at": (27, 20)}])
    rules.do("move", 1, 0, 1, 0, 0, 0, at=(26, 20), choose={"passes": "yes"})
    assert rules.look(1) == "wounded"
    assert rules.do("melee", 1, 6, 1, 0, 0, 0).look(6) == "stunned"
    rules.do("end", 0).do("end", 0)
    assert "Awkward melee: −1 to the attacker" in preview(rules, "melee", 1, 6).working


def test_but_a_wound_from_snap_fire_makes_that_melee_awkward(rules):
    duel(rules, {}, {"has": ["snap-fire"], "arms": [rules.gun(use="pistol")]})
    assert rules.do("melee", 1, 5, 1, 0, 1, 0).look(5) == "well"


@pytest.mark.parametrize(
    ("way", "at", "looks"),
    [("Straight back", (22, 20), "well"), ("Down", (21, 21), "well"),
     ("Up, into something", TOUCHING, "stunned")],
)  # fmt: skip
def test_a_throw_goes_in_any_direction(rules, way, at, looks):
    duel(rules, {"has": ["throw"]}, features=[Feature("wall", 15, 18.4, 10, 1, 3)])
    rules.do("melee", 1, 5, choose={"Which way": way})
    assert (rules[5].at, rules.look()) == (at, looks)
    assert (0, "Which way is it thrown?") in rules.asked


def test_a_throw_in_place_of_damage_is_chosen_after_the_roll(rules):
    duel(rules, {"has": ["throw"]}).do("melee", 1, 5, *rules.wins, choose={"in place": "yes"})
    assert (rules[5].at, rules.look()) == ((22, 20), "well")


def test_a_blow_can_be_pulled_after_the_roll(battle):
    duel(battle, options={"pulled_blows": True})
    battle.do("melee", 1, 5, *battle.wins, choose={"How many": "1"})
    assert battle.look() == ("stunned" if battle.is_rules else "1 of 2 hits")


def test_a_wounded_frenzy_model_does_not_charge(rules):
    frenzied = {"has": ["frenzy"], "state": WOUNDED}
    assert duel(rules, frenzied, {"at": (26.9, 20)}).can("melee", 1, 5)
    assert not duel(rules, frenzied, {"at": (28, 20)}).can("melee", 1, 5)


def test_nor_does_a_wounded_model_that_an_enemy_controls(rules):
    master = {"at": HERE, "has": ["control"], "arms": [rules.gun()]}
    rules.set([master], [{"at": NEAR, "state": WOUNDED}, {"at": (33, 20)}])
    rules.do("shoot", 1, 5, *rules.kills, choose={"Control": "yes"})
    assert (rules.request.kind, rules.can("melee", 5, 6)) == ("control", False)


def test_an_ambush_follows_a_models_own_attack_and_may_charge(rules):
    lurker = {"has": ["ambush"], "arms": [rules.gun()], "state": {"hidden": True}}
    duel(rules, lurker, {"at": (23.9, 20)}, options={"darkness": True}).do("shoot", 1, 5)
    assert (rules.request.kind, rules.can("melee", 1, 5)) == ("ambush", True)


def test_a_scope_that_finds_a_small_model_holds_its_firer_still(rules):
    scoped = {"arms": [rules.gun("scope")]}
    duel(rules, scoped, {"at": NEAR, "has": ["small"]})
    assert not rules.do("shoot", 1, 5).can("move", at=(20, 22))
    duel(rules, scoped, {"at": NEAR, "has": ["small"]})
    assert rules.do("shoot", 1, 5, 1, 0, values={"moves_on": True}).look() == "well"
    assert rules.can("move", at=(20, 22))


def test_so_does_any_other_gain_from_standing_still(battle):
    wood = [Feature("soft", 28, 18, 4, 4)]
    foes = [{"at": NEAR}, {"at": (29, 20)}]
    battle.set([{"at": HERE, "arms": [battle.gun("scope", "line")]}], foes, wood)
    assert not battle.do("shoot", 1, 5).can("move", at=(20, 22))
    duel(battle, {"has": ["sniper"], "arms": [battle.gun("barrage")]}, {"at": (30, 20)})
    assert not battle.do("shoot", 1, 5).can("move", at=(20, 22))


def test_a_scope_that_gains_nothing_leaves_the_move(battle):
    bunker = [Feature("building", 23, 17, 6, 6, 3, grade="bunker")]
    duel(battle, {"arms": [battle.gun("scope")]}, {"at": NEAR}, bunker)
    assert battle.do("shoot", 1, 5).can("move", at=(20, 22))


def test_a_broken_weapon_is_replaced_by_the_next_best(battle):
    spare = battle.gun(use="pistol") if battle.is_rules else battle.blade(dice=2)
    arms = [battle.blade(dice="3R" if battle.is_rules else 3, hands=2), spare]
    assert duel(battle, {"arms": arms}).do("melee", 1, 5).pools == [5, 2]
    duel(battle, {"arms": arms, "state": {"faults": {0: "lost"}}})
    assert battle.do("melee", 1, 5).pools == [4, 2]


def test_a_melee_weapon_fails_against_a_structure(battle):
    fail, dice = ("break", (2, 2)) if battle.is_rules else ("jam", (4, 4))
    duel(battle, {"arms": [battle.blade(fail=fail)]}, {"at": FAR}, HOUSE)
    battle.do("wreck", 1, 0, *dice, at=NEAR, option="melee")
    assert battle[1].faults == {0: "lost" if battle.is_rules else "jammed"}


@pytest.mark.parametrize(("at", "damage"), [(HERE, {}), ((22, 20), {"0": 3})])
def test_melee_damages_a_building_only_from_inside(rules, at, damage):
    duel(rules, {"at": at}, {"at": FAR}, HOUSE).do("wreck", 1, 0, 2, 2, at=NEAR, option="melee")
    assert (rules.state.damage, bool(rules.state.entries)) == (damage, not damage)


def test_any_roll_of_a_flame_can_fail_it(battle):
    torch = {"at": HERE, "arms": [battle.gun(template="flamer", fail="jam")]}
    battle.set([torch], [{"at": NEAR}, {"at": (27, 20)}])
    first = (0, 0) if battle.is_rules else (1, 2, 5, 6)
    assert battle.do("shoot", 1, 5, *first, 3, 3)[1].faults == {0: "jammed"}


def test_a_grappled_model_cannot_parry(rules):
    duel(rules, {"has": ["grapple"]}, {"has": ["shield"], "arms": [rules.blade()]})
    assert rules.do("melee", 1, 5, 2, 0, choose={"parry": "yes"}).look() == "killed"


def test_a_grappler_parries_without_its_shield(rules):
    duel(rules, {}, {"has": ["grapple", "shield"]})
    assert rules.do("melee", 1, 5, 2, 0, choose={"parry": "yes"}).look() == "stunned"


def test_kill_ko_does_not_knock_out_the_undead(rules):
    duel(rules, {"arms": [rules.gun("kill-ko")]}, {"at": NEAR, "has": ["undead"]})
    assert rules.do("shoot", 1, 5, *rules.kills).look() == "killed"


def test_a_force_field_stops_damage_but_not_knockback(rules):
    duel(rules, {"arms": [rules.gun("knockback")]}, {"at": NEAR, "has": ["force-field"]})
    assert (rules.do("shoot", 1, 5, 1, 0, 3).look(), rules[5].at) == ("well", (26, 20))
    duel(rules, {"arms": [rules.gun("poisoned")]}, {"at": NEAR, "has": ["force-field"]})
    assert rules.do("shoot", 1, 5, 1, 0, 1).look() == "well"


def test_unjamming_does_not_reload(battle):
    duel(battle, {"arms": [battle.gun("reload", fail="jam")]}, {"at": NEAR, "hits": 20})
    battle.do("shoot", 1, 5, 3, 3).do("end", 0).do("end", 0)
    assert battle.do("mend", option="0")[1].faults == {0: "empty"}


@pytest.mark.parametrize(
    ("across", "down", "reaches"), [(8, 0, True), (9, 0, False), (6, 6, True), (7, 7, False)]
)
def test_a_flame_keeps_its_length_in_a_hulk(battle, across, down, reaches):
    ours = {"at": (20.5, 20.5), "arms": [battle.gun(template="flamer")], "psy": 1}
    theirs = {"at": (20.5 + across, 20.5 + down)}
    assert duel(battle, ours, theirs, HULK, grid=True).can("shoot", 1, 5) == reaches
    if battle.is_rules:
        duel(battle, {**ours, "has": ["mind-blast"]}, theirs, HULK, grid=True)
        assert battle.can("mind", 1, 5, option="blast") == reaches


def test_a_line_in_a_hulk_runs_its_range_in_squares(battle):
    gunner = {"at": (20.5, 20.5), "arms": [battle.gun("line", range=8)]}
    battle.set([gunner], [{"at": (22.5, 22.5)}, {"at": (28.5, 28.5)}], HULK, grid=True)
    assert battle.do("shoot", 1, 5, *battle.kills, *battle.kills[2:]).look(6) == "killed"


@pytest.mark.parametrize(
    ("verb", "order"),
    [
        ("mind", {"target": 5}),
        ("melee", {"target": 5}),
        ("wreck", {"at": (20, 23), "option": "melee"}),
    ],
)
def test_aiming_rerolls_a_die_of_any_attack(dice, verb, order):
    scene = {"psy": 1}, {"hits": 9}, [Feature("building", 15, 20.6, 9, 6, 3, grade="shack")]
    for before in (True, False):
        duel(dice, *scene)
        if before:
            dice.do("aim")
        dice.do(verb, choose={"reroll": "own-1"}, values={"aim": not before}, **order)
        assert (0, "Attacker: reroll a die?") in dice.asked
        assert (dice[1].activation.actions, "aim" in dice[1].used) == (0, False)


def test_plus_one_goes_on_any_die(dice):
    duel(dice, {"arms": [dice.gun("plus-one")]}, {"at": NEAR})
    assert dice.do("shoot", 1, 5, 6, 4, 4, 1, choose={"which die": "raise-4"}).look() == "killed"


@pytest.mark.parametrize(("house_rule", "count"), [(False, 5), (True, 6)])
def test_hits_take_dice_from_a_climb(dice, house_rule, count):
    ours = {"at": (21.2, 20), "state": {"health": Health(1)}}
    options = {"injuries_never_help": True} if house_rule else {}
    duel(dice, ours, {"at": FAR}, TOWER, options=options)
    assert dice.do("scrabble", at=(20.2, 20), option="6").pools == [count]


def test_one_point_is_singular_in_the_result(battle):
    duel(battle, {}, {"price": 1}, options={"turns": 1}).do("melee", 1, 5, *battle.wins)
    result = battle.do("end", 0).do("end", 0).moment.record.result
    assert result.reason == "A took out the most: 1 point."
