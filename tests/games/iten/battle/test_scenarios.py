"""Each scenario's victory, its neutral forces and its secrets."""

import tomllib
from pathlib import Path

import pytest
from msgspec.structs import replace

from crusade_manager.battle.board import Board, Feature
from crusade_manager.battle.orders import Order
from crusade_manager.battle.picture import as_seen
from crusade_manager.battle.setup import STANDARD
from crusade_manager.battle.table import Players, Table
from crusade_manager.games.iten.battle import RULES

END = Order("end")
TROOPER = "Stormtrooper: Carapace Armour, Lasgun"
PAIR = [f"2 {TROOPER}"]
LEAGUE = Path(__file__).parents[4] / "resources/scenarios/iten/league.toml"
BARE = Board(48, 48)
BUNKER = Board(48, 48, features=(Feature("building", 21, 21, 6, 6, 3, grade="bunker"),))


def begun(game, scenario, *lists, board=BARE, **places):
    """Deployed by the bots, after which the figures f1, f2... are put where the test wants."""
    options = (
        {"defender": 1}
        if scenario in ("fort-apache", "the-gauntlet", "the-ritual", "aboard-the-hulk")
        else {}
    )
    g = game(*lists, scenario=scenario, board=board, options=options)
    g.play(
        "Deployment", (6, 1) if len(lists) == 2 else (6, 4, 1), (STANDARD,) * len(lists)
    ).next_turn()
    for name, at in places.items():
        g.position.place(g[int(name[1:])], at)
    return g


def test_the_scenarios_are_the_leagues():
    league = tomllib.loads(LEAGUE.read_text(encoding="utf-8"))["scenario"]
    theirs = {s["id"]: (s["name"], (s.get("least", 2), s.get("most", 5))) for s in league}
    assert {s.id: (s.name, s.sides) for s in RULES.scenarios} == theirs


def test_at_the_limit_the_side_that_took_out_more_points_wins(game):
    lists = [TROOPER, "Inquisitor"], [TROOPER, "Hive-Ganger", "Hive-Ganger"]
    g = game(*lists, at=[(n * 4 + 2, 10) for n in range(5)], options={"turns": 1})
    for number in (2, 4, 5):
        g.move(Order("rule", number, option="out"))
    assert g.fight().result.winner == 1


def test_kellys_prize_is_carried_dropped_and_brought_home(game):
    g = begun(game, "kellys-heroes", PAIR, PAIR, f1=(24, 20), f3=(24, 29))
    g.move(Order("take", 1)).shoot()
    assert g.refusal(Order("shoot", 1, 3, option="lasgun"))
    g.shoot(END, Order("shoot", 3, 1, option="lasgun"), END, 6, 4)
    assert g.next_turn().move(1, END, Order("take", 3)).state.tokens[0].bearer == 3
    g.position.place(g[3], (5, 44))
    result = g.move(1, END, Order("move", 3, at=(5, 47))).result
    assert (result.winner, result.vp, result.details["goals"]) == (
        1,
        (0, 10),
        [{}, {"objective": 1}],
    )


@pytest.mark.parametrize("sides", [2, 3])
@pytest.mark.parametrize(
    ("start", "edge"),
    [((5, 4), (5, 1)), ((5, 44), (5, 47)), ((4, 30), (1, 30)), ((44, 20), (47, 20))],
)
def test_kellys_prize_leaves_by_any_edge_and_the_bot_takes_the_nearest(game, sides, start, edge):
    g = begun(game, "kellys-heroes", *[PAIR] * sides, f1=start)
    g.state.tokens[0].bearer = 1
    order = g.move().bot()
    assert g.move(Order("move", 1, at=edge)).result.winner == 0
    g.state.verdict = None
    g.position.place(g[1], start)
    assert g.move(order).result.winner == 0


def test_fort_apache_goes_to_the_last_side_that_had_it_alone(game):
    g = begun(
        game, "fort-apache", PAIR, PAIR, PAIR, board=BUNKER, f1=(22, 22), f2=(5, 24), f3=(26, 26)
    )
    assert g.play("Movement", (1, 6)).state.initiative[0] == 0
    assert g.fight().state.holder == 0
    g.position.place(g[1], (5, 20))
    g.fight().position.place(g[3], (40, 20))
    g.state.turn = 15
    assert g.fight().result.winner == 1


def test_assassination_ends_with_the_last_leader(game):
    lists = ["Inquisitor", TROOPER], ["Inquisitor", TROOPER]
    g = begun(game, "assassination", *lists)
    assert g.move(Order("rule", 2, option="out")).fight().result is None
    assert g.move(Order("rule", 3, option="out")).fight().result.winner == 0


def test_the_wagon_must_cross_the_table_at_a_walk(game):
    g = begun(game, "the-gauntlet", PAIR, PAIR, PAIR, board=Board(60, 48), f1=(4, 24), f2=(4, 30))
    assert "burden" in g.shoot().refusal(Order("run", 1))
    assert g.play("Movement", (1, 6, Order("move", 1, at=(1, 24)))).result is None
    g.position.place(g[1], (54, 24))
    assert g.play("Movement", (1, 6, Order("move", 1, at=(59, 24)))).result.winner == 0


HOUSES = Board(48, 48, features=tuple(
    feature
    for x in (10, 32)
    for feature in (Feature("building", x, 20, 6, 6), Feature("door", x + 2, 20, 2, 0, open=True))
))  # fmt: skip


def test_the_ritual_is_secret_until_found_and_broken_by_a_charge(game):
    g = begun(game, "the-ritual", ["Chaos Agent", f"3 {TROOPER}"], ["Inquisitor"], board=HOUSES)
    assert sum(g[n].status == "reserve" for n in range(1, 5)) == 2
    assert g.engine.seen_by(g.state, 1).secrets == {}
    assert "The ritual" not in [z.label for z in as_seen(g.engine.picture(g.state), 1).zones]
    x = (13, 35)[g.state.secrets[0]]
    for guard in g.position.friends(0):
        g.position.place(guard, (guard.id * 2, 40))
    g.position.place(g[5], (x, 14))
    g.state.turn = 2
    g.move(END, Order("move", 5, at=(x, 18)), Order("deploy", 1, at=(x, 21)), END)
    assert g.next_turn().move(END, Order("charge", 5, 1), 6).result.winner == 1


def test_an_undisturbed_ritual_succeeds(game):
    g = begun(game, "the-ritual", ["Chaos Agent"], ["Inquisitor"], board=HOUSES)
    g.state.turn = 8
    assert g.fight().result.winner == 0


def test_the_dreadnought_shoots_last_and_its_slayer_wins(game):
    lists = ["Inquisitor: Plasmagun"], [TROOPER]
    g = begun(game, "one-of-our-robots-is-missing", *lists, f1=(24, 10))
    g.shoot(END, END, Order("shoot", 3, 2, option="heavy-bolter"), 2, 1)
    assert g[2].status == "out"
    assert g.fight().result is None
    assert g.shoot(Order("shoot", 1, 3, option="plasmagun"), 4, 4).result.winner == 0


def test_zombies_wake_within_nine_inches_and_their_victims_rise(game):
    g = begun(
        game,
        "life-is-cheap",
        PAIR,
        PAIR,
        board=BUNKER,
        f1=(24, 1),
        f2=(2, 1),
        f3=(2, 47),
        f4=(46, 47),
    )
    zombies = g.state.figures[4:]
    assert len(zombies) == 50
    assert all(abs(complex(*z.at) - (24 + 24j)) < 15 for z in zombies)
    assert all(z.prey is None for z in g.move(END, END).state.figures)
    g.move(Order("move", 1, at=(24, 7)))
    assert sum(z.moved for z in zombies) in (5, 10, 15)
    g.position.place(zombies[0], (3, 1))
    g.fight(1, 6, 1)
    assert (g[2].status, g[55].at, g[55].status) == ("out", (2, 1), "down")
    assert g.next_turn().move(END, END)[55].status == "ready"


@pytest.mark.parametrize(("turn", "needed"), [(6, 6), (7, 5)])
def test_the_bombardment_spares_only_the_bunker(game, turn, needed):
    g = begun(game, "fire-mission-one-five", PAIR, PAIR, board=BUNKER, f3=(24, 24))
    assert g.fight().question is None
    g.state.turn = turn
    assert g.fight(needed - 1).result is None
    result = g.fight(needed).result
    assert (result.winner, [fate.lost for fate in result.fates]) == (1, [True, True, False, True])


ROOMS = 6
SHIP = Board(5 * ROOMS, 5, True, (
    *(Feature("room", 5 * n, 0, 5, 2 if n == 2 else 5, grade="medium") for n in range(ROOMS)),
    *(Feature("door", 5 * n, 1, 0, 1, grade="light") for n in range(1, ROOMS)),
    Feature("hard", 8, 3, 1, 1),
))  # fmt: skip


def boarded(game, boarders, defenders=PAIR, ship=SHIP):
    """The boarders are in room 0, the defenders' one real blip in room 1 and its ghost in 2."""
    g = begun(game, "aboard-the-hulk", defenders, boarders, board=ship)
    craft, *objectives, one, other = g.state.tokens
    craft.at = (0.5, 0.5)
    for number, objective in enumerate(objectives, 1):
        objective.at = (5 * number + 2.5, 0.5)
    real, ghost = (one, other) if one.holds else (other, one)
    real.at, ghost.at, g.state.secrets[1] = (7.5, 3.5), (12.5, 1.5), objectives[0].id
    for figure in g.position.friends(1):
        g.position.place(figure, None)
    for number, figure in enumerate(g.position.friends(1)):
        g.position.place(figure, (3.5 - number, 1.5))
    return g


def on_opening(g):
    """The first boarder goes to the hatch, and the defenders are placed."""
    places = Order("deploy", 1, at=(8.5, 3.5)), Order("deploy", 2, at=(7.5, 0.5))
    return g.move(Order("move", 3, at=(6.5, 1.5)), *places)


def test_a_blip_is_secret_and_stops_a_boarder_at_the_hatch(game):
    g = boarded(game, PAIR)
    assert {
        piece.about
        for piece in as_seen(g.engine.picture(g.state), 1).pieces
        if piece.shape == "blip"
    } == {""}
    assert all(token.holds is None for token in g.engine.seen_by(g.state, 1).tokens)
    assert g.engine.seen_by(g.state, 0).secrets == {}
    assert (on_opening(g)[3].at, g[1].status) == ((4.5, 1.5), "ready")
    assert not g.refusal(Order("move", 3, at=(6.5, 3.5)))
    assert g.refusal(Order("move", 3, at=(8.5, 1.5)))


def test_a_hulks_cover_flamer_and_grenade(game):
    g = on_opening(boarded(game, ["Stormtrooper: Flamethrower, Lasgun, Grenade"]))
    g.position.place(g[3], (5.5, 1.5))
    assert (
        "Fortified cover +3 armour"
        in g.shoot(END).preview(Order("shoot", 3, 1, option="lasgun")).working
    )
    g.shoot(END, Order("shoot", 3, 1, option="flamethrower"), 5)
    assert g[1].status == "down"
    g.position.place(g[2], (12.5, 1.5))
    g.state.changes = g.state.changes.swing(ROOMS + 1)
    odds = g.shoot(END).preview(Order("throw", 3, at=(12.5, 1.5), option="grenade")).odds
    assert float(odds[0][1]) == 0.75


def test_the_hulks_victory_points(game):
    g = on_opening(boarded(game, PAIR))
    felled = [Order("rule", n, option="out", values={"side": "2"}) for n in (1, 2)]
    g.move(END, Order("charge", 3, 2))
    assert not g.state.achieved
    g.move(*felled, END).fight()
    g.next_turn().play("Movement", (Order("leave", 3), Order("leave", 4)))
    result = g.fight().result
    assert (result.vp, result.winner) == ((15, 14), 0)
    assert result.details["goals"] == [{"held": 3}, {"reached": 1, "returned": 1}]


def test_a_bulkhead_is_breached_and_the_hull_lets_the_air_out(game):
    g = on_opening(boarded(game, ["Stormtrooper: Meltagun", TROOPER]))
    g.position.place(g[3], (4.5, 3.5))
    melt = Order("breach", 3, at=(5.5, 3.5), option="meltagun")
    assert not g.shoot(END, melt, 5).position.ground.sight((4.5, 3.5), (5.5, 3.5))
    assert g.shoot(END, melt, 4).position.ground.sight((4.5, 3.5), (5.5, 3.5))
    g.position.place(g[3], (10.5, 1.5))
    g.shoot(END, Order("breach", 3, at=(10.5, 2.5), option="meltagun"), 2, 4)
    g.next_turn().move(END, 4)
    assert g.refusal(Order("move", 3, at=(14.5, 1.5)))
    assert not g.refusal(Order("move", 3, at=(13.5, 1.5)))
    assert g.next_turn().move(END, 3)[3].status == "out"


def test_cutting_into_a_room_with_no_air_empties_ones_own(game):
    rooms = (replace(f, grade="airless") if n == 5 else f for n, f in enumerate(SHIP.features))
    g = boarded(game, ["Stormtrooper: Meltagun"], ship=replace(SHIP, features=tuple(rooms)))
    g.position.place(g[3], (24.5, 3.5))
    melt = Order("breach", 3, at=(25.5, 3.5), option="meltagun")
    assert "no air" in g.shoot().preview(melt).text
    assert g.shoot(melt, 4, 3)[3].status == "out"


def test_a_vehicle_is_left_behind_and_does_not_get_away(game):
    g = boarded(game, [TROOPER, "Street Car"])
    picture = g.engine.picture(g.state)
    assert picture.pieces[3].marks == ("left behind",)
    assert "1 of 1 left" in picture.standings[1]


def test_the_bearer_of_the_prize_cannot_shoot_with_warpfire(game):
    g = begun(game, "kellys-heroes", ["Inquisitor: Warpfire"], PAIR, f1=(24, 23), f2=(24, 35))
    warpfire = Order("cast", 1, 2, option="warpfire")
    assert not g.move().refusal(warpfire)
    assert "carrying" in g.move(Order("take", 1)).refusal(warpfire)


def test_a_possessed_psyker_counts_as_lost_at_the_limit(game):
    g = game(["Inquisitor", TROOPER], PAIR, at=[(n * 9 + 2, 10) for n in range(4)])
    g[1].daemon, g.state.turn = 14, 12
    assert "1 possessed, which counts as lost" in g.engine.picture(g.state).standings[0]
    assert g.fight().result.winner == 1


def test_the_bot_cuts_through_a_bulkhead_that_saves_it_a_long_walk(game):
    rooms = (Feature("room", 5 * (n % 3), 12 * (n // 3), 5, 12, grade="light") for n in range(6))
    doors = [Feature("door", 5, 23, 0, 1), Feature("door", 10, 23, 0, 1)]
    doors += (Feature("door", 5 * n, 12, 1, 0) for n in range(3))
    g = boarded(game, ["Stormtrooper: Meltagun"], ship=Board(15, 24, True, (*rooms, *doors)))
    g.position.place(g[3], (4.5, 3.5))
    assert g.shoot().bot() == Order("breach", 3, at=(5.5, 3.5), option="meltagun")
    g.state.vented.append(1)
    assert g.shoot().bot().verb == "run"


def test_the_bot_leaves_a_vacuum_and_shuts_the_hatch(game):
    g = boarded(game, [TROOPER])
    g.position.place(g[3], (26.5, 1.5))
    g.state.vented.append(5)
    g.state.changes = g.state.changes.swing(ROOMS + 4)
    step = g.move(6).bot()
    assert step.at == (24.5, 1.5)
    shut = g.move(6, step).next_turn().move(6).bot()
    assert g.move(6, shut).next_turn().move()[3].gasping is False


def test_the_bot_lures_the_zombies_out_and_then_breaks_away_for_the_spy(game):
    g = begun(game, "life-is-cheap", ["Inquisitor: Power Armour"], PAIR, board=BUNKER, f1=(8, 24))
    for zombie in g.state.figures[3:]:
        g.position.place(zombie, (zombie.id % 25 + 22, 45 + zombie.id // 25))
    g.position.place(g[4], (12, 24))
    g[4].prey = 0
    assert g.move().bot().at[0] < 8
    g.position.place(g[4], (7, 24))
    g.state.turn = 6
    assert g.move().bot().at[0] > 12


@pytest.mark.parametrize("seed", range(4))
def test_a_puritan_is_not_drawn_to_perform_the_ritual(game, seed):
    puritan, lists = {"options": ["Puritan"]}, (["Inquisitor"], ["Inquisitor"])
    g = game(*lists, scenario="the-ritual", board=HOUSES, first=puritan)
    table = Table(g.engine, g.state, (seed, 0), Players((STANDARD,) * 2), ())
    g.engine.stage(table, g.state)
    assert g.state.defender == 1
