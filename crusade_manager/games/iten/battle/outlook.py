"""Looking ahead for a player: the way to a far place, the view from one, and an enemy's reach.

`after_move` and `reach_of` change the position, so each is given a copy.
"""

from collections.abc import Iterator

from crusade_manager.battle.board import Point
from crusade_manager.battle.orders import Aim, Order, OrderRequest
from crusade_manager.battle.outlook import Outlook, Reach, cover_text
from crusade_manager.games.iten.battle import guns
from crusade_manager.games.iten.battle.cover import View
from crusade_manager.games.iten.battle.move_range import MoveRange
from crusade_manager.games.iten.battle.places import level_of, point_of
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.requests import MOVE, RunRequest
from crusade_manager.games.iten.battle.shots import shot_at
from crusade_manager.games.iten.battle.sight import in_hard_cover, seen_foes, view
from crusade_manager.games.iten.battle.state import Figure
from crusade_manager.games.iten.profiles import has_blast


def _range(position: Position, request: OrderRequest, figure: Figure) -> MoveRange:
    if isinstance(request, RunRequest):
        return MoveRange(position, figure, request.inches, "run")
    return MoveRange(position, figure)


def toward(position: Position, request: OrderRequest, order: Order) -> Point | None:
    """The end of the way that gets nearest to the order's point."""
    moves = _range(position, request, position.figure(order.actor))
    way = moves.toward(point_of(position, order), level_of(order))
    return way.route.end if way else None


def after_move(position: Position, request: OrderRequest, order: Order) -> Outlook:
    """The view from the end of a move, through any doors that it would open."""
    figure, at, height = position.figure(order.actor), point_of(position, order), level_of(order)
    way = _range(position, request, figure).to(at, height)
    for index in way.route.crosses if way else ():
        feature = position.ground.features[index]
        if feature.kind == "door" and not feature.open:
            position.state.changes = position.state.changes.swing(index)
    position.refresh_terrain()
    position.place(figure, at, height)
    figure.moved = True
    for friend in position.friends(figure.side):
        friend.done = False
    foes = (foe for foe in position.foes(figure.side) if foe.at)
    views = {foe.id: seen for foe in foes if (seen := view(position, foe, figure))}
    standing = "soft" if position.ground.cover_at(at, height) else "none"
    if in_hard_cover(position, at, height):
        standing = "hard"
    return Outlook(
        at=at,
        sees=tuple(foe.id for foe in seen_foes(position, figure) if foe.at),
        aims=tuple(_shots(position, figure)) if request.kind == MOVE else (),
        seen_by=tuple(views),
        cover=cover_text([_cover_name(seen) for seen in views.values()], standing),
    )


def _cover_name(seen: View) -> str:
    if not seen.half:
        return seen.cover
    return "half seen" if seen.cover == "none" else f"{seen.cover} and half seen"


def _shots(position: Position, figure: Figure) -> Iterator[Aim]:
    """The best chance on each foe, with any gun that is aimed at a figure and has its crew."""
    usable = [
        gun.attack
        for gun in (() if position.is_vehicle(figure) else guns.available_guns(position, figure))
        if not has_blast(gun.attack)
        and (guns.loaders(position, figure) or not guns.needs_loader(position, figure, gun))
    ]
    for foe in position.foes(figure.side):
        chances = [
            shot_at(position, figure, attack, foe, seen).out
            for attack in usable
            if isinstance(seen := guns.line_of_fire(position, figure, attack, foe), View)
        ]
        if chances:
            yield Aim(foe.id, max(chances))


def reach_of(position: Position, piece: int) -> Reach | None:
    """A figure's whole move on its own level, which is also its charge. A counter has none."""
    figure = next((figure for figure in position.figures if figure.id == piece), None)
    if not (figure and figure.at):
        return None
    figure.spent = 0
    moves = MoveRange(position, figure)
    ranges = {
        gun.name: guns.HULK_FLAME if position.on_grid and "flame" in gun.traits else gun.range
        for gun in position.card(figure).guns
        if figure.can_use(gun)
    }
    weapon = max(ranges, key=ranges.__getitem__, default="")
    return Reach(
        piece=piece,
        move=moves.limit,
        spots=(figure.at, *moves.spots(figure.height)),
        spacing=moves.spacing,
        weapon=weapon,
        range=ranges.get(weapon),
    )
