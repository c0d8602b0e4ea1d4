"""The bot's vehicles. Each is a gun platform if armed, a taxi if not, and a ram when that pays."""

from collections.abc import Iterator
from math import dist

from crusade_manager.battle.orders import Order
from crusade_manager.games.iten.battle.attack_odds import damage_odds
from crusade_manager.games.iten.battle.blows import blow_at
from crusade_manager.games.iten.battle.bot.scoring import prefers_melee
from crusade_manager.games.iten.battle.guns import STEADY_SPEED, Gun, available_guns, can_shoot
from crusade_manager.games.iten.battle.move_range import move_left, move_range
from crusade_manager.games.iten.battle.orders.driving import driver_of
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.scenario_rules import Goal
from crusade_manager.games.iten.battle.state import Figure
from crusade_manager.games.iten.combat.strikes import VEHICLE_BLOW
from crusade_manager.games.iten.combat.vehicles import ram_roll, rebound_roll
from crusade_manager.games.iten.profiles import strength

DISMOUNT_RANGE = 9


def _has_target(position: Position, rider: Figure, guns: list[Gun], foes: list[Figure]) -> bool:
    """Whether a rider has a target for any of these guns."""
    return any(can_shoot(position, rider, gun.attack, foe) for gun in guns for foe in foes)


def _can_fire(position: Position, rider: Figure, foes: list[Figure]) -> bool:
    """Whether a rider has a target, for its own guns or the vehicle's."""
    return _has_target(position, rider, available_guns(position, rider), foes)


def _hands_wanted(position: Position, vehicle: Figure) -> int:
    """How many riders it takes to fire all of a vehicle's guns on the move, or 0 if it has none."""
    guns = len(position.mounted_guns(vehicle))
    return max(guns, position.card(vehicle).crew) if guns else 0


def _is_spare_crew(position: Position, rider: Figure, foes: list[Figure]) -> bool:
    """Whether only the mounted guns have a target, and enough others are aboard to crew them."""
    vehicle = position.piece_of(rider)
    wanted = _hands_wanted(position, vehicle)
    if not wanted or wanted > sum(
        f is not rider and f.status == "ready" for f in position.riders(vehicle)
    ):
        return False
    guns = available_guns(position, rider)
    if not _has_target(position, rider, [gun for gun in guns if gun.mounted], foes):
        return False
    return not _has_target(position, rider, [gun for gun in guns if not gun.mounted], foes)


def drive(
    position: Position, vehicle: Figure, goal: Goal | None, foes: list[Figure]
) -> Iterator[Order]:
    """Propose a ram, or else a drive toward the goal, slowly if the riders have targets."""
    yield from _ram(position, vehicle, foes)
    if goal is None:
        return
    riders = position.riders(vehicle)
    shooting = sum(_can_fire(position, rider, foes) for rider in riders)
    if shooting == len(riders) and not position.goal(vehicle) and not vehicle.speed:
        return
    limit = STEADY_SPEED if shooting > 1 and not vehicle.speed else None
    if way := move_range(position, vehicle, limit).toward(goal.at, 0, max(goal.within, 3)):
        yield Order("drive", vehicle.id, at=way.route.end)


def _ram(position: Position, vehicle: Figure, foes: list[Figure]) -> Iterator[Order]:
    """Propose each ram that should win more than it costs, the best first."""
    profile, driver = position.card(vehicle).vehicle, driver_of(position, vehicle)
    limit, gains = move_left(position, vehicle), []
    for foe in foes:
        if not (profile and driver and 1 <= (gap := position.gap(vehicle, foe)) <= limit):
            continue
        if other := position.card(foe).vehicle:
            dealt = damage_odds(ram_roll(profile, int(gap), other).shortfall)[2]
            taken = damage_odds(rebound_roll(profile).shortfall)[2]
        else:
            dealt = blow_at(position, driver, foe, VEHICLE_BLOW).worth
            taken = 0.4 * blow_at(position, foe, vehicle).worth
        gains.append((dealt * position.value(foe) - taken * position.value(vehicle), foe.id))
    for gain, target in sorted(gains, reverse=True):
        base = position.disc(position.figure(target))
        if gain > 3 and move_range(position, vehicle).contact(base, tries=1):
            yield Order("ram", vehicle.id, target)


def _wanted_on_foot(position: Position, figure: Figure, foes: list[Figure]) -> bool:
    """Whether its goal, or a foe that it would rather fight hand to hand, is near."""
    goal = position.goal(figure)
    if goal and dist(position.spot(figure), goal.at) < DISMOUNT_RANGE:
        return True
    near = (foe for foe in foes if position.within(figure, foe, DISMOUNT_RANGE))
    return any(prefers_melee(position.card(figure), position.card(foe)) for foe in near)


def _wants_off(position: Position, rider: Figure, foes: list[Figure]) -> bool:
    return _wanted_on_foot(position, rider, foes) or _is_spare_crew(position, rider, foes)


def get_off(position: Position, rider: Figure, foes: list[Figure]) -> Iterator[Order]:
    """Propose getting off a vehicle at rest: to fight, to reach a goal, or since it is idle."""
    vehicle = position.piece_of(rider)
    if vehicle.speed:
        return
    armed = bool(position.mounted_guns(vehicle))
    stuck = vehicle.idle and not _can_fire(position, rider, foes)
    needed = rider is driver_of(position, vehicle) and (armed or len(position.riders(vehicle)) > 1)
    if stuck or (not needed and _wants_off(position, rider, foes)):
        yield Order("get-off", rider.id)


def get_on(position: Position, figure: Figure, foes: list[Figure]) -> Iterator[Order]:
    """Propose boarding to fire an unmanned gun that is better than the figure's own."""
    for vehicle in position.vehicles:
        if vehicle.side != figure.side or vehicle.status != "ready" or figure.contacts:
            continue
        wanted = _hands_wanted(position, vehicle) if position.card(vehicle).guns else 0
        if not wanted or wanted <= sum(f.status == "ready" for f in position.riders(vehicle)):
            continue
        own = max(map(strength, position.card(figure).guns), default=(0,))
        better = max(map(strength, position.mounted_guns(vehicle))) > own
        stuck = not move_left(position, vehicle) or vehicle.faults
        if better and not (stuck or _wanted_on_foot(position, figure, foes)):
            yield Order("get-on", figure.id, vehicle.id)
