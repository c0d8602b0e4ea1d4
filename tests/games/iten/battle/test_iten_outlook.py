"""The view from a destination, an enemy's reach, and what is never armed unasked."""

from crusade_manager.battle.board import Feature
from crusade_manager.battle.orders import Aim, Order

END = Order("end")
GUNNER = "Stormtrooper: Carapace Armour, Lasgun"


def test_the_outlook_gives_the_sight_cover_and_odds_that_the_move_leads_to(game):
    terrain = [Feature("wall", 5, 14, 7, 0.5, 3), Feature("soft", 13, 9, 2, 2)]
    g = game([GUNNER], [GUNNER], at=[(10, 10), (10, 20)], features=terrain).move()
    hiding = g.engine.outlook(g.state, g.question, Order("move", 1, at=(9, 11)))
    assert (hiding.sees, hiding.aims, hiding.seen_by, hiding.cover) == ((), (), (), "none")
    move = Order("move", 1, at=(14.5, 10))
    outlook = g.engine.outlook(g.state, g.question, move)
    assert (outlook.sees, outlook.seen_by, outlook.cover) == ((2,), (2,), "soft")
    g.move(move, END).shoot()
    assert outlook.aims == (Aim(2, float(g.chance(Order("shoot", 1, 2, option="lasgun")))),)


def test_an_enemy_s_reach_is_a_whole_move_though_it_has_moved(game):
    g = game([GUNNER], [GUNNER], at=[(10, 10), (10, 30)])
    g[2].spent = 99
    reach = g.engine.reach(g.state, 2)
    assert (reach.move, reach.weapon, reach.range) == (6, "Lasgun", 24)
    assert min(y for _, y in reach.spots) == 24


def test_true_grit_is_risky_and_says_when_it_can_only_do_harm(game):
    g = game(
        ["Inquisitor: Power Armour, True Grit", GUNNER], [GUNNER], at=[(9, 9), (10, 9), (9, 30)]
    )
    [power] = [c for c in g.move().menu(1).commands if c.order.verb == "cast"]
    assert (power.risky, [aim.piece for aim in power.aims]) == (True, [2, 1])
    texts = [g.preview(Order("cast", 1, friend, option="true-grit")).text for friend in (1, 2)]
    assert ["can only do harm" in text for text in texts] == [True, False]
