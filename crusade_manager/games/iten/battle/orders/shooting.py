"""Declaring shots, and firing them once the side has declared them all."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from crusade_manager.battle.orders import Command, Order, OrderRequest, Preview
from crusade_manager.battle.planning import PlannedOrder, Verb
from crusade_manager.battle.table import Table
from crusade_manager.core.errors import Refusal
from crusade_manager.games.iten.battle import guns
from crusade_manager.games.iten.battle.attack_odds import (
    attack_preview,
)
from crusade_manager.games.iten.battle.blasts import AreaAttack
from crusade_manager.games.iten.battle.guns import Gun
from crusade_manager.games.iten.battle.orders.commands import at_foes, at_points
from crusade_manager.games.iten.battle.places import points_around
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.requests import SECOND_SHOT, SHOOT, SecondShotRequest
from crusade_manager.games.iten.battle.shots import roll_declared, shot_at
from crusade_manager.games.iten.battle.state import Figure
from crusade_manager.games.iten.profiles import has_blast


def _commit(position: Position, figure: Figure, gun: Gun) -> None:
    """Spend a figure's shot for the turn, with the gun's use and any firing port."""
    figure.done = True
    body = position.piece_of(figure)
    owner = body if gun.mounted else figure
    owner.use_up(gun.attack)
    if figure.aboard:
        body.fired += (gun.attack.weapon if gun.mounted else "",)


def _guns_for(position: Position, request: OrderRequest, figure: Figure) -> list[Gun]:
    """The guns that a figure may fire in answer to a request."""
    if isinstance(request, SecondShotRequest):
        return guns.second_shot_guns(position, figure, request.gun)
    return guns.available_guns(position, figure)


def _gun_of(position: Position, request: OrderRequest, figure: Figure, order: Order) -> Gun:
    """The gun that an order names. Refuses one that cannot be fired in answer to the request."""
    gun, second = guns.gun_named(position, figure, order.option), request.kind == SECOND_SHOT
    if second and (order.others or gun not in _guns_for(position, request, figure)):
        raise Refusal("that cannot be a second shot")
    return gun


def _crew(table: Table, figure: Figure, gun: Gun, loader: Figure | None) -> None:
    """Spend the shot of a gun's second crew member, if it has one."""
    if loader:
        loader.done = True
        table.say("{} crews the {} with {}.", loader.name, gun.attack.name, figure.name)


def _helpers(
    position: Position, figure: Figure, target: Figure, order: Order, loader: Figure | None
) -> list[tuple[Figure, Gun]]:
    """The friends that an order adds to a Torrent of Fire, each with its gun."""
    found: list[tuple[Figure, Gun]] = []
    for helper in map(position.figure, order.others):
        free = not helper.done and helper not in (figure, loader, *(f for f, _ in found))
        gun = guns.lone_shot_gun(position, helper, target) if free else None
        if gun is None:
            raise Refusal(f"{helper.name} cannot join in shooting at {target.name}")
        found.append((helper, gun))
    return found


def _shoot(position: Position, request: OrderRequest, order: Order) -> PlannedOrder:
    figure = position.actor(request, order)
    gun, desperate = _gun_of(position, request, figure, order), order.verb == "desperate"
    attack, second = gun.attack, request.kind == SECOND_SHOT
    if has_blast(attack):
        raise Refusal(f"the {attack.name} is aimed at a point")
    if desperate and not _may_be_desperate(position, figure, gun):
        raise Refusal(f"{figure.name} cannot make a Desperate Shot with that")
    if order.others and not guns.is_aimed_shot(position, attack):
        raise Refusal(f"the {attack.name} cannot lead a Torrent of Fire")
    target = position.foe(figure, order.target)
    seen = guns.checked_view(position, figure, attack, order)
    loader = None if second else guns.chosen_loader(position, figure, gun, order)
    helpers = _helpers(position, figure, target, order, loader) if order.others else []

    def do(table: Table) -> None:
        for shooter, fired in ((figure, gun), *helpers):
            _commit(position, shooter, fired)
        _crew(table, figure, gun, loader)
        figure.desperate |= desperate
        if position.has_board and not second:
            position.state.declared.append(order)
        else:
            fire(table, position, order, second)

    def preview() -> Preview:
        if "flame" in attack.traits and position.on_grid:
            return AreaAttack(position, figure, attack).flame_preview(target)
        odds = shot_at(position, figure, attack, target, seen, len(helpers), desperate)
        text, path = f"{figure.name} fires the {attack.name} at {target.name}", []
        if position.has_board:
            text += f", {position.distance_text(position.gap(figure, target))} away"
            path = [position.spot(figure), position.spot(target)]
        found = attack_preview(odds, f"{text}.", tuple(path))
        if (among := len(guns.possible_victims(position, figure, target))) > 1:
            shared = tuple((label, chance / among) for label, chance in found.odds)
            strays = ("At another figure in the melee", 1 - Fraction(1, among))
            return replace(found, odds=(*shared, strays))
        return found

    return PlannedOrder(do, preview)


def _may_be_desperate(position: Position, figure: Figure, gun: Gun) -> bool:
    able = position.has(figure, "desperate-shot") and not figure.desperate
    return able and guns.is_aimed_shot(position, gun.attack) and not gun.mounted


def _throw(position: Position, request: OrderRequest, order: Order) -> PlannedOrder:
    figure = position.actor(request, order)
    gun, second = _gun_of(position, request, figure, order), request.kind == SECOND_SHOT
    if not has_blast(gun.attack):
        raise Refusal(f"the {gun.attack.name} is aimed at a figure")
    grenade = AreaAttack(position, figure, gun.attack)
    at = grenade.aiming_point(order) if position.has_board else None
    loader = None if second else guns.chosen_loader(position, figure, gun, order)
    aimed = Order("throw", figure.id, at=at, option=gun.key)

    def do(table: Table) -> None:
        _commit(position, figure, gun)
        _crew(table, figure, gun, loader)
        if position.has_board and not second:
            position.state.declared.append(aimed)
        else:
            fire(table, position, aimed, second)

    return PlannedOrder(do, lambda: grenade.blast_preview(at))


def _offers(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Command]:
    second = request.kind == SECOND_SHOT
    for gun in _guns_for(position, request, figure):
        attack = gun.attack
        name = f"mounted {attack.name}" if gun.mounted else attack.name
        crew = () if second else guns.loader_fields(position, figure, gun)
        if has_blast(attack):
            command = Command(
                label=f"{'Throw' if 'grenade' in attack.traits else 'Fire'} the {name}",
                order=Order("throw", figure.id, option=gun.key),
                help='It scatters unless a Hit is rolled, and attacks everyone within 3".',
                fields=crew,
                spacing=1 if position.on_grid else 2,
            )
            points = points_around(position, position.spot(figure), attack.range, command.spacing)
            yield from at_points(position, request, command, points)
            continue
        leads = not second and guns.is_aimed_shot(position, attack)
        others = position.others_waiting(figure) if leads else []
        order = Order("shoot", figure.id, option=gun.key)
        fields = guns.cover_fields(position) + crew
        command = Command(label=f"Fire the {name}", order=order, fields=fields)
        for found in at_foes(position, request, command):
            targets = [position.figure(each.piece) for each in found.aims]
            able = (
                f for f in others if any(guns.lone_shot_gun(position, f, foe) for foe in targets)
            )
            helpers = tuple(friend.id for friend in able)
            about = "Each friend who joins a Torrent of Fire gives +1, in place of its own shot."
            yield replace(found, helpers=helpers, help=about if helpers else "")
        if not second and _may_be_desperate(position, figure, gun):
            risky = replace(
                command,
                label=f"Desperate Shot with the {name}",
                order=replace(command.order, verb="desperate"),
                help="+2 to hit, once a game. The weapon is ruined, and on a 1 it explodes.",
                risky=True,
            )
            yield from at_foes(position, request, risky)


def fire_declared(table: Table, position: Position) -> None:
    """Roll the shots that a side has declared, in order."""
    declared = position.state.declared
    while declared and not position.state.verdict:
        table.beat()
        fire(table, position, declared.pop(0))
    declared.clear()


def fire(table: Table, position: Position, order: Order, second: bool = False) -> None:
    """Roll a declared shot or throw, and offer any second shot that it earns."""
    figure = position.figure(order.actor)
    fells = figure.status == "ready" and roll_declared(table, position, figure, order)
    if fells and not second and position.has(figure, "gun-kata"):
        side = position.player_for(figure.side)
        request = SecondShotRequest(side, SECOND_SHOT, figure.id, gun=order.option)
        able = figure.status == "ready" and not position.state.verdict
        if able and any(_offers(position, request, figure)):
            position.obey(table, request)


VERBS = {
    "shoot": Verb((SHOOT, SECOND_SHOT), _shoot, _offers),
    "desperate": Verb((SHOOT,), _shoot),
    "throw": Verb((SHOOT, SECOND_SHOT), _throw),
}
