"""Rolling an attack, and what becomes of the figure or the vehicle that it hits."""

from collections.abc import Sequence
from typing import TypeVar

from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.battle.table import Attack, Fall, Table
from crusade_manager.core.dice import numbered
from crusade_manager.games.iten.battle.attack_odds import LORE_RANGE, AttackOdds, attack_odds
from crusade_manager.games.iten.battle.places import set_down
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.state import Figure
from crusade_manager.games.iten.combat.attacks import resolve
from crusade_manager.games.iten.combat.grit import EXPLOSION, Harm
from crusade_manager.games.iten.combat.strikes import Circumstances
from crusade_manager.games.iten.combat.vehicles import Damage, damage

T = TypeVar("T")
_FAULTS = {
    "left": "can no longer turn left",
    "right": "can no longer turn right",
    "forwards": "can no longer go forwards",
    "backwards": "can no longer reverse",
    "brakes": "has lost its brakes",
    "engine": "is immobilised",
}


def at_random(table: Table, items: Sequence[T], purpose: str) -> T:
    """One of some items, drawn with a die. No die is rolled if there is only one."""
    return items[table.die(numbered(len(items)), purpose) - 1] if len(items) > 1 else items[0]


def secret_draw(table: Table, count: int) -> int:
    """A number below `count` that nobody rolls or reads, such as for a bot's secret choice."""
    narrating, secret = table.narrating, table.secret
    table.narrating, table.secret = False, True
    drawn = at_random(table, range(count), "Drawing lots")
    table.narrating, table.secret = narrating, secret
    return drawn


def announce(
    table: Table, position: Position, attacker: Figure, target: Figure, text: str, *values: object
) -> None:
    """Log the line that begins an attack."""
    if table.narrating:
        table.tell(Attack(attacker.id, target.id, position.piece_of(target).at), text, *values)


def roll_attack(
    table: Table, position: Position, attacker: Figure, target: Figure, odds: AttackOdds
) -> Harm | Damage:
    """Roll an attack, each side with its own dice. The result is not applied yet."""
    table.between(attacker.side, target.side)
    result = _rolled(table, position, attacker, odds)
    if result == "miss":
        table.side = attacker.side
        table.say("{} misses.", attacker.name)
    return result


def _rolled(table: Table, position: Position, attacker: Figure, odds: AttackOdds) -> Harm | Damage:
    if odds.strike is None:
        return damage(table, odds.hit_roll)
    if odds.with_lore and not position.has_board:
        # Only the players can tell how near a friend is on a real table.
        for friend in position.with_ability(attacker.side, "daemon-lore"):
            if position.is_near(table, attacker, friend, False, f'within {LORE_RANGE}" of'):
                return resolve(table, odds.with_lore)
    return resolve(table, odds.strike)


def attack(
    table: Table, position: Position, attacker: Figure, target: Figure, odds: AttackOdds
) -> Harm | Damage:
    """Roll an attack, apply its result, and return that."""
    result = roll_attack(table, position, attacker, target, odds)
    suffer(table, position, target, result, attacker, odds)
    return result


def suffer(
    table: Table,
    position: Position,
    target: Figure,
    result: Harm | Damage,
    by: Figure | None = None,
    odds: AttackOdds | None = None,
) -> None:
    """Apply a `Harm` to a figure, or a `Damage` to a vehicle."""
    if result == "miss" or target.status == "out":
        return
    table.side = target.side
    if position.is_vehicle(target):
        _damage(table, position, target, result, by, odds)
    elif result == "out":
        take_out(table, position, target, by, "{} is taken out.")
    elif result == "knocked-down":
        told = "{} is hit, and stays down." if target.status == "down" else "{} is knocked down."
        table.say(told, target.name)
        knock_down(table, position, target)
    else:
        table.say("{} is hit, and shrugs it off.", target.name)


def knock_down(table: Table, position: Position, figure: Figure, winded: bool = False) -> None:
    """Knock a figure down. One that is only `winded` gets up next turn without a roll."""
    figure.status, figure.fell, figure.winded = "down", position.state.turn, winded
    figure.done = True
    position.scenario.on_fall(table, position, figure)


def take_out(
    table: Table, position: Position, figure: Figure, by: Figure | None = None, told: str = ""
) -> None:
    """Take a piece out of the battle, and credit whoever did it. A wreck stays where it is.

    `told` is the log's line for it, with {} for its name.
    """
    if told and table.narrating:
        at = position.piece_of(figure).at
        table.tell(Fall(figure.id, at, by.id if by else 0), told, figure.name)
    figure.status, figure.fell, figure.done = "out", position.state.turn, True
    figure.by, figure.host_slain = by.id if by else 0, figure.daemon > 0
    owner = figure.origin[0] if figure.origin else NEUTRAL
    figure.credit = by.side if by and by.side != owner else NEUTRAL
    position.scenario.on_fall(table, position, figure)
    figure.aboard, figure.spells = 0, {}
    position.place(figure, figure.at if position.is_vehicle(figure) else None)


def leave_for_dead(table: Table, position: Position, host: Figure) -> None:
    """Take out a possessed psyker whose daemon departs."""
    table.side = host.side
    take_out(table, position, host, told="The daemon departs, leaving {} for dead.")
    host.host_slain = False


def _damage(
    table: Table,
    position: Position,
    vehicle: Figure,
    result: str,
    by: Figure | None,
    odds: AttackOdds | None,
) -> None:
    """Apply a result of the damage table to a vehicle."""
    name, riders = vehicle.name, position.riders(vehicle)
    if result == "armour":
        position.change_card(vehicle, "1")
        armour = position.card(vehicle).unit.armour
        table.say("{} loses a plate: its armour is now {}.", name, armour)
    elif result == "crew":
        if not riders:
            table.say("The hit goes through {}, but nobody is aboard.", name)
            return
        victim = at_random(table, riders, "Who is hit")
        table.say("The hit goes through to {}.", victim.name)
        if by and odds:
            true_grit = position.affected_by(victim, "true-grit")
            down = victim.status == "down"
            how = Circumstances(moved=position.has_moved(by), down=down, true_grit=true_grit)
            again = attack_odds(odds.attacker, odds.attack, position.card(victim), how, odds.melee)
            attack(table, position, by, victim, again)
    elif result == "weapon":
        if guns := position.mounted_guns(vehicle):
            gun = at_random(table, guns, "Which weapon")
            vehicle.broken += (gun.weapon,)
            table.say("The {} of {} is disabled.", gun.name, name)
        else:
            table.say("{} has no weapon to lose.", name)
    elif result in ("fire", "explodes"):
        wreck(table, position, vehicle, by, result == "explodes")
    else:
        ways = {"steering": ("left", "right"), "gearbox": ("forwards", "backwards")}
        fault = at_random(table, ways.get(result, (result,)), "Which way")
        vehicle.faults = tuple(dict.fromkeys((*vehicle.faults, fault)))
        table.say("{} {}.", name, _FAULTS[fault])


def wreck(
    table: Table, position: Position, vehicle: Figure, by: Figure | None, explodes: bool
) -> None:
    """Destroy a vehicle. Its riders get out, unless an explosion catches them."""
    told = "{} explodes." if explodes else "{} catches fire, and is abandoned."
    take_out(table, position, vehicle, by, told)
    for rider in position.riders(vehicle):
        table.side = rider.side
        if explodes and EXPLOSION.roll(table, position.grit_profile(rider)) == "out":
            take_out(table, position, rider, by, "{} is caught in the blast, and taken out.")
        else:
            table.say("{} scrambles clear.", rider.name)
            set_down(position, rider)
            rider.moved = True
