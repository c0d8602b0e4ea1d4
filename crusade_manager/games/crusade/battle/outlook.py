"""Looking ahead for a player: the way to a far place, the view from one, and an enemy's reach.

`after_move` and `reach_of` change the position, so each is given a copy.
"""

from crusade_manager.battle.board import Point
from crusade_manager.battle.geometry import MoveQuery
from crusade_manager.battle.orders import Order, OrderRequest
from crusade_manager.battle.outlook import Outlook, Reach, best_aims, cover_text
from crusade_manager.games.crusade.battle import movement, travel
from crusade_manager.games.crusade.battle.orders.moves import leg_of, route_of
from crusade_manager.games.crusade.battle.position import Position

_SPACING = 1.5


def toward(position: Position, request: OrderRequest, order: Order) -> Point | None:
    """The end of the way that gets nearest to the order's point."""
    figure, ground = position[order.actor], position.terrain.ground
    leg, height = leg_of(position, figure, order.verb), movement.height_in(order, figure)
    if not (order.at and ground.inside(order.at)):
        return None
    taken = position.bases(figure.at, leg.allowance + 2, figure.height, figure)
    ends, heights = (figure.at, ground.snap(order.at)), (figure.height, height)
    route = ground.toward(MoveQuery(*ends, leg.mover, leg.allowance, taken, leg.avoid, *heights))
    return route.end if route else None


def after_move(position: Position, request: OrderRequest, order: Order) -> Outlook:
    """The view from the end of a move. It has odds only if the move leaves an action to shoot."""
    figure = position[order.actor]
    route = route_of(position, figure, order, leg_of(position, figure, order.verb))
    if order.verb == "move":
        figure.activation.start_move()
    figure.used += ("moved",)
    travel.open_doors(position, route)
    position.put(figure, route.end, route.height)
    foes, shoot = position.foes(figure), position.context.verbs["shoot"]
    may_shoot = request.kind in shoot.kinds and not position.why_not_now(request, figure, "shoot")
    covers = {foe.id: cover for foe in foes if (cover := position.cover(foe, figure)) is not None}
    standing = position.terrain.cover_at(route.end, route.height)
    return Outlook(
        at=route.end,
        sees=tuple(foe.id for foe in foes if position.sees(figure, foe)),
        aims=best_aims(shoot.offers(position, request, figure)) if may_shoot else (),
        seen_by=tuple(covers),
        cover=cover_text([cover or "none" for cover in covers.values()], standing or "none"),
    )


def reach_of(position: Position, piece: int) -> Reach | None:
    """How far a model could go on its own level in a whole turn, by moves or by a charge."""
    figure = position.figure(piece)
    if figure is None or figure.health.out:
        return None
    turn, profile = position.new_activation(figure), position.profile(figure)
    far = max(turn.pace * min(turn.max_moves, turn.moves + turn.actions), turn.reach)
    leg, grid = movement.range_of(position, figure, far), position.terrain.grid
    if grid:
        spots = [*grid.reach(figure.at, far, leg.mover, taken=(), avoid=leg.avoid)]
    else:
        points = movement.points_around(position, figure.at, far, _SPACING)
        spots = [p for p in points if movement.route_to(position, figure, (p, figure.height), leg)]
    guns = [profile.weapons[n] for n in profile.guns if figure.faults.get(n) != "lost"]
    gun = max(guns, key=lambda gun: (gun.range is None, gun.range), default=None)
    return Reach(
        piece=piece,
        move=far,
        spots=(figure.at, *spots),
        spacing=1 if grid else _SPACING,
        weapon=gun.name if gun else "",
        range=gun.range if gun else None,
    )
