"""The bot's movement. Each place is weighed by the shot that it gives, its danger and the goal."""

from collections.abc import Iterator
from functools import partial
from heapq import heapify, heappop, heappush
from math import dist, inf
from operator import attrgetter

from crusade_manager.battle.board import Point
from crusade_manager.battle.geometry.facing import ahead, bearing
from crusade_manager.battle.offers import plan_if_legal
from crusade_manager.battle.orders import Order, OrderRequest
from crusade_manager.games.iten.battle.blows import blow_at
from crusade_manager.games.iten.battle.bot import casting, hulk, vehicles
from crusade_manager.games.iten.battle.bot.fighting import charge_gain, melee_gain
from crusade_manager.games.iten.battle.bot.place_scorer import PlaceScorer
from crusade_manager.games.iten.battle.bot.scoring import prefers_melee
from crusade_manager.games.iten.battle.move_range import MoveRange, Way, move_left, move_range
from crusade_manager.games.iten.battle.orders.moves import free_attackers, visible_quarry
from crusade_manager.games.iten.battle.places import level_option
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.requests import RunRequest
from crusade_manager.games.iten.battle.scenario_rules import Goal
from crusade_manager.games.iten.battle.sight import view
from crusade_manager.games.iten.battle.state import Figure

SHOOTER_PULL, BRAWLER_PULL = 0.3, 1.0
CHARGE_BIAS = 0.8
"""A charge is made if it gains this much of what a shot would."""
ACCEPTED_LOSS = -4
"""What a figure with no gun will stand to lose by a charge."""
DETOUR = 2
"""It looks for a way round a wall only with this many inches to spare."""
WARPFIRE_RANGE = 26
"""Where a psyker with no gun stops: beyond the reach of most guns."""
FLANKS = (50, -50, 95, -95)
"""Where a figure with no shot looks for one: a full move at these angles from the nearest foe."""
SHELTERS_WEIGHED = 3
_RANGE = attrgetter("range")
_Place = tuple[float, int, float | None, float, float, Point]
"""A place's score, negated; its number; the worth of its shot, or None while the score is only its
best case; the most that it could score in safety; its gain toward the goal; and where it is."""


def destination(position: Position, figure: Figure, foes: list[Figure]) -> Goal | None:
    """The scenario's goal or else the nearest foe, unless the figure is there already."""
    here = position.spot(figure)
    goal = position.goal(figure) or _hunt(position, figure, foes)
    return goal if goal and dist(here, goal.at) > goal.within else None


def _hunt(position: Position, figure: Figure, foes: list[Figure]) -> Goal | None:
    """The enemy to make for. A melee fighter seeks contact; a shooter stops once it has a shot."""
    here = position.spot(figure)
    foe = visible_quarry(position, figure) if figure.quarry else None
    if foe is None:
        nearest, value = inf, position.scenario.value
        for other in foes:
            if (
                other.at
                and (away := dist(here, other.at) - 0.05 * value(position, other)) < nearest
            ):
                nearest, foe = away, other
    if foe is None or foe.at is None:
        return None
    card = position.cards[figure.card]
    warpfire = not card.guns and any(power.effect == "warpfire" for power in card.profile.powers)
    if prefers_melee(card, position.cards[foe.card]) and not warpfire:
        return Goal(foe.at, BRAWLER_PULL, 0, foe.height)
    keep = 4
    if not foe.contacts and view(position, figure, foe):
        keep = WARPFIRE_RANGE if warpfire else max(map(_RANGE, card.guns)) - 1
    return Goal(foe.at, SHOOTER_PULL, keep, foe.height)


def move_order(figure: Figure, way: Way, verb: str = "move") -> Order:
    return Order(verb, figure.id, at=way.route.end, option=level_option(way.route.height))


def move(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Order]:
    """Propose a figure's orders for the Movement phase, ending with staying put."""
    foes, card = position.foes(figure.side), position.cards[figure.card]
    psyker = bool(card.profile.powers)
    if card.vehicle:
        yield from vehicles.drive(position, figure, destination(position, figure, foes), foes)
    elif figure.aboard:
        yield from vehicles.get_off(position, figure, foes)
    else:
        yield from position.scenario.bot_orders(position, figure)
        if figure.gasping:
            yield from hulk.seek_air(position, figure)
        if position.vehicles:
            yield from vehicles.get_on(position, figure, foes)
        engaged = figure.contacts and _stays_in_melee(position, figure)
        if not engaged and move_left(position, figure):
            if psyker or figure.spells:
                yield from _psyker_on_foot(position, request, figure, foes)
            elif order := _on_foot(position, request, figure, foes):
                yield order
    if psyker:
        yield from casting.cast(position, figure, foes)
    yield Order("hold", figure.id)


def _psyker_on_foot(
    position: Position, request: OrderRequest, figure: Figure, foes: list[Figure]
) -> Iterator[Order]:
    """Propose the best charge or move, after any power that should come before it."""
    if "levitate" in figure.spells:
        for _, at, height in casting.high_ground(position, figure, foes):
            yield Order("move", figure.id, at=at, option=f"{height:g}")
    order = _on_foot(position, request, figure, foes)
    if order and order.verb == "charge":
        # Once in melee it can use no power.
        yield from casting.cast(position, figure, foes)
    else:
        yield from casting.cast_to_move(position, figure, foes, position.goal(figure))
    if order:
        yield order


def _on_foot(
    position: Position, request: OrderRequest, figure: Figure, foes: list[Figure]
) -> Order | None:
    """The best charge or move, or None to stay."""
    goal, moves = position.goal(figure), move_range(position, figure)
    scorer = PlaceScorer(position, figure, foes, moves.limit)
    gains = _charges(moves, foes, goal)
    sure = CHARGE_BIAS * scorer.best_shot() if gains else 0
    order = _charge(moves, request, gains, sure) if gains else None
    if order is None:
        worth, order = _best_place(moves, goal or _hunt(position, figure, foes), goal, scorer)
        if gains:
            others = [gain for gain in gains if gain[0] <= sure]
            least = CHARGE_BIAS * worth if goal or moves.card.guns else ACCEPTED_LOSS
            order = _charge(moves, request, others, least) or order
    return order


def _stays_in_melee(position: Position, figure: Figure) -> bool:
    """Whether it keeps fighting. It leaves for a goal or to slip out of a losing fight."""
    foes = position.touching(figure)
    if any(foe.charged for foe in foes):
        return True
    if position.is_carrying(figure) or not position.in_melee(figure):
        return False
    if goal := position.goal(figure):
        away = dist(position.spot(figure), goal.at) - goal.within
        nearer = min(away, move_left(position, figure))
        risk = sum(blow_at(position, foe, figure).worth for foe in free_attackers(position, figure))
        worth = position.scenario.contact_worth
        fight = max(melee_gain(position, figure, foe) + worth(position, foe) for foe in foes)
        if 0.5 * goal.pull * nearer > risk * position.value(figure) + max(fight, 0):
            return False
    if not position.has(figure, "defensive-master"):
        return True
    return any(charge_gain(position, figure, foe) >= 0 for foe in foes)


def _best_place(
    moves: MoveRange, goal: Goal | None, ordered: Goal | None, scorer: PlaceScorer
) -> tuple[float, Order | None]:
    """The best move, or None to stay, with the worth of the shot that it then has."""
    position, figure, here = moves.position, moves.figure, moves.start
    away = max(dist(here, goal.at) - goal.within, 0) if goal else 0
    pull = goal.pull if goal else 0
    # A figure that must go on anyway cares for the danger here only if it has a shot.
    may_stay = not away or scorer.has_range(here)
    shot, danger = scorer.at(here, figure.height, False) if may_stay else (0.0, 0.0)
    lingers = shot and not ordered and pull < BRAWLER_PULL
    onward, places = None, []
    if goal and lingers and not (position.on_grid or figure.height):
        # With a target in sight the way is mostly open, so it is planned only if it is chosen.
        step = min(moves.limit - moves.cost_here - 0.1, away)
        if step > 1:
            places.append(position.ground.snap(ahead(here, bearing(here, goal.at), step)))
    elif goal and (away or goal.height != figure.height):
        onward = moves.toward(goal.at, goal.height, goal.within * 0.7)
    if not scorer.foes and (onward or not goal):
        return 0, move_order(figure, onward) if onward else None
    pull /= 3 if lingers else 1
    boldness = 1 if shot else 0.5
    stay = shot - danger * boldness - (99 if figure.contacts else 0)
    to_beat = stay + 0.05 if shot or not away else -inf
    worth, way = shot, None
    if onward:
        then, risk = scorer.at(onward.route.end, onward.route.height, True)
        score = then - risk * boldness + pull * min(onward.route.length, away or 1)
        if score > to_beat:
            to_beat, worth, way = score, then, onward
    # Other places are weighed only if they gain enough to win with the best shot within the move.
    most, risk = scorer.at_best(here, inf if position.on_grid else moves.limit)
    lacking = to_beat + risk * boldness - 0.01
    least_gain = min(lacking - most, lacking / 0.7) if most else lacking / 0.7
    if least_gain > pull * min(moves.limit, away) and (way or not position.on_grid):
        return worth, move_order(figure, way) if way else None
    shelters = position.ground.shelters(here, moves.limit - max(moves.cost_here, 1))
    if goal:
        shelters.sort(key=partial(dist, goal.at))
    if not shot:
        places += _flanks(moves, scorer)
    ranked: list[_Place] = []
    for number, at in enumerate(places + shelters[:SHELTERS_WEIGHED]):
        left = dist(at, goal.at) - goal.within if goal else 0.0
        gained = pull * (away - left if left > 0.0 else away)
        if gained < least_gain or at == here:
            continue
        most, risk = scorer.at_best(at)
        if most or gained > 0 or ordered:
            hope = most + gained if most and most + gained > gained * 0.7 else gained * 0.7
            ranked.append((risk * boldness - hope - 1e-9, number, None, hope, gained, at))
    # Sight is dear, so a place is looked from only once its best case is the best that is left.
    heapify(ranked)
    while ranked and -ranked[0][0] > to_beat:
        _, number, known, hope, gained, at = heappop(ranked)
        if known is None:
            then, risk = scorer.at(at, 0, True, (hope + 1e-9 - to_beat) / boldness)
            if then or gained > 0 or ordered:
                score = then - risk * boldness + gained * (1 if then else 0.7)
                heappush(ranked, (-score, number, then, hope, gained, at))
        elif found := moves.to(at):
            return known, move_order(figure, found)
    return worth, move_order(figure, way) if way else None


def _flanks(moves: MoveRange, scorer: PlaceScorer) -> list[Point]:
    """The places to either side from which a figure with no shot might find one."""
    ground, here, step = moves.position.ground, moves.start, moves.limit - moves.cost_here - 0.1
    if moves.position.on_grid or step <= 1 or not scorer.foes:
        return []
    toward = bearing(here, scorer.foes[0][0])
    places = [ground.snap(ahead(here, toward + angle, step)) for angle in FLANKS]
    return [*filter(ground.inside, places)]


def _charges(moves: MoveRange, foes: list[Figure], goal: Goal | None) -> list[tuple[float, int]]:
    """The worth of a charge at each foe that is near enough, the best first."""
    position, figure, here = moves.position, moves.figure, moves.start
    far = moves.limit * 1.5 + 1.5 if position.on_grid else moves.limit + 1.7
    near = [f for f in foes if f.at and dist(here, f.at) <= far and f.id not in figure.contacts]
    if not near:
        return []
    limit = moves.limit - (0 if moves.jumps else moves.cost_here)
    gains = []
    for foe in near:
        if position.gap(figure, foe) <= limit + (1 if position.on_grid else 0):
            gain = charge_gain(position, figure, foe)
            if goal:
                lost = max(dist(position.spot(foe), goal.at) - goal.within, 0)
                gain -= goal.pull * 0.5 * (lost - max(dist(here, goal.at) - goal.within - limit, 0))
            gains.append((gain, foe.id))
    return sorted(gains, reverse=True)


def _charge(
    moves: MoveRange, request: OrderRequest, gains: list[tuple[float, int]], least: float
) -> Order | None:
    """The best legal charge of those in `gains` that is worth more than `least`."""
    position = moves.position
    for gain, target in gains:
        foe = position.figure(target)
        if gain <= least:
            break
        tight = moves.limit - position.gap(moves.figure, foe) < DETOUR and not moves.jumps
        there, height = position.spot(foe), foe.height
        if tight and not position.ground.sight(moves.start, there, height, height):
            continue
        if moves.contact(position.disc(foe), foe.height, tries=2):
            order = Order("charge", moves.figure.id, target)
            if plan_if_legal(position, request, order):
                return order
    return None


def dash(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Order]:
    """Propose the run toward a figure's destination, once the distance has been rolled."""
    assert isinstance(request, RunRequest)
    if goal := destination(position, figure, position.foes(figure.side)):
        moves = move_range(position, figure, request.inches, "run")
        if way := moves.toward(goal.at, goal.height, goal.within * 0.7):
            yield move_order(figure, way, "dash")
