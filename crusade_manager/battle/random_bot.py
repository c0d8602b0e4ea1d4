"""A bot that gives any legal order, for tests. It knows only what the menu offers."""

from typing import Any

from msgspec.structs import replace

from crusade_manager.battle.engine import Engine
from crusade_manager.battle.luck import Luck
from crusade_manager.battle.orders import Ask, Command, Order


def random_order(engine: Engine[Any], state: Any, ask: Ask, luck: Luck) -> Order:
    menu = engine.menu(state, ask, ask.actor)
    if menu.waiting and not ask.actor:
        # One chance in (waiting + 1) of keeping the side's own commands, such as ending its go.
        number = luck.below(len(menu.waiting) + any(not c.umpire for c in menu.commands))
        if number < len(menu.waiting):
            menu = engine.menu(state, ask, menu.waiting[number])
    commands = [command for command in menu.commands if not command.umpire]
    acting = [command for command in commands if not command.ends]
    return completed(luck.pick(acting if acting and luck.random() < 0.8 else commands), luck)


def completed(command: Command, luck: Luck) -> Order:
    """The command's order, with one of the targets and points that it offers."""
    order = command.order
    if command.aims:
        order = replace(order, target=luck.pick(command.aims).piece)
    if command.spots:
        order = replace(order, at=luck.pick(command.spots))
    return order
