"""Charging, and the Terror that can stop a charge or scatter its target."""

from fractions import Fraction

from msgspec.structs import replace

from crusade_manager.battle.geometry.facing import ahead, bearing
from crusade_manager.battle.orders import Order, OrderRequest, Preview
from crusade_manager.battle.planning import PlannedOrder, Verb
from crusade_manager.battle.table import Table
from crusade_manager.core.errors import Refusal
from crusade_manager.games.iten.battle import harm
from crusade_manager.games.iten.battle.attack_odds import attack_preview, chance_to_pass
from crusade_manager.games.iten.battle.blows import blow_at
from crusade_manager.games.iten.battle.move_range import Way, move_range
from crusade_manager.games.iten.battle.orders import moves
from crusade_manager.games.iten.battle.orders.commands import offer
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.requests import MOVE
from crusade_manager.games.iten.battle.sight import view
from crusade_manager.games.iten.battle.state import Figure
from crusade_manager.games.iten.combat.grit import flee_distance, rerolls_terror, terror_test

FAITH_RANGE, CHAPLAIN_RANGE, COMMISSAR_RANGE = 6, 9, 12


def terrifies(position: Position, terror: Figure, figure: Figure) -> bool:
    """Whether `figure` must test for Terror to face `terror`."""
    terrible = position.has(terror, "terror") or (
        position.affected_by(terror, "mask-of-death") and not position.immune_to_powers(figure)
    )
    return terrible and not (
        position.has(figure, "immune-to-terror") or position.is_vehicle(figure)
    )


def _watches(position: Position, watcher: Figure, figure: Figure, inches: int) -> bool:
    return position.within(figure, watcher, inches) and view(position, watcher, figure) is not None


def _faith_reaches(position: Position, priest: Figure, figure: Figure) -> tuple[bool, str]:
    """Whether the board puts a figure in reach of a friend's Invoke Faith, and that reach."""
    if position.has(priest, "chaplain"):
        return position.within(figure, priest, CHAPLAIN_RANGE), f'within {CHAPLAIN_RANGE}" of'
    near = _watches(position, priest, figure, FAITH_RANGE)
    return near, f'within {FAITH_RANGE}" and in sight of'


def commissar_of(table: Table, position: Position, figure: Figure) -> Figure | None:
    """The friend whose Iron Discipline reaches a figure, if there is one. None reaches a Leader."""
    if figure.id in position.state.leaders:
        return None
    reach = f'within {COMMISSAR_RANGE}" and in sight of'
    for friend in position.with_ability(figure.side, "iron-discipline"):
        near = _watches(position, friend, figure, COMMISSAR_RANGE)
        if friend is not figure and position.is_near(table, figure, friend, near, reach):
            return friend
    return None


def _heeds_example(position: Position, figure: Figure) -> bool:
    """Whether it is a Guardsman whose side's Commissar has shot someone this turn."""
    return figure.side in position.state.examples and position.has(figure, "guardsman")


def chance_to_pass_terror(position: Position, figure: Figure, foe: Figure) -> Fraction:
    """The chance that Terror does not stop a figure from charging a foe."""
    if not terrifies(position, foe, figure):
        return Fraction(1)
    for priest in position.with_ability(figure.side, "invoke-faith"):
        watched = position.has_board and _faith_reaches(position, priest, figure)[0]
        if watched or priest is figure:
            return Fraction(1)
    profile, daemon = position.grit_profile(figure), position.has(foe, "daemon")
    reroll = rerolls_terror(profile, daemon, _heeds_example(position, figure))
    return chance_to_pass(profile, reroll)


def passes_terror(
    table: Table, position: Position, figure: Figure, terror: Figure, charging: bool
) -> bool:
    """Roll a Terror test. A Commissar may shoot a charging Guardsman that fails it."""
    table.side, examples = figure.side, position.state.examples
    table.explain("{} faces the Terror of {}.", figure.name, terror.name)
    faith = any(
        position.is_near(table, figure, priest, *_faith_reaches(position, priest, figure))
        for priest in position.with_ability(figure.side, "invoke-faith")
    )
    example_made = _heeds_example(position, figure)
    at_risk = charging and position.has(figure, "guardsman") and not (faith or example_made)
    commissar = commissar_of(table, position, figure) if at_risk else None
    outcome = terror_test(
        table,
        position.grit_profile(figure),
        daemon=position.has(terror, "daemon"),
        faith=faith,
        commissar=commissar is not None,
        example_made=example_made,
    )
    if commissar and outcome == "executed":
        table.say("{} falters, and {} makes an example of them.", figure.name, commissar.name)
        examples.append(figure.side)
        harm.take_out(table, position, figure, commissar)
    elif outcome == "balks" and charging:
        table.say("{} does not dare to charge {}, and stays put.", figure.name, terror.name)
    elif faith or position.has(figure, "immune-to-terror"):
        table.say("{} is immune to the Terror of {}.", figure.name, terror.name)
    else:
        told = "{} stands firm against {}." if outcome == "steady" else "{} is terrified by {}."
        table.say(told, figure.name, terror.name)
    return outcome == "steady"


def _flee(table: Table, position: Position, figure: Figure, terror: Figure) -> None:
    """Move a terrified figure straight back, for as far as nothing stops it."""
    inches = flee_distance(table)
    figure.fled_from = terror.id
    if figure.at is None:
        figure.moved = True
        table.say('{} flees {}".', figure.name, inches)
        return
    escape = move_range(position, figure, inches, "free")
    away = bearing(position.spot(terror), figure.at)
    for far in range(inches, 0, -1):
        goal = position.ground.snap(ahead(figure.at, away, far))
        if position.ground.inside(goal) and (way := escape.to(goal, figure.height)):
            moves.travel(table, position, figure, way, "flees")
            return
    table.say("{} has nowhere to flee.", figure.name)


def charge_way(
    position: Position, figure: Figure, target: Figure, limit: float | None = None
) -> Way | None:
    """The way into base contact with a target. None if it is out of reach, or on a real table."""
    return move_range(position, figure, limit).contact(position.disc(target), target.height)


def charge_into(
    table: Table,
    position: Position,
    figure: Figure,
    target: Figure,
    way: Way | None,
    limit: float | None = None,
) -> bool:
    """Carry out a charge with its Terror tests, and say whether it ended in contact."""
    table.side = figure.side
    table.say("{} charges {}.", figure.name, target.name)
    met = position.foes_at(figure, way.route.end, way.route.height) if way else [target]
    terror = next((f for f in met if terrifies(position, f, figure)), None)
    if terror and not passes_terror(table, position, figure, terror, charging=True):
        return False
    if figure.contacts:
        if not moves.break_away(table, position, figure):
            return False
        position.disengage(figure)
    free = target.status == "ready" and not (target.fixed or position.in_melee(target))
    scared = free and terrifies(position, figure, target)
    if scared and not passes_terror(table, position, target, figure, charging=False):
        _flee(table, position, target, figure)
        table.side = figure.side
        if way is None:
            caught = table.confirm(f"Does {figure.name} still reach {target.name}?", False)
        else:
            way = charge_way(position, figure, target, limit) if target.at else None
            caught = way is not None
        if not caught:
            table.say("{} gets away.", target.name)
            figure.moved = True
            way = target.at and move_range(position, figure, limit).toward(target.at, target.height)
            if way:
                moves.travel(table, position, figure, way, "follows")
            return False
    if way is None:
        figure.moved = True
        position.engage(figure, target)
    elif not moves.travel(table, position, figure, way, "closes"):
        return False
    figure.charged = True
    position.scenario.on_charge(table, position, figure)
    return target.id in figure.contacts


def _charge(position: Position, request: OrderRequest, order: Order) -> PlannedOrder:
    figure = moves.figure_on_foot(position, request, order)
    target = position.foe(figure, order.target)
    if target.id in figure.contacts or figure.fled_from == target.id:
        raise Refusal(f"{figure.name} cannot charge {target.name} now")
    if position.is_carrying(figure):
        raise Refusal(f"{figure.name} cannot charge while carrying anything")
    way = charge_way(position, figure, target)
    if position.has_board and not way:
        raise Refusal(f"{figure.name} cannot reach {target.name}")

    def do(table: Table) -> None:
        charge_into(table, position, figure, target, way)
        moves.finish_move(position, figure)
        if figure.at and not figure.contacts:
            position.place(figure, figure.at, figure.height)

    def preview() -> Preview:
        blow = attack_preview(blow_at(position, figure, target))
        text = f"{figure.name} charges {target.name}. The odds are of its blow, once in contact."
        moving = moves.way_preview(position, figure, way, text)
        notes = [*moving.working, *blow.working]
        if (outcome := chance_to_pass_terror(position, figure, target)) < 1:
            notes.insert(0, f"It must first pass a Terror test ({float(outcome):.0%})")
        return replace(moving, odds=blow.odds, working=tuple(notes))

    return PlannedOrder(do, preview)


_CHARGE = offer("charge", "Charge", "Move into base contact.", aimed=True)
VERBS = {"charge": Verb((MOVE,), _charge, _CHARGE)}
