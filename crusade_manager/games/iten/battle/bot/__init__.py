"""The standard bot. It weighs each choice in points, from the exact odds of the attacks."""

from collections.abc import Callable, Iterable, Iterator

from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.geometry.shapes import nearest_in
from crusade_manager.battle.offers import plan_if_legal
from crusade_manager.battle.orders import Order, OrderRequest
from crusade_manager.games.iten.battle import requests
from crusade_manager.games.iten.battle.bot import fighting, firing, moving
from crusade_manager.games.iten.battle.orders.deployment import to_place
from crusade_manager.games.iten.battle.orders.passing import END
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.state import Figure

_PROPOSALS: dict[str, Callable[[Position, OrderRequest, Figure], Iterable[Order]]] = {
    requests.MOVE: moving.move,
    requests.RUN: moving.dash,
    requests.SHOOT: firing.shoot,
    requests.SECOND_SHOT: firing.second_shot,
    requests.MELEE: fighting.strike,
    requests.ADVANCE: fighting.advance,
}
"""For each kind of request: the orders that the bot would like to give a figure, best first."""


def decide(position: Position, request: OrderRequest, random: BotRandom) -> Order:
    """The first legal order of those that the bot proposes, or else the end of its go."""
    for order in _proposals(position, request, random):
        if plan_if_legal(position, request, order):
            return order
    return END


def _proposals(position: Position, request: OrderRequest, random: BotRandom) -> Iterable[Order]:
    if isinstance(request, requests.DeployRequest):
        return _deploy(position, request.area, random)
    propose, figure = _PROPOSALS.get(request.kind), _next_to_act(position, request)
    return propose(position, request, figure) if propose and figure else ()


def _next_to_act(position: Position, request: OrderRequest) -> Figure | None:
    """The first figure that is waiting. Riders move first, since they may want to get off."""
    if request.actor:
        return position.figure(request.actor)
    if position.vehicles and request.kind == requests.MOVE:
        for figure in position.figures:
            if figure.aboard and not figure.done:
                return figure
    return position.first_waiting()


def _deploy(position: Position, area: requests.Area, random: BotRandom) -> Iterator[Order]:
    """Propose a place for the Leader, well forward. The rest gather round it."""
    first = to_place(position, area)[0]
    if not area.near_leader or first.id != area.figures[0]:
        return
    left, top, right, bottom = area.box
    slide = random.between(-8, 8)
    across, down = (slide, 0.0) if right - left > bottom - top else (0.0, slide)
    at = nearest_in(area.box, (area.anchor[0] + across, area.anchor[1] + down), 0.5)
    yield Order("deploy", first.id, at=position.ground.snap(at))
