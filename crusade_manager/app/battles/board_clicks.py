"""What pointing and clicking on the board mean for the order that is being drafted."""

from collections.abc import Collection
from math import dist

from crusade_manager.app.battles.command_choice import can_aim_at, is_attack
from crusade_manager.app.battles.order_draft import OrderDraft
from crusade_manager.battle.board import Point
from crusade_manager.battle.orders import Command

_UNDERFOOT = 0.72
"""Nearer than any figure can stand to another, and as far as a point is from a whole inch."""


def wants_point(draft: OrderDraft) -> bool:
    """Whether a click on a piece means its place.

    It does for a command that offers the places where enemies stand, as a grenade's does.
    """
    armed, actor = draft.armed, draft.pieces.get(draft.picked)
    spots = armed.spots if armed and not (armed.aims or armed.moves) else ()
    enemies = [
        piece.at
        for piece in draft.pieces.values()
        if actor and piece.at and piece.side != actor.side and piece.height == actor.height
        if piece.state != "out" and piece.shape != "counter"
    ]
    return any(dist(spot, at) < _UNDERFOOT for at in enemies for spot in spots)


def marked_attack(draft: OrderDraft, points_only: bool) -> Command | None:
    """The command whose targets are marked: the armed one, or else the first at an enemy.

    `points_only` is what `wants_point` gave, which is too slow to ask at each move of the mouse.
    """
    if draft.armed and (draft.armed.aims or points_only):
        return draft.armed
    return next((command for command in draft.offered if is_attack(command, draft.pieces)), None)


def arm_attack(draft: OrderDraft) -> bool:
    """Arm the first attack, unless the armed command has targets. False if there are none."""
    attack = marked_attack(draft, points_only=False)
    if attack and attack is not draft.armed:
        draft.arm(attack)
    return attack is not None


def click_piece(draft: OrderDraft, piece: int) -> None:
    """Attack the piece, arm an attack on it or pick it: the first that fits."""
    armed, attack = draft.armed, marked_attack(draft, wants_point(draft))
    if armed and can_aim_at(armed, piece):
        draft.aim(piece)
        if not armed.spots:
            draft.give()
    elif piece not in draft.waiting and can_aim_at(attack, piece):
        draft.target = piece
        draft.arm(attack)
    else:
        draft.pick(piece)


def hover_point(draft: OrderDraft, at: Point | None, grid: bool) -> None:
    """Try the armed command at a point. Just outside its area, the nearest place in it is meant.

    A move finds its own nearest place, from however far.
    """
    if at and draft.armed and draft.armed.spots and not (grid or draft.armed.moves):
        nearest = min(draft.armed.spots, key=lambda spot: dist(spot, at))
        if 0.75 < dist(nearest, at) / draft.armed.spacing < 2:
            draft.point_at(nearest)
            return
    draft.point_at(at)


def click_point(draft: OrderDraft, at: Point, grid: bool) -> None:
    """Give the armed command at a point, if it takes one."""
    if draft.armed and draft.armed.spots:
        hover_point(draft, at, grid)
        draft.give()


def can_drag(draft: OrderDraft, piece: int) -> bool:
    """Whether dragging the piece is a way to move it, and not to pan the view."""
    if draft.overriding or not piece:
        return False
    if piece == draft.picked:
        return any(command.moves or command.places for command in draft.offered)
    return piece in draft.waiting


def pick_to_move(draft: OrderDraft, piece: int, group: Collection[int] = ()) -> None:
    """Pick a piece and arm its move, which `group` makes too. One with no move is only picked."""

    def arm_move() -> None:
        moving = [c for c in draft.offered if c.spots and (c.moves or c.places)]
        if moving and draft.armed not in moving:
            draft.arm(moving[0])
        if moving:
            draft.set_helpers(group)

    if piece != draft.picked:
        draft.pick(piece)
    draft.when_offered(arm_move)


def drop(draft: OrderDraft, at: Point, grid: bool) -> None:
    """End the drag that `pick_to_move` began, by giving the move at a point."""

    def give_move() -> None:
        if draft.armed and (draft.armed.moves or draft.armed.places):
            click_point(draft, at, grid)

    draft.when_offered(give_move)


def join_within(draft: OrderDraft, corner: Point, opposite: Point) -> None:
    """Add those in a rectangle that can join in. A move is led by one of them."""
    (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
    inside = [
        piece.id
        for piece in draft.pieces.values()
        if piece.at and left <= piece.at[0] <= right and top <= piece.at[1] <= bottom
    ]
    if draft.armed and draft.armed.helpers:
        draft.set_helpers({*draft.helpers, *inside})
    elif able := [piece for piece in inside if piece in draft.unused]:
        pick_to_move(draft, draft.picked if draft.picked in able else able[0], able)
