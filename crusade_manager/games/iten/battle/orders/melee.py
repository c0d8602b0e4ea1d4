"""The Melee phase: every blow is chosen, then rolled, and only then does anyone fall."""

from collections.abc import Iterator

from msgspec.structs import replace

from crusade_manager.battle.offers import with_legal_targets
from crusade_manager.battle.order_fields import amount, number
from crusade_manager.battle.orders import Command, Order, OrderRequest, Preview
from crusade_manager.battle.planning import PlannedOrder, Verb
from crusade_manager.battle.table import Table
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import Field
from crusade_manager.games.iten.battle import harm
from crusade_manager.games.iten.battle.attack_odds import AttackOdds, attack_preview
from crusade_manager.games.iten.battle.blows import allies_on, blow_at, melee_weapons
from crusade_manager.games.iten.battle.move_range import MoveRange
from crusade_manager.games.iten.battle.orders.charges import charge_into, charge_way
from crusade_manager.games.iten.battle.orders.commands import offer
from crusade_manager.games.iten.battle.orders.moves import travel, way_preview
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.requests import ADVANCE, MELEE
from crusade_manager.games.iten.battle.state import LIVE, Figure
from crusade_manager.games.iten.combat.attacks import felled
from crusade_manager.games.iten.combat.strikes import can_split, even_shares

ADVANCE_INCHES = 2
Blow = tuple[Figure, Figure, AttackOdds]


def gang_helpers(position: Position, figure: Figure, target: Figure) -> list[Figure]:
    """The friends who could still give up their blows to help. An Untouchable never joins in."""
    if position.has(figure, "untouchable"):
        return []
    allies = allies_on(position, figure, target)
    return [ally for ally in allies if not ally.done and not position.has(ally, "untouchable")]


def has_choice(position: Position, figure: Figure) -> bool:
    """Whether a figure has more than one way to fight, so that its player must be asked."""
    return (
        len(figure.contacts) > 1
        or any(blade.uses for blade in melee_weapons(position, figure))
        or bool(gang_helpers(position, figure, position.figure(figure.contacts[0])))
    )


def may_split(position: Position, figure: Figure) -> bool:
    return position.profile(figure).fv > 1 and len(figure.contacts) > 1


def _shares(position: Position, figure: Figure) -> tuple[Field, ...]:
    """The fields in which a player shares a figure's FV among its foes."""
    fv, foes = position.profile(figure).fv, position.touching(figure)
    even = even_shares(fv, len(foes))
    return tuple(
        number(f"fv_{foe.id}", f"FV against {foe.name}", share, fv)
        for foe, share in zip(foes, even, strict=True)
    )


def blows_of(position: Position, order: Order) -> list[Blow]:
    """Each blow that an order strikes, as the attacker, the target and the odds."""
    figure = position.figure(order.actor)
    if order.verb == "split":
        given = (amount(order, field) for field in _shares(position, figure))
        shares = zip(position.touching(figure), given, strict=True)
        return [(figure, foe, blow_at(position, figure, foe, share=n)) for foe, n in shares if n]
    target = position.figure(order.target)
    special = {blade.weapon: blade for blade in melee_weapons(position, figure) if blade.uses}
    blade = special.get(order.option)
    return [(figure, target, blow_at(position, figure, target, blade, len(order.others)))]


def _declaring(position: Position, order: Order) -> PlannedOrder:
    """The plan of an order whose blows wait until every side has chosen."""

    def do(_: Table) -> None:
        for figure in map(position.figure, (order.actor, *order.others)):
            figure.done = True
        position.state.declared.append(order)

    def preview() -> Preview:
        blows = blows_of(position, order)
        figure, target, odds = blows[0]
        if len(blows) == 1:
            return attack_preview(odds, f"{figure.name} strikes at {target.name}.")
        outs = tuple((f"{foe.name} out", each.outcomes[0][1]) for _, foe, each in blows)
        working = tuple(f"{foe.name}: {attack_preview(each).working[0]}" for _, foe, each in blows)
        return Preview(text=f"{figure.name} splits its FV.", odds=outs, working=working)

    return PlannedOrder(do, preview)


def _strike(position: Position, request: OrderRequest, order: Order) -> PlannedOrder:
    figure = position.actor(request, order)
    target = position.foe(figure, order.target)
    if target.id not in figure.contacts:
        raise Refusal(f"{figure.name} is not in contact with {target.name}")
    if order.option and all(b.weapon != order.option for b in melee_weapons(position, figure)):
        raise Refusal(f"{figure.name} has no such weapon left")
    free = [ally.id for ally in gang_helpers(position, figure, target)]
    for helper in order.others:
        if helper not in free or order.others.count(helper) > 1:
            raise Refusal(f"{position.figure(helper).name} cannot gang up on {target.name}")
    return _declaring(position, order)


def _strike_offers(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Command]:
    foes, order = position.touching(figure), Order("strike", figure.id)
    allies = (ally.id for foe in foes for ally in gang_helpers(position, figure, foe))
    helpers = tuple(dict.fromkeys(allies))
    about = "Each friend who gangs up gives +1, in place of its own blow." if helpers else ""
    command = Command(label="Strike", order=order, help=about, helpers=helpers)
    yield from with_legal_targets(position, request, command, figure.contacts)
    for blade in melee_weapons(position, figure):
        if blade.uses:
            once = replace(order, option=blade.weapon)
            special = replace(command, label=f"Strike with the {blade.name}", order=once)
            yield from with_legal_targets(position, request, special, figure.contacts)


def _split(position: Position, request: OrderRequest, order: Order) -> PlannedOrder:
    figure = position.actor(request, order)
    fv = position.profile(figure).fv
    if not may_split(position, figure) or order.others:
        raise Refusal(f"{figure.name} cannot split its attacks")
    shares = tuple(filter(None, (amount(order, field) for field in _shares(position, figure))))
    if not can_split(fv, shares):
        raise Refusal(f"the shares must add up to FV {fv}")
    return _declaring(position, order)


def _split_offers(position: Position, _: OrderRequest, figure: Figure) -> Iterator[Command]:
    if may_split(position, figure):
        order, about = Order("split", figure.id), "One blow at each foe that is given a share."
        yield Command(label="Split FV", order=order, help=about, fields=_shares(position, figure))


def likeliest_blow(position: Position, figure: Figure) -> Order:
    """The blow of a figure that is given no order: at the foe where it is worth most."""
    foes = position.touching(figure)
    if len(foes) > 1:
        foes.sort(key=lambda foe: -blow_at(position, figure, foe).worth * position.points(foe))
    return Order("strike", figure.id, foes[0].id)


def fight(table: Table, position: Position, orders: list[Order]) -> list[Figure]:
    """Roll blows that land together, and return the figures that felled a foe."""
    orders = [order for order in orders if _still_fighting(position, order)]
    blows = [(order, blow) for order in orders for blow in blows_of(position, order)]
    results = []
    for order, (figure, target, odds) in blows:
        table.side = figure.side
        if table.narrating:
            weapon = f" with the {odds.attack.name}" if odds.attack.weapon else ""
            helpers = position.names(order.others)
            helped = f", helped by {helpers}" if helpers else ""
            told = "{} strikes at {}{}{}."
            harm.announce(
                table, position, figure, target, told, figure.name, target.name, weapon, helped
            )
        figure.use_up(odds.attack)
        results.append(harm.roll_attack(table, position, figure, target, odds))
        if results[-1] == "unharmed":
            harm.suffer(table, position, target, "unharmed")
        elif results[-1] != "miss":
            table.say("The blow lands.")
    victors = []
    for (_, (figure, target, odds)), result in zip(blows, results, strict=True):
        if result != "unharmed":
            harm.suffer(table, position, target, result, figure, odds)
        if felled(result) and figure not in victors:
            victors.append(figure)
    return victors


def _still_fighting(position: Position, order: Order) -> bool:
    """Whether a declared blow can still be struck. The umpire may have stepped in."""
    figure = position.figure(order.actor)
    if order.verb == "split":
        same = len(figure.contacts) > 1 and figure.status == "ready"
        foes = (key[3:] for key in order.values or () if key.startswith("fv_"))
        return same and all(int(foe) in figure.contacts for foe in foes if foe.isdigit())
    return figure.status == "ready" and order.target in figure.contacts


def offer_advances(table: Table, position: Position, victors: list[Figure]) -> None:
    """Let each Combat Master who felled a foe, and has no other to fight, advance."""
    for figure in victors:
        if (
            position.has(figure, "combat-master")
            and figure.status == "ready"
            and not (figure.fixed or position.state.verdict)
            and all(foe.status == "down" for foe in position.touching(figure))
            and len(figure.contacts) < 2
            and any(foe.id not in figure.contacts for foe in position.foes(figure.side))
        ):
            position.obey(table, OrderRequest(position.player_for(figure.side), ADVANCE, figure.id))


def _advance(position: Position, request: OrderRequest, order: Order) -> PlannedOrder:
    figure = position.actor(request, order)
    target = position.foe(figure, order.target)
    if target.id in figure.contacts:
        raise Refusal("a Combat Master advances on another enemy")
    may_charge = not position.is_carrying(figure)
    way = charge_way(position, figure, target, ADVANCE_INCHES) if may_charge else None
    reaches = way is not None or not position.has_board
    if not reaches:
        way = MoveRange(position, figure, ADVANCE_INCHES).approach(target)
        if way is None:
            raise Refusal(f"{figure.name} can get no nearer to {target.name}")

    def do(table: Table) -> None:
        table.say("{}, a Combat Master, presses on.", figure.name)
        if not reaches:
            travel(table, position, figure, way, "advances")
            return
        met = charge_into(table, position, figure, target, way, ADVANCE_INCHES)
        if met and target.status in LIVE:
            blows = [Order("strike", figure.id, target.id)]
            if not position.is_vehicle(target):
                blows.append(Order("strike", target.id, figure.id))
            fight(table, position, blows)

    def preview() -> Preview:
        moving = way_preview(position, figure, way, f"{figure.name} advances on {target.name}.")
        return replace(moving, odds=blow_at(position, figure, target).outcomes if reaches else ())

    return PlannedOrder(do, preview)


_PRESS_ON = 'Move 2" toward another enemy. If that makes contact, the two fight at once.'
VERBS = {
    "strike": Verb((MELEE,), _strike, _strike_offers),
    "split": Verb((MELEE,), _split, _split_offers),
    "advance": Verb((ADVANCE,), _advance, offer("advance", "Press on", _PRESS_ON, aimed=True)),
}
