"""Who fell in a battle, when and where, as a list and as a map."""

from collections.abc import Iterable, Iterator, Sequence
from math import cos, dist, sin

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.battle.board import Point
from crusade_manager.battle.picture import Picture, Piece, as_seen
from crusade_manager.battle.record import Step
from crusade_manager.battle.setup import Result

_NUDGES = 200


class Casualty(Struct, frozen=True):
    """A figure or a vehicle that has been taken out."""

    piece: Piece
    turn: int
    at: Point | None
    """None on a real table, and for one that was lost before it stood on the board."""
    by: str = ""
    """The name of whoever took it out."""


def casualties(steps: Sequence[Step], viewer: int | None, result: Result | None) -> list[Casualty]:
    """Those that the viewer knows to be out after the last step, in the order that they fell."""
    fallen: dict[int, Casualty] = {}
    places: dict[int, Point] = {}
    for step in steps:
        pieces = {piece.id: piece for piece in as_seen(step.picture, viewer).pieces}
        falls = {line.fall.piece: line.fall for line in step.lines if line.fall}
        blips = (p.id for p in step.picture.pieces if p.shape == "blip" and p.id in falls)
        blip = falls.get(next(blips, 0))
        order = {number: place for place, number in enumerate(falls)}
        for piece in sorted(pieces.values(), key=lambda piece: order.get(piece.id, len(order))):
            if piece.state != "out" or piece.escaped or piece.shape in ("blip", "counter"):
                fallen.pop(piece.id, None)
            elif piece.id not in fallen:
                # The models of a blip that is destroyed are first seen as casualties.
                fall = falls.get(piece.id) or (None if piece.id in places else blip)
                at = (fall and fall.at) or piece.at or places.get(piece.id)
                by = pieces.get(fall.by) if fall else None
                fallen[piece.id] = Casualty(piece, step.turn, at, by.name if by else "")
            if piece.at:
                places[piece.id] = piece.at
    return list(_as_in(result, fallen.values()) if result else fallen.values())


def _as_in(result: Result, fallen: Iterable[Casualty]) -> Iterator[Casualty]:
    """The casualties as the result has them, which knows more than an earlier version's log."""
    names = {(fate.side, fate.unit, fate.number): fate.name for fate in result.fates}
    for casualty in fallen:
        who = casualty.piece.side, casualty.piece.name
        fates = [fate for fate in result.fates if (fate.side, fate.name) == who]
        if len(fates) != 1:
            yield casualty
        elif fates[0].lost:
            by = names.get(fates[0].by, "") if fates[0].by else ""
            yield replace(casualty, by=casualty.by or by)


def casualty_map(fallen: Sequence[Casualty], last: Picture, radius: float = 0.5) -> Picture | None:
    """The board of the `last` picture with a numbered piece where each casualty fell.

    The numbers are their places in `fallen`, from 1. It is None if there is nothing to draw.
    """
    board = last.board
    if board is None or not any(casualty.at for casualty in fallen):
        return None
    if board.grid:  # Sections that nobody found would leave the fighting tiny.
        board = replace(board, features=tuple(f for f in board.features if f.secret is None))
    pieces: list[Piece] = []
    gap = 1.6 * radius if board.grid else max(2 * radius, board.width / 35)
    for number, casualty in enumerate(fallen, 1):
        if casualty.at:
            at = _clear_of(casualty.at, [piece.at for piece in pieces if piece.at], gap)
            piece, when = casualty.piece, f"It fell in turn {casualty.turn}."
            pieces.append(
                Piece(
                    id=number,
                    side=piece.side,
                    name=piece.name,
                    tag=str(number),
                    radius=radius,
                    at=at,
                    about=when,
                )
            )
    return Picture(turn=0, phase="", board=board, pieces=tuple(pieces))


def _clear_of(at: Point, taken: Sequence[Point], gap: float) -> Point:
    """The point, or one close by if a number there would hide another."""
    spiral = ((gap * n**0.5 / 3, 2.4 * n) for n in range(_NUDGES))
    points = ((at[0] + far * cos(angle), at[1] + far * sin(angle)) for far, angle in spiral)
    return next((p for p in points if all(dist(p, other) >= gap for other in taken)), at)


def losses_by_turn(fallen: Sequence[Casualty]) -> dict[int, list[tuple[int, Casualty]]]:
    """For each turn in which any fell, its casualties, each after its number on the map."""
    turns: dict[int, list[tuple[int, Casualty]]] = {}
    for number, casualty in enumerate(fallen, 1):
        turns.setdefault(casualty.turn, []).append((number, casualty))
    return turns
