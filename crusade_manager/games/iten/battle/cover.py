"""The cover that terrain on a line of sight gives (7.3, and 3.5 of the Hulk appendix)."""

from msgspec import Struct

from crusade_manager.battle.board import Feature
from crusade_manager.battle.geometry.structs import AreaStoodIn, Sight
from crusade_manager.games.iten.combat.strikes import COVER, Cover

INTO_COVER = 3.5
"""How far a line may run through cover to the middle of a base: 3" to its edge."""
BEHIND_WALL = 2.0
"""A low wall is hard cover to a figure this near, and half hides one that is further back."""
_LEVELS = tuple(COVER)


class View(Struct, frozen=True, gc=False):
    """What a line of sight shows of a target: the cover that it has."""

    cover: Cover = "none"
    half: bool = False
    bonus: int = 0
    """What the two add to the target's armour."""
    own: int = 0
    """What the area that the viewer stands in adds to the viewer's."""


OPEN = View()


def table_cover(sight: Sight) -> View | None:
    """The cover along a line of sight on an open table, or None if it blocks the view."""
    if sight.between:
        return None
    if not (sight.start or sight.end or sight.front or sight.half):
        return OPEN
    level, own, half = 0, 0, sight.half
    for within in sight.start:
        if within.along > INTO_COVER and _too_deep(within, sight.end):
            return None
        own = 1 if own < 2 and within.feature.cover == "soft" else 2
    for within in sight.end:
        if within.along > INTO_COVER and _too_deep(within, sight.start):
            return None
        level = 1 if level < 2 and within.feature.cover == "soft" else 2
    for front in sight.front:
        if front.feature.kind == "catwalk":
            half = True
        elif front.gap <= BEHIND_WALL:
            level, half = 2, False
    return View(_LEVELS[level], half, level + 1 if half else level, own)


def _too_deep(within: AreaStoodIn, other_end: tuple[AreaStoodIn, ...]) -> bool:
    """Whether a line that runs further than `INTO_COVER` through an area is blocked by it."""
    shared = any(other.index == within.index for other in other_end)
    return not shared or within.along > INTO_COVER + 0.5


def hulk_cover(sight: Sight) -> View:
    """The cover along a line of sight on a hulk, whose furniture never blocks a shot."""
    levels = [_grade(within.feature) for within in sight.end]
    level = max([*levels, 2 if sight.front else 1 if sight.between else 0])
    own = max((_grade(within.feature) for within in sight.start), default=0)
    return View(_LEVELS[level], False, level, own)


def _grade(feature: Feature) -> int:
    """What a hulk's feature adds to the armour of a figure in it."""
    if feature.kind == "soft":
        return 1
    return 2 if feature.grade == "moderate" or feature.kind == "wall" or feature.ruined else 3
