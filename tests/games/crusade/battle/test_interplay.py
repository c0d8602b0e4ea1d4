"""Where two rules meet: mobs and fails, cards and control, templates and explosions."""

import pytest

from crusade_manager.app.lists.files import samples
from crusade_manager.battle.board import Feature
from crusade_manager.battle.geometry import ground_of
from crusade_manager.battle.runner import fight
from crusade_manager.battle.setup import STANDARD, Setup
from crusade_manager.battle.sides import frozen_side
from crusade_manager.games import battle_rules, built_in_editions
from crusade_manager.games.crusade.battle.boards import random_board
from crusade_manager.games.crusade.battle.state import Health
from crusade_manager.games.crusade.battle.terrain import Terrain

HERE, TOUCHING, NEAR, FAR = (20, 20), (21, 20), (25, 20), (35, 20)
HOUSE = [Feature("building", 20.6, 17, 6, 6, 3, grade="shack")]
STUNNED = {"health": Health(down=True)}


def test_control_of_a_psyker_does_not_show_or_play_its_cards(battle):
    master = {"at": HERE, "has": ["control"], "arms": [battle.gun()]}
    battle.set([master], [{"at": NEAR, "psy": 1}], state={"hands": {1: ("Curse",)}})
    battle.do("shoot", 1, 5, *battle.kills, choose={"Control": "yes"})
    assert (battle.request.kind, battle.request.side) == ("control", 0)
    assert "Curse" not in repr(battle.menu(5))
    assert (
        battle.refusal("card", 5, option="Curse") == battle.refusal("card", 5, option="Heal") != ""
    )


def test_a_card_played_on_a_cmd_point_owes_no_action(dice):
    state = {"hands": {1: ("Curse",)}, "cmd": {1: 1}}
    dice.set(
        [{"at": HERE}],
        [{"at": FAR, "psy": 1, "cmd": 1}],
        state=state,
        options={"eager_psykers": True},
    )
    dice.do("move", at=NEAR).do("command", 5).do("card", 5, option="Curse")
    assert (dice[5].debt, dice.request.kind) == (0, "act")


def test_getting_up_from_a_stun_allows_no_free_action(rules):
    model = {"at": HERE, "has": ["furtive"], "psy": 1, "state": STUNNED}
    rules.set([model], [{"at": FAR}], options={"darkness": True}, state={"hands": {0: ("Phase",)}})
    assert not rules.can("card", option="Phase")
    assert rules.do("done").look(1) == "well"
    assert rules.do("end", 0).do("end", 0).can("card", option="Phase")
    assert rules.do("done").look(1) == "hidden"


def test_every_scoring_die_of_a_volley_gets_its_roll(rules):
    line = [{"at": (20, y), "has": ["volley-fire"], "gear": ["levy-rifle"]} for y in (20, 22)]
    assert rules.set(line, [{"at": NEAR}]).do("volley", 1, 5, 0, 0, 0, 2).look() == "killed"
    rules.set(line, [{"at": NEAR, "hits": 9}]).do("volley", 1, 5, 1, 1, 2, 2)
    assert (rules.pools, rules.look()) == ([4, 1, 1], "5 of 9 hits")


def test_a_mobs_fail_can_fall_on_any_of_its_weapons(rules):
    armed = {"has": ["mob"], "gear": ["slug-pistol"]}
    target = [{"at": TOUCHING, "hits": 20}]
    rules.set([{"at": HERE, "has": ["mob"]}, {"at": (22, 20), **armed}], target)
    rules.do("melee", 1, 5, 2, 2, 2, 2, others=(2,))
    assert (rules.look(1), rules.look(2)) == ("well", "Slug Pistol jammed")
    rules.set([{"at": HERE, **armed}, {"at": (22, 20), **armed}], target)
    count = rules.do("melee", 1, 5, others=(2,)).pools[0]
    rules.set([{"at": HERE, **armed}, {"at": (22, 20), **armed}], target)
    rules.do("melee", 1, 5, *[0] * (count - 2), 2, 2, 0, 0, 2, others=(2,))
    assert (rules.look(1), rules.look(2)) == ("well", "Slug Pistol jammed")


def test_a_mob_that_loses_a_tie_is_still_knocked_down(dice):
    mob = [{"at": at, "has": ["mob"]} for at in (HERE, (22, 20))]
    dice.set(mob, [{"at": TOUCHING, "arms": [dice.blade("knockdown")]}])
    assert dice.do("melee", 1, 5, 6, 1, 1, 1, 6, 5, others=(2,))[1].health == Health(1, down=True)


def test_a_flame_meets_the_wound_that_an_explosion_has_just_made(rules):
    bomb = {"at": NEAR, "arms": [rules.gun("volatile", template="circle", radius=1)]}
    rules.set([{"at": HERE, "arms": [rules.gun(template="flamer")]}], [bomb, {"at": (26, 20)}])
    assert rules.do("shoot", 1, 5, 3, 0, 1, 0, 1, 0).look(6) == "killed"


def test_a_blank_shot_still_gains_from_a_latch(rules):
    ours = [{"at": HERE, "arms": [rules.gun()]}, {"at": (25, 21), "has": ["latch-on"]}]
    rules.set(ours, [{"at": NEAR}]).do("melee", 2, 5)
    assert rules.do("shoot", 1, 5, 0, 0)[5].health.wounded


def test_rapid_fire_needs_every_target_of_split_fire_close(rules):
    gunner = [{"at": HERE, "arms": [rules.gun("rapid-fire", "split-fire")]}]
    foes = [{"at": NEAR}, {"at": FAR}]
    assert not rules.set(gunner, foes).do("shoot", 1, 5, others=(6,)).can("shoot", 1, 5)
    assert rules.set(gunner, foes).do("shoot", 1, 5).can("shoot", 1, 5)
    assert not rules.can("shoot", 1, 5, others=(6,))


def test_split_fire_counts_a_last_point_in_the_singular(rules):
    rules.set([{"at": HERE, "arms": [rules.gun("split-fire")]}], [{"at": NEAR}, {"at": FAR}])
    rules.do("shoot", 1, 5, 1, 0, others=(6,))
    assert rules.asked[0][1].startswith("With 1 point left, how many go to ")


def test_artillery_that_fires_at_a_building_stays_put(battle):
    battle.set(
        [{"at": (10, 20), "arms": [battle.gun("artillery", use="heavy")]}], [{"at": FAR}], HOUSE
    )
    assert battle.can("move", at=(10, 22))
    assert not battle.do("wreck", at=NEAR, option="0").can("move", at=(10, 22))


def test_a_reroll_against_a_building_uses_up_the_aim(dice):
    dice.set([{"at": (10, 20), "arms": [dice.gun()]}], [{"at": FAR}], HOUSE).do("aim")
    assert dice.look(1) == "aiming"
    assert dice.do("wreck", at=NEAR, option="0", choose={"reroll": "own-1"}).look(1) == "well"


def test_a_hurt_swarm_batters_a_wall_with_fewer_dice(rules):
    swarm = {"at": HERE, "has": ["swarm"], "melee": "3R", "hits": 3, "state": {"health": Health(2)}}
    assert rules.set([swarm], [{"at": FAR}], HOUSE).do("wreck", at=NEAR, option="melee").pools == [
        1
    ]


def test_a_latcher_goes_up_a_ladder_with_its_host(dice):
    tower = [Feature("wall", 18, 18, 2.6, 4, 6), Feature("ladder", 19, 22, 1, 1, 6)]
    host = {"at": (19.5, 23), "state": {"latcher": 5}}
    dice.set([host], [{"at": (19.5, 24), "state": {"host": 1}}], tower)
    assert dice.do("ladder", at=(19.5, 21.5), option="6")[5].height == 6


@pytest.mark.parametrize("sides", [2, 4])
def test_a_town_has_a_bunker_sectors_stairs_and_smoke(sides):
    for seed in range(20):
        board = random_board("town", seed, sides, clear_centre=False)
        assert {"bunker", "stairs", "darkness"} <= {feature.grade for feature in board.features}
        assert any(Terrain(ground_of(board), dark=False).sectors.values())


def test_bots_fight_in_a_town(battle):
    editions = built_in_editions()
    sides = tuple(
        frozen_side(editions[battle.game], army) for army in samples(editions, battle.game)[:2]
    )
    setup = Setup(
        game=battle.game, scenario="straight-fight", sides=sides, options={"board": "town"}
    )
    assert any(
        fate.lost
        for fate in fight(battle_rules(battle.game).engine(setup), 0, [STANDARD] * 2).fates
    )
    assert battle_rules(battle.game).lay_out(setup).features[0].grade == "bunker"
