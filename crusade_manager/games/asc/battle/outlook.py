"""Looking ahead for a player: the way to a far place, the view from one, and an enemy's reach.

`after_move` and `reach_of` change the position, so each is given a copy.
"""

from crusade_manager.battle.board import Point
from crusade_manager.battle.orders import Order, OrderRequest
from crusade_manager.battle.outlook import Outlook, Reach, best_aims
from crusade_manager.games.asc.battle.activation import Activation
from crusade_manager.games.asc.battle.orders.verbs import activation_for
from crusade_manager.games.asc.battle.paths import distances_to, path
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.state import Figure
from crusade_manager.games.asc.ship import cells_in

_ATTACKS = ("snap", "aim", "fight", "leap")


def toward(position: Position, request: OrderRequest, order: Order) -> Point | None:
    """The square in reach with the shortest walk left to the order's. It never withdraws."""
    activation, gap = activation_for(position, request, order.actor), position.squares.gap
    figure, ship, wanted = activation.figure, position.ship, position.ship.cell(order.at)
    floor = position.terrain.known & ~position.context.marker & ~ship.entry
    goal = min(cells_in(floor), key=lambda cell: gap(cell, wanted))
    stops = activation.move_range().stops & ~position.context.entry_points
    best = distances_to(position, 1 << goal).nearest(stops | 1 << figure.cell)
    if not best or best >> figure.cell & 1:
        return None
    x, y = ship.point(goal)
    return min(position.spots(best), key=lambda at: (at[0] - x) ** 2 + (at[1] - y) ** 2)


def after_move(position: Position, request: OrderRequest, order: Order) -> Outlook | None:
    """The view from the end of a move, whichever way the model turns there.

    A blip is taken to look every way, since its facing is a secret.
    """
    activation, cell = activation_for(position, request, order.actor), position.ship.cell(order.at)
    figure, action, reach = activation.figure, activation.action, activation.move_range()
    if not (reach.stops & ~position.context.entry_points) >> cell & 1:
        return None
    last = path(position, figure, reach, cell)[-1]
    action.used, action.moved, action.stepped = action.used + last.cost, True, True
    figure.facing, action.free = last.facing, last.free
    position.put(figure, cell)
    enemies = position.on_board[1 - figure.side]
    in_line = [foe for foe in enemies if any(position.has_line(cell, b) for b in foe.squares)]
    watchers = [foe for foe in in_line if position.is_blip(foe) or position.sees(foe, cell)]
    offers = (
        position.verbs[verb].offers(position, activation.request, figure) for verb in _ATTACKS
    )
    return Outlook(
        at=position.ship.point(cell),
        sees=() if "blinded" in figure.condition.marks else tuple(foe.id for foe in in_line),
        aims=best_aims(command for commands in offers for command in commands),
        seen_by=tuple(foe.id for foe in watchers),
        cover=_cover(activation, watchers),
    )


def _cover(activation: Activation, watchers: list[Figure]) -> str:
    """A model is exposed after a move. This says from how many it could then take cover."""
    position = activation.position
    may_step = watchers and "cover" in activation.verbs() and activation.squares_left() > 0
    sheltered = (
        sum(not any(position.has_line(a, half) for a in foe.squares) for foe in watchers)
        for half in cells_in(activation.step_squares("cover") if may_step else 0)
    )
    most = max(sheltered, default=0)
    return f"none, but it can take cover from {most}" if most else "none"


def reach_of(position: Position, piece: int) -> Reach | None:
    """Where one action could take a model or a blip, by a charge and with no door opened."""
    figure = position.figures.get(piece)
    if not (figure and figure.cell):
        return None
    figure.spent = 0
    activation = Activation(position, figure)
    gun = max(activation.kit.guns, key=lambda gun: gun.reach, default=None)
    # Where it could stop would tell whether a blip can stand on a cyst.
    squares = activation.move_range().layers[-1] & ~position.ship.entry
    return Reach(
        piece=piece,
        move=activation.squares_left(),
        spots=position.spots(squares),
        weapon=gun.title if gun else "",
        range=gun.reach if gun else None,
    )
