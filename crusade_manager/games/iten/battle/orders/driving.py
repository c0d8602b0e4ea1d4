"""Vehicles on the move: driving, ramming, and getting on and off (10.0)."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import replace

from crusade_manager.battle.geometry.facing import ahead, bearing, turn
from crusade_manager.battle.offers import if_legal, with_legal_targets
from crusade_manager.battle.order_fields import amount, number
from crusade_manager.battle.orders import Command, Order, OrderRequest, Preview
from crusade_manager.battle.planning import PlannedOrder, Verb
from crusade_manager.battle.table import Table
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import Field
from crusade_manager.games.iten.battle import harm
from crusade_manager.games.iten.battle.attack_odds import AttackOdds, attack_preview, damage_odds
from crusade_manager.games.iten.battle.blows import blow_at
from crusade_manager.games.iten.battle.guns import STEADY_SPEED
from crusade_manager.games.iten.battle.move_range import Way, move_left, move_range, mover_for
from crusade_manager.games.iten.battle.orders import moves
from crusade_manager.games.iten.battle.orders.commands import at_foes, at_points
from crusade_manager.games.iten.battle.orders.deployment import room_left
from crusade_manager.games.iten.battle.places import set_down
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.requests import MOVE
from crusade_manager.games.iten.battle.state import Figure
from crusade_manager.games.iten.combat import vehicles
from crusade_manager.games.iten.combat.strikes import VEHICLE_BLOW, HitRoll
from crusade_manager.games.iten.profiles import VehicleProfile

CRASH_GAP = 1.5
"""How near a drive must end to what it crashes into: the widest spacing of a menu's places."""


def driver_of(position: Position, vehicle: Figure) -> Figure | None:
    """The rider who can take the wheel, if any. Anyone aboard may, but the crew come first."""
    return max(position.able_riders(vehicle), key=lambda rider: rider.crew, default=None)


def _driven(
    position: Position, request: OrderRequest, order: Order
) -> tuple[Figure, VehicleProfile, Figure]:
    """The vehicle of an order to drive, with its profile and its driver."""
    vehicle = position.actor(request, order)
    profile, driver = position.card(vehicle).vehicle, driver_of(position, vehicle)
    if not profile or not driver or not move_left(position, vehicle):
        raise Refusal(f"{vehicle.name} cannot be driven")
    return vehicle, profile, driver


def _fields(position: Position, vehicle: Figure) -> tuple[Field, ...]:
    most = int(move_left(position, vehicle))
    return () if position.has_board else (number("inches", "Inches moved", most // 2, most),)


def _inches(position: Position, vehicle: Figure, way: Way | None, order: Order) -> float:
    return round(way.route.length, 1) if way else amount(order, *_fields(position, vehicle))


def _drive_along(
    table: Table, position: Position, vehicle: Figure, way: Way | None, inches: float
) -> None:
    """Move a vehicle, and note its new facing and speed."""
    if way and way.route.length:
        heading = bearing(*way.route.points[-2:])
        reverses = "forwards" in vehicle.faults and turn(vehicle.facing, heading) > 90
        vehicle.facing = round(heading + 180 if reverses else heading) % 360
    position.disengage(vehicle)
    moves.travel(table, position, vehicle, way, "drives" if way else f'drives {inches}"')
    vehicle.speed, vehicle.done = inches, True


def _drive(position: Position, request: OrderRequest, order: Order) -> PlannedOrder:
    vehicle, _, _ = _driven(position, request, order)
    way = moves.way_for(move_range(position, vehicle), order) if position.has_board else None
    inches = _inches(position, vehicle, way, order)
    if way and "brakes" in vehicle.faults and inches < vehicle.speed - 1:
        raise Refusal(f'with no brakes, {vehicle.name} must move {vehicle.speed:g}" or ram')

    def preview() -> Preview:
        text = f'{vehicle.name} drives {inches:g}".'
        if position.mounted_guns(vehicle) and not position.has_whole_crew(vehicle):
            text += " Without its whole crew, it cannot then fire its weapons."
        elif inches > STEADY_SPEED:
            text += ' Above 6", those aboard can fire only its own weapons.'
        return moves.way_preview(position, vehicle, way, text)

    return PlannedOrder(lambda table: _drive_along(table, position, vehicle, way, inches), preview)


def _impact(position: Position, driver: Figure, hit_roll: HitRoll) -> AttackOdds:
    """The odds of a collision. If it goes through to a rider, it is a blow with the vehicle."""
    chances = damage_odds(hit_roll.shortfall)
    return AttackOdds(position.card(driver), VEHICLE_BLOW, True, hit_roll, None, *chances)


def _ram(position: Position, request: OrderRequest, order: Order) -> PlannedOrder:
    vehicle, profile, driver = _driven(position, request, order)
    target = position.foe(vehicle, order.target)
    way = move_range(position, vehicle).contact(position.disc(target))
    if position.has_board and (way is None or target.height or way.route.length < 1):
        raise Refusal(f"{vehicle.name} cannot get a run at {target.name}")
    inches, other = _inches(position, vehicle, way, order), position.card(target).vehicle
    if other:
        odds = _impact(position, driver, vehicles.ram_roll(profile, int(inches), other))
    else:
        odds = blow_at(position, driver, target, VEHICLE_BLOW)

    def do(table: Table) -> None:
        _drive_along(table, position, vehicle, way, inches)
        if position.has_board and target.id not in vehicle.contacts:
            return
        told = "{} rams {}." if other else "{} tries to run over {}."
        harm.announce(table, position, vehicle, target, told, vehicle.name, target.name)
        if other:
            table.between(vehicle.side, target.side)
            dealt, taken = vehicles.collision(table, profile, int(inches), other)
            harm.suffer(table, position, target, dealt, driver, odds)
            rammed = driver_of(position, target) or target
            back = _impact(position, rammed, vehicles.rebound_roll(profile))
            harm.suffer(table, position, vehicle, taken, rammed, back)
            vehicle.speed = target.speed = 0
        else:
            missed = harm.attack(table, position, driver, target, odds) == "miss"
            if missed and target.status == "ready":
                harm.announce(
                    table,
                    position,
                    target,
                    vehicle,
                    "{} strikes back as {} sweeps by.",
                    target.name,
                    vehicle.name,
                )
                harm.attack(table, position, target, vehicle, blow_at(position, target, vehicle))
        # It sweeps by, so there is no melee to fight.
        position.disengage(vehicle)

    text = f'{vehicle.name} hits {target.name} after {inches:g}".'
    return PlannedOrder(do, lambda: attack_preview(odds, text, way.route.points if way else ()))


def roll_without_brakes(table: Table, position: Position, side: int) -> None:
    """Send each undriven vehicle with no brakes straight on, where it may crash."""
    for vehicle in position.vehicles:
        profile = position.card(vehicle).vehicle
        rolling = vehicle.speed and vehicle.status == "ready" and not vehicle.moved
        if not (profile and rolling and vehicle.side == side and "engine" not in vehicle.faults):
            continue
        table.side, inches = side, int(vehicle.speed)
        table.say("{} cannot stop.", vehicle.name)
        way, clear = None, 0
        if vehicle.at:
            reach = move_range(position, vehicle)
            for step in range(1, inches + 1):
                at = position.ground.snap(ahead(vehicle.at, vehicle.facing, step))
                onward = reach.to(at) if position.ground.inside(at) else None
                most_points = 2 + step if position.on_grid else 2
                if onward is None or len(onward.route.points) > most_points:
                    break
                way, clear = onward, step
            if way:
                _drive_along(table, position, vehicle, way, vehicle.speed)
        if clear < inches if vehicle.at else table.confirm("Does it hit anything?", False):
            _hit_wall(table, position, vehicle, vehicles.ram_roll(profile, inches, profile))


def _hit_wall(table: Table, position: Position, vehicle: Figure, hit_roll: HitRoll) -> None:
    table.say("{} crashes.", vehicle.name)
    driver = driver_of(position, vehicle) or vehicle
    harm.attack(table, position, driver, vehicle, _impact(position, driver, hit_roll))
    vehicle.speed = 0


def _ends_at_wall(position: Position, vehicle: Figure, way: Way) -> bool:
    if way.route.length < 1:
        return False
    beyond = ahead(way.route.end, bearing(*way.route.points[-2:]), CRASH_GAP)
    wheels = mover_for("drive", position.card(vehicle).radius, position.on_grid)
    on_board = position.ground.inside(beyond, wheels.radius)
    return on_board and not position.ground.free(beyond, wheels)


def _crash(position: Position, request: OrderRequest, order: Order) -> PlannedOrder:
    vehicle, profile, driver = _driven(position, request, order)
    way = moves.way_for(move_range(position, vehicle), order) if position.has_board else None
    if way and not _ends_at_wall(position, vehicle, way):
        raise Refusal("choose a place with a wall, a building or hard cover just beyond it")
    inches = _inches(position, vehicle, way, order)
    hit_roll = vehicles.ram_roll(profile, int(inches), profile)

    def do(table: Table) -> None:
        _drive_along(table, position, vehicle, way, inches)
        _hit_wall(table, position, vehicle, hit_roll)

    text = f'{vehicle.name} crashes after {inches:g}".'
    odds = _impact(position, driver, hit_roll)
    return PlannedOrder(do, lambda: attack_preview(odds, text, way.route.points if way else ()))


def _drive_offers(position: Position, request: OrderRequest, vehicle: Figure) -> Iterator[Command]:
    if not (position.is_vehicle(vehicle) and driver_of(position, vehicle)):
        return
    reach, fields = move_range(position, vehicle), _fields(position, vehicle)
    spots, spacing = (reach.spots(), reach.spacing) if position.has_board else ((), 1)

    def command(verb: str, label: str, about: str, spacing: float = 1) -> Command:
        order = Order(verb, vehicle.id)
        offered = Command(label=label, order=order, help=about, fields=fields, spacing=spacing)
        return replace(offered, moves=verb == "drive", risky=verb != "drive")

    about = f'Up to {reach.limit:g}" flat out. Soft cover halves its speed.'
    yield from at_points(position, request, command("drive", "Drive", about, spacing), spots)
    about = "Run a figure over, or ram a vehicle."
    yield from at_foes(position, request, command("ram", "Ram", about))
    about = "Drive into something solid. It stops, even with no brakes, and may damage itself."
    yield from at_points(position, request, command("crash", "Crash", about, spacing), spots)


def _get_off(position: Position, request: OrderRequest, order: Order) -> PlannedOrder:
    rider = position.actor(request, order)
    vehicle = position.piece_of(rider)
    profile = position.card(vehicle).vehicle
    if not profile or not rider.aboard or rider.spent:
        raise Refusal(f"{rider.name} has nothing to get off")
    gun = next((g for g in position.mounted_guns(vehicle) if g.weapon == order.option), None)
    if order.option and (gun is None or vehicle.speed):
        raise Refusal("only a working weapon can be taken, and only from a vehicle at rest")
    inches = ceil(vehicle.speed)
    hazard = vehicles.bailing_out(inches, profile.chassis == "skimmer")

    def do(table: Table) -> None:
        table.say("{} {} {}.", rider.name, "bails out of" if inches else "gets off", vehicle.name)
        set_down(position, rider)
        rider.moved = True
        if gun:
            table.say("{} takes the {}.", rider.name, gun.name)
            vehicle.broken += (gun.weapon,)
            rider.borrowed += (replace(gun, count=1),)
        landing = hazard.roll(table, position.grit_profile(rider))
        if landing == "knocked-down":
            table.say("{} lands badly, and is down for the turn.", rider.name)
            harm.knock_down(table, position, rider, winded=True)
        elif landing == "out":
            harm.suffer(table, position, rider, landing)
        if vehicle.moved:
            moves.finish_move(position, rider)
        if rider.at:
            position.scenario.on_arrival(table, position, rider)

    risk = hazard.at_stake.replace("-", " ")
    text = f"On a failed Grit roll it is {risk}." if inches else "It may then move as usual."
    return PlannedOrder(do, lambda: Preview(text=text))


def _get_off_offers(position: Position, request: OrderRequest, rider: Figure) -> Iterator[Command]:
    if rider.aboard:
        vehicle, order = position.piece_of(rider), Order("get-off", rider.id)
        label = "Bail out" if vehicle.speed else "Get off"
        yield from if_legal(position, request, Command(label=label, order=order))
        for gun in dict.fromkeys(position.mounted_guns(vehicle)):
            label, taking = f"Get off with the {gun.name}", replace(order, option=gun.weapon)
            yield from if_legal(position, request, Command(label=label, order=taking))


def _get_on(position: Position, request: OrderRequest, order: Order) -> PlannedOrder:
    figure, vehicle = moves.figure_on_foot(position, request, order), position.figure(order.target)
    if vehicle.side != figure.side or vehicle.status != "ready" or vehicle.speed:
        raise Refusal("only a friendly vehicle at rest can be boarded")
    if not room_left(position, vehicle, figure):
        raise Refusal(f"{vehicle.name} has no room for {figure.name}")
    if position.is_carrying(figure):
        raise Refusal(f"{figure.name} must carry its burden on foot")
    way = move_range(position, figure).contact(position.disc(vehicle), charging=False)
    if position.has_board and way is None:
        raise Refusal(f"{figure.name} cannot reach {vehicle.name}")

    def do(table: Table) -> None:
        if moves.travel(table, position, figure, way) and figure.status == "ready":
            table.say("{} gets aboard {}.", figure.name, vehicle.name)
            position.place(figure, None)
            figure.aboard = vehicle.id
            vehicle.done = vehicle.moved or not move_left(position, vehicle)
        moves.finish_move(position, figure)

    return PlannedOrder(do, lambda: moves.way_preview(position, figure, way))


def _get_on_offers(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Command]:
    command = Command(label="Get aboard", order=Order("get-on", figure.id))
    return with_legal_targets(position, request, command, (v.id for v in position.vehicles))


VERBS = {
    "drive": Verb((MOVE,), _drive, _drive_offers),
    "ram": Verb((MOVE,), _ram),
    "crash": Verb((MOVE,), _crash),
    "get-off": Verb((MOVE,), _get_off, _get_off_offers),
    "get-on": Verb((MOVE,), _get_on, _get_on_offers),
}
