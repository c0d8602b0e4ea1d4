"""Aim, which rerolls one die of any attack: taken beforehand, or paid for after the roll."""

from crusade_manager.battle.order_fields import is_ticked
from crusade_manager.battle.orders import Order
from crusade_manager.core.fields import Field
from crusade_manager.games.crusade.battle import fields
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.state import Figure
from crusade_manager.games.crusade.designer.profiles import BaseWeaponProfile


def form(position: Position, figure: Figure, cost: int) -> tuple[Field, ...]:
    """The field to aim after the roll, if an attack of `cost` actions leaves one to spend."""
    return (fields.AIM,) if position.rules.aims and figure.activation.actions > cost else ()


def is_aimed(position: Position, figure: Figure, order: Order, cost: int = 0) -> bool:
    """Whether an attack may reroll a die for aiming. `cost` is the actions still due for it."""
    after = is_ticked(order, fields.AIM) and bool(form(position, figure, cost))
    return after or "aim" in figure.used


def pay(figure: Figure, rerolls: int, weapon: BaseWeaponProfile | None = None) -> None:
    """Charge an aimed attack for a reroll beyond its gun's own: the aim, or else an action."""
    own = 1 if weapon and not weapon.effects.isdisjoint(("reroll", "reroll-opponent")) else 0
    if rerolls > own and "aim" in figure.used:
        figure.used = tuple(thing for thing in figure.used if thing != "aim")
    elif rerolls > own:
        figure.activation.actions = max(figure.activation.actions - 1, 0)
