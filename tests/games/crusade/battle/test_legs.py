"""A move is one move, however many legs it is made in."""

from itertools import pairwise
from math import dist
from random import Random

import pytest

from crusade_manager.battle.board import Feature
from crusade_manager.battle.orders import Order
from crusade_manager.games.crusade.battle.state import Health

HERE, FAR = (20, 20), (35, 20)
HOUSE = Feature("building", 22, 17, 6, 6, 3, grade="shack")
HULK = [Feature("room", 0, 0, 60, 60)]
LURKER = {"hidden": True}
CASES = 30


def point_near(random, at, most, grid):
    x, y = (part + random.uniform(-most, most) for part in at)
    return (x // 1 + 0.5, y // 1 + 0.5) if grid else (round(x, 2), round(y, 2))


def random_scene(random, grid):
    """Our model among enemies, some of them hidden, and terrain. Gives the arguments of `set`."""
    start = (20.5, 20.5)
    places = [start]
    while len(places) < 4:
        at = point_near(random, start, 4, grid)
        if all(dist(at, other) >= 1 for other in places):
            places.append(at)
    x, y = (int(part) for part in point_near(random, (19, 19), 4, True))
    kinds = [Feature("soft", x, y, 3, 3), Feature("wall", x, y, 1, 4, 1)]
    if not grid:
        kinds += [Feature("building", x, y, 4, 4, 3, grade="shack")] * 2
    ours = {"at": start, "hits": 1, "state": {"hidden": random.random() < 0.3}}
    theirs = [{"at": at, "state": {"hidden": random.random() < 0.3}} for at in places[1:]]
    return [ours], theirs, [*(HULK if grid else ()), random.choice(kinds)]


def cut_up(random, path, grid):
    """The ends of legs along a path: its squares, or its turns and some of its whole inches."""
    if grid:
        return path[1:]
    ends, along = [], 0
    for a, b in pairwise(path):
        length = dist(a, b)
        for inch in range(int(along) + 1, int(along + length - 0.2) + 1):
            part = (inch - along) / length
            if random.random() < 0.6:
                ends.append(tuple(round(p + (q - p) * part, 2) for p, q in zip(a, b, strict=True)))
        ends.append(b)
        along += length
    return ends


def outcome(battle, ends, dice):
    """What comes of a move through some points: who attacks it, who is hidden, where it ends."""
    asked = []
    for number, at in enumerate(ends):
        if not battle[1].health.out:
            battle.do("step" if number else "move", 1, 0, *dice, at=at, choose={"passes": "yes"})
            asked += [prompt for _, prompt in battle.asked if "passes" in prompt]
    mover = battle[1]
    place = pytest.approx((*mover.at, mover.activation.left), abs=0.06)
    return asked, mover.health, [figure.hidden for figure in battle.state.figures], place


@pytest.mark.parametrize("grid", [False, True])
def test_splitting_a_path_changes_nothing(battle, grid):
    attacked = 0
    for seed in range(CASES):
        random = Random(seed)
        scene, goal = random_scene(random, grid), point_near(random, HERE, 5, grid)
        if not battle.set(*scene, grid=grid).can("move", at=goal):
            continue
        path = battle.engine.preview(battle.state, battle.request, Order("move", 1, at=goal)).path
        ends = cut_up(random, path, grid)
        dice = battle.wins if seed % 2 else ()
        *whole, place = outcome(battle, [goal], dice)
        *split, _ = outcome(battle.set(*scene, grid=grid), ends, dice)
        assert split == whole, seed
        assert (*battle[1].at, battle[1].activation.left) == place, seed
        attacked += bool(whole[0])
    assert attacked


def test_legs_reach_no_place_that_one_leg_could_not(battle):
    for seed in range(CASES):
        random = Random(seed)
        start = point_near(random, (20, 20), 1.4, False)
        scene = [{"at": start}], [{"at": random.choice([FAR, (27, 22)])}], [HOUSE]
        turn, goal = (
            point_near(random, (21.2, 20), 0.3, False),
            point_near(random, (23, 20), 1, False),
        )
        whole = battle.set(*scene).can("move", at=goal)
        assert battle.do("move", at=turn).can("step", at=goal) == whole, seed


def test_a_zone_of_control_is_not_escaped_by_stopping_in_it(battle):
    battle.set([{"at": HERE}], [{"at": (23, 21.5)}]).do("move", at=(23, 20))
    assert battle.asked == []
    battle.do("step", 1, 0, *battle.wins, at=(26, 20), choose={"passes": "yes"})
    assert (battle.look(1), battle[1].at) == ("killed", (23, 20))


def test_nor_by_charging_on_from_there(battle):
    battle.set([{"at": HERE}], [{"at": (26.5, 20)}, {"at": (23, 21.5)}]).do("move", at=(23, 20))
    assert battle.do("melee", 1, 5, *battle.wins, choose={"passes": "yes"}).look(1) == "killed"


@pytest.mark.parametrize(("goal", "attacks"), [((16, 20), 0), ((16, 21), 0), ((24, 20), 1)])
def test_a_model_in_contact_is_free_only_to_move_directly_away(battle, goal, attacks):
    battle.set([{"at": HERE}], [{"at": (21, 20)}]).do("move", at=goal, choose={"passes": "no"})
    assert len(battle.asked) == attacks


def test_a_zone_of_control_does_not_reach_through_a_wall(battle):
    wall = Feature("wall", 15, 20.7, 15, 0.2, 3)
    assert (
        battle.set([{"at": HERE}], [{"at": (23, 21.5)}], [wall]).do("move", at=(26, 20)).asked == []
    )


def test_a_guard_on_the_ground_attacks_unless_it_is_stunned(battle):
    battle.set([{"at": HERE}], [{"at": (23, 21.5), "state": {"health": Health(down=True)}}])
    assert bool(battle.do("move", at=(26, 20)).asked) != battle.is_rules


def test_a_charge_into_a_building_must_also_start_beside_it(battle):
    ours = [{"at": (19, 20)}, {"at": (27, 22)}]
    battle.set(ours, [{"at": (23.8, 20)}], [HOUSE]).do("move", at=(21.2, 20))
    if battle.is_rules:
        assert not battle.can("melee", 1, 5)
    else:
        assert battle.do("melee", 1, 5)[1].activation.moved == 2


def test_a_wall_is_paid_for_once_and_the_last_half_inch_is_kept(battle):
    battle.set([{"at": HERE}], [{"at": FAR}], [Feature("wall", 22, 10, 1, 20, 1)])
    assert battle.do("move", at=(22.5, 20)).do("step", at=(24.5, 20)).can("step", at=(25, 20))
    assert not battle.can("step", at=(25.2, 20))


def test_a_dash_across_open_ground_reveals_a_model(battle):
    woods = [Feature("soft", 18, 18, 2.5, 4), Feature("soft", 24, 18, 3, 4)]
    battle.set([{"at": HERE, "state": LURKER}], [{"at": (22, 35)}], woods)
    assert not battle.do("move", at=(25, 20))[1].hidden


def test_an_ambush_stops_a_move_where_it_is_sprung(battle):
    lurker = {"at": (23, 21.5), "has": ["ambush"], "arms": [battle.gun()], "state": LURKER}
    battle.set([{"at": HERE, "has": ["slip-thru"]}], [lurker], options={"darkness": True})
    battle.do("move", at=(26, 20)).do("shoot", 5, 1, *battle.kills)
    assert (battle.look(1), battle[1].at) == ("killed", (21.75, 20))
