"""Leaving models out of an attack on an objective, before any has acted."""

from collections.abc import Iterator

from crusade_manager.battle.orders import Command, Order, OrderRequest
from crusade_manager.games.asc.battle.extra_actions import count_extra_actions, extra_action_bonus
from crusade_manager.games.asc.battle.orders.verbs import listed_verb
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.state import MARINES, Figure

HOLD_BACK = "hold-back"
_SQUAD = "squad"
_HELP = "Whoever is held back takes no part in this battle, and outlives a wipe-out."


def _squad_of(position: Position, figure: Figure) -> list[Figure]:
    party = position.cards[figure.id].party
    return [marine for marine in position.marines() if position.cards[marine.id].party is party]


def _offers(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Command]:
    if position.context.ambush or position.state.side_turn != 1 or request.side != MARINES:
        return
    marines = position.marines()
    acted = any(other.actions for other in position.figures.values())
    if acted or figure not in marines or position.cards[figure.id].party.arrival != "start":
        return
    if len(marines) > 1:
        yield Command(label="Hold it back", order=Order(HOLD_BACK, figure.id), help=_HELP)
    if 1 < len(_squad_of(position, figure)) < len(marines):
        order = Order(HOLD_BACK, figure.id, option=_SQUAD)
        yield Command(label="Hold its squad back", order=order, help=_HELP)


def _hold_back(position: Position, figure: Figure, order: Order) -> None:
    """Only those who are in play add to the roll for extra actions, so it is counted again."""
    bonus = extra_action_bonus(position)
    for marine in _squad_of(position, figure) if order.option == _SQUAD else [figure]:
        position.take_off(marine, "held")
        position.say(MARINES, "{} is held back.", marine)
    if extra_action_bonus(position) != bonus:
        position.say(MARINES, "The roll for extra actions counts only those in play.")
        count_extra_actions(position)


VERBS = {HOLD_BACK: listed_verb(_offers, _hold_back)}
