"""Facings and arcs, in degrees clockwise from the top of the board."""

from math import atan2, cos, degrees, radians, sin

from crusade_manager.battle.board import Point

STEPS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""The step to the next square for each facing of 0, 45, 90... degrees."""


def bearing(a: Point, b: Point) -> float:
    """The direction from `a` to `b`."""
    return degrees(atan2(b[0] - a[0], a[1] - b[1])) % 360


def facing_toward(a: Point, b: Point) -> int:
    """The nearest of the eight facings."""
    return round(bearing(a, b) / 45) * 45 % 360


def turn(facing: float, to: float) -> float:
    """The size of the smaller turn from one facing to another."""
    return abs((to - facing + 180) % 360 - 180)


def in_arc(at: Point, facing: float, target: Point) -> bool:
    """Whether a target is in the 90 degrees round a facing.

    The edges count: on a grid, the arc covers rows of 3, 5, 7... squares ahead.
    """
    return turn(facing, bearing(at, target)) <= 45 + 1e-6


def ahead(at: Point, facing: float, distance: float) -> Point:
    """The point so many inches away, as for scatter and knockback."""
    angle = radians(facing)
    return at[0] + distance * sin(angle), at[1] - distance * cos(angle)


def square_ahead(at: Point, facing: float) -> Point:
    """The next square, in the nearest of the eight directions."""
    across, down = STEPS[round(facing / 45) % 8]
    return at[0] + across, at[1] + down
