"""The odds of a shot, and rolling one that has been declared."""

from msgspec.structs import replace

from crusade_manager.battle.orders import Order
from crusade_manager.battle.table import Table
from crusade_manager.games.iten.battle import guns, harm
from crusade_manager.games.iten.battle.attack_odds import (
    AttackOdds,
    attack_odds,
    circumstances,
)
from crusade_manager.games.iten.battle.blasts import AreaAttack
from crusade_manager.games.iten.battle.cover import OPEN, View
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.sight import view
from crusade_manager.games.iten.battle.state import LIVE, Figure
from crusade_manager.games.iten.combat.attacks import desperate_shot, felled
from crusade_manager.games.iten.combat.grit import Harm
from crusade_manager.games.iten.combat.strikes import WARPFIRE
from crusade_manager.games.iten.combat.vehicles import Damage, desperate_damage
from crusade_manager.games.iten.profiles import Attack


def shot_at(
    position: Position,
    figure: Figure,
    attack: Attack,
    target: Figure,
    seen: View,
    helpers: int = 0,
    desperate: bool = False,
) -> AttackOdds:
    """The odds of one shot at a target that has the cover `seen`."""
    how = circumstances(position, figure, attack, target, seen, helpers)
    if desperate:
        how = replace(how, desperate=True)
    return attack_odds(position.cards[figure.card], attack, position.cards[target.card], how)


def roll_declared(table: Table, position: Position, figure: Figure, order: Order) -> bool:
    """Roll a figure's shot or throw with any flames that follow. True if it fells an enemy."""
    table.side = figure.side
    attack = guns.declared_weapon(position, order)
    if attack is None:
        return False
    area = AreaAttack(position, figure, attack)
    if order.verb == "throw":
        return area.throw(table, order.at)
    target = position.figure(order.target)
    if target.status not in LIVE or target.aboard:
        table.say("{} loses its shot, since {} is gone.", figure.name, target.name)
        return False
    if table.narrating:
        helpers = position.names(order.others)
        torrent = f", in a Torrent of Fire with {helpers}" if helpers else ""
        told = "{} fires the {} at {}{}."
        harm.announce(
            table, position, figure, target, told, figure.name, attack.name, target.name, torrent
        )
    flame = "flame" in attack.traits
    if flame and position.on_grid:
        return area.sweep_flames(table, target)
    at = position.spot(target)
    result, target = shoot(table, position, figure, attack, target, order)
    # A Torrent of Fire causes only one hit.
    if flame and not order.others and area.spread_flames(table, target, result, at):
        return True
    return felled(result)


def shoot(
    table: Table, position: Position, figure: Figure, attack: Attack, target: Figure, order: Order
) -> tuple[Harm | Damage, Figure]:
    """Roll one shot, and return its result with the figure that it was rolled against."""
    among = guns.possible_victims(position, figure, target)
    if len(among) > 1:
        target = harm.at_random(table, among, "Into the melee")
        table.say("A shot into a melee may hit anyone in it. This one goes at {}.", target.name)
    if attack is WARPFIRE and position.immune_to_powers(target):
        table.say("No power works on {}.", target.name)
        return "miss", target
    if target.id in figure.contacts:
        seen = OPEN
    elif position.has_board:
        seen = view(position, figure, target) or OPEN
    else:
        seen = guns.declared_cover(position, order)
    desperate = order.verb == "desperate"
    odds = shot_at(position, figure, attack, target, seen, len(order.others), desperate)
    if not desperate:
        return harm.attack(table, position, figure, target, odds), target
    table.say("It is a Desperate Shot, and ruins the weapon.")
    figure.broken += (attack.weapon,)
    result: Harm | Damage
    table.between(figure.side, target.side)
    if odds.strike:
        result, backfire = desperate_shot(table, odds.strike, position.grit_profile(figure))
    else:
        result, backfire = desperate_damage(table, odds.hit_roll, position.grit_profile(figure))
    if result == "miss":
        table.say("{} misses.", figure.name)
    harm.suffer(table, position, target, result, figure, odds)
    harm.suffer(table, position, figure, backfire)
    return result, target
