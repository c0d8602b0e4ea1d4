"""The orders that only Dice Crusade has: aiming, getting up, mounts and CMD points."""

from collections.abc import Iterator

from msgspec.structs import replace

from crusade_manager.battle.offers import if_legal
from crusade_manager.battle.orders import Command, Order, OrderRequest
from crusade_manager.battle.planning import PlannedOrder
from crusade_manager.battle.table import Table
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted
from crusade_manager.games.crusade.battle import verbs
from crusade_manager.games.crusade.battle.bot.best_attack import best_attack, foes_by_distance
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.requests import ACT, COMMAND, FULL_ACTIVATIONS, REACT
from crusade_manager.games.crusade.battle.state import Activation, Figure
from crusade_manager.games.crusade.dice.combat.other_rolls import command_points

COMMAND_RANGE, COMMAND_MOVE = 12, 3
_CANDIDATES = 4
"""How many of its dearest models the bot considers for a CMD point."""


def commanders(position: Position, side: int) -> list[Figure]:
    """A side's models that have CMD."""
    return [f for f in position.live_of(side) if position.context.profiles[f.profile_key].full.cmd]


def earn_points(position: Position) -> None:
    """Roll the side's CMD points. They are kept, up to the CMD of the models that are left."""
    side, cmd = position.state.side, position.state.cmd
    leaders = commanders(position, side)
    values = [position.profile(leader).full.cmd for leader in leaders]
    if leaders:
        earned = sum(command_points(position.dice(leaders[0]), value) for value in values)
        cmd[side] = min(cmd.get(side, 0) + earned, sum(values))
        points = counted(cmd[side], "CMD point") if cmd[side] else "no CMD points"
        position.table.say("{} has {}.", position.context.side_name(side), points)
    if not (leaders and cmd[side]):
        cmd.pop(side, None)


def _commanded() -> Activation:
    return Activation(kind=COMMAND, actions=1, max_moves=1, pace=COMMAND_MOVE, follow="always")


def _why_not_command(position: Position, figure: Figure) -> str:
    if not position.state.cmd.get(figure.side):
        return "the side has no CMD point"
    leaders = commanders(position, figure.side)
    near = any(position.gap(figure, leader) <= COMMAND_RANGE for leader in leaders)
    return "" if near else f'it is not within {COMMAND_RANGE}" of a model with CMD'


def _plan_command(position: Position, figure: Figure, order: Order) -> PlannedOrder:
    cmd = position.state.cmd
    verbs.refuse_for(_why_not_command(position, figure))

    def do(table: Table) -> None:
        cmd[figure.side] -= 1
        if not cmd[figure.side]:
            del cmd[figure.side]
        position.say(figure, "is given an action for a CMD point.")
        position.act_out_of_turn(figure, _commanded())

    return PlannedOrder(do)


def best_command(position: Position, side: int, enemy: int) -> Order | None:
    """The bot's order to spend a point on the best attack that one buys, or None to keep it."""
    if not position.state.cmd.get(side) or (enemy and position[enemy].health.out):
        return None
    own = sorted(position.live_of(side), key=lambda f: -f.worth)
    best, choice = 1.0, None
    for figure in own[:_CANDIDATES]:
        if enemy and position.gap(figure, position[enemy]) > COMMAND_RANGE:
            continue
        order, ready = Order("command", figure.id), replace(figure, activation=_commanded())
        if not figure.health.down and not _why_not_command(position, figure):
            foes = [position[enemy]] if enemy else foes_by_distance(position, figure)
            value = best_attack(position, ready, foes)[0]
            if value > best:
                best, choice = value, order
    return choice


def counterattacks(position: Position, side: int, enemy: Figure) -> Iterator[tuple[Figure, Order]]:
    """Each model as a CMD point would ready it, with its best attack on an enemy, if it has one."""
    for figure in () if enemy.health.out else position.live_of(side):
        if not figure.health.down and not _why_not_command(position, figure):
            ready = replace(figure, activation=_commanded())
            if order := best_attack(position, ready, [enemy])[1]:
                yield ready, order


def _plan_aim(position: Position, figure: Figure, order: Order) -> PlannedOrder:
    if "aim" in figure.used:
        raise Refusal("it is aiming already")

    def aim() -> None:
        figure.used += ("aim",)
        position.say(figure, "takes aim.")

    return verbs.action(figure, aim)


def _plan_rise(position: Position, figure: Figure, order: Order) -> PlannedOrder:
    if not figure.health.down and figure.mount != "thrown":
        raise Refusal("it is on its feet")
    verbs.require_action(figure)
    return PlannedOrder(lambda _: rise(position, figure))


def rise(position: Position, figure: Figure) -> None:
    """Spend an action to get up, or once up to remount."""
    figure.activation.spend_action()
    if figure.health.down:
        figure.health = replace(figure.health, down=False)
        position.say(figure, "gets up.")
    else:
        figure.mount = ""
        position.say(figure, "gets back on its mount.")


def _offer_rise(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Command]:
    label = "Get up" if figure.health.down else "Remount"
    return if_legal(position, request, Command(label=label, order=Order("rise", figure.id)))


def _plan_ditch(position: Position, figure: Figure, order: Order) -> PlannedOrder:
    if not position.has(figure, "mount") or figure.mount == "ditched":
        raise Refusal("it has no mount")

    def do(table: Table) -> None:
        figure.mount, figure.health = "ditched", replace(figure.health, hurt=0)
        figure.activation.moves = 0
        position.say(figure, "ditches its mount, and its hits with it.")

    return PlannedOrder(do)


_offer_aim = verbs.plain_offer("aim", "Aim", "It may reroll one attack die this turn.")
_offer_ditch = verbs.plain_offer(
    "ditch", "Ditch the mount", "It is free, and removes every hit. The mount is gone for good."
)
_offer_command = verbs.plain_offer(
    "command", "Spend a CMD point", f'One action now. A move is {COMMAND_MOVE}".'
)
VERBS = {
    "aim": verbs.model_verb(FULL_ACTIVATIONS, _plan_aim, _offer_aim),
    "rise": verbs.model_verb(FULL_ACTIVATIONS, _plan_rise, _offer_rise),
    "ditch": verbs.model_verb((*FULL_ACTIVATIONS, REACT), _plan_ditch, _offer_ditch),
    "command": verbs.model_verb((ACT, REACT), _plan_command, _offer_command),
}
