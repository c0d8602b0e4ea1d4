"""The view from a destination, the way to a far place, and an enemy's reach."""

from crusade_manager.battle.board import Feature
from crusade_manager.battle.orders import Order

WALL = Feature("wall", 15, 24, 7, 0.5, 4)


def test_the_outlook_gives_the_sight_cover_and_odds_that_the_move_leads_to(battle):
    ours = {"at": (20, 20), "arms": [battle.gun(range=18)]}
    battle.set([ours], [{"at": (20, 30)}], [WALL, Feature("soft", 24, 19, 2, 2)])
    behind, out = (
        battle.engine.outlook(battle.state, battle.request, Order("move", 1, at=at))
        for at in ((19, 21), (24.8, 20))
    )
    assert (5 in behind.sees, 5 in behind.seen_by, behind.aims) == (False, False, ())
    assert (5 in out.sees, 5 in out.seen_by, out.cover) == (True, True, "front")
    battle.do("move", at=(24.8, 20))
    [shot] = [command for command in battle.menu().commands if command.order.verb == "shoot"]
    assert out.aims == shot.aims


def test_an_enemy_s_reach_is_its_whole_turn(battle):
    battle.set([{"at": (20, 10)}], [{"at": (20, 30), "arms": [battle.gun(range=18)]}])
    reach = battle.engine.reach(battle.state, 5)
    assert (reach.move, reach.range, min(y for _, y in reach.spots)) == (12, 18, 18)
