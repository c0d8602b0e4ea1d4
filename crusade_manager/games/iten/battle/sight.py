"""Who can see whom, and in what cover (7.3, and 3.5 of the Hulk appendix)."""

from msgspec import Struct

from crusade_manager.battle.board import Feature, Point
from crusade_manager.battle.geometry import Sight, Within
from crusade_manager.games.iten.battle.scene import Scene
from crusade_manager.games.iten.battle.state import LIVE, Figure
from crusade_manager.games.iten.combat.strikes import COVER, Cover

INTO_COVER = 3.5
"""How far a line may run through cover to the middle of a base: 3" to its edge."""
BEHIND_WALL = 2.0
"""A low wall is hard cover to a figure this near, and half hides one that is further back."""
_LEVELS = tuple(COVER)


class View(Struct, frozen=True, gc=False):
    cover: Cover = "none"
    half: bool = False
    bonus: int = 0
    """What the two add to the target's armour."""
    own: int = 0
    """What the area that the viewer stands in adds to the viewer's."""


OPEN = View()


def view_between(scene: Scene, a: Point, a_height: float, b: Point, b_height: float) -> View | None:
    key = (a, b, a_height, b_height)
    if key in scene.views:
        return scene.views[key]
    sight = scene.ground.sight(a, b, a_height, b_height, scene.blockers)
    found = None if sight is None else _aboard(sight) if scene.squares else _outdoors(sight)
    scene.views[key] = found
    if found is None:
        scene.views[b, a, b_height, a_height] = None
    return found


def view(scene: Scene, viewer: Figure, target: Figure) -> View | None:
    """What one sees of the other. On a real table the players judge, so all is in the open."""
    if viewer.aboard or target.aboard:
        viewer, target = scene.body(viewer), scene.body(target)
    if viewer.at is None or target.at is None:
        return OPEN
    seen = view_between(scene, viewer.at, viewer.height, target.at, target.height)
    if seen and scene.squares and not seen.bonus and screened(scene, viewer, target):
        return View("soft", False, 1, seen.own)
    return seen


def screened(scene: Scene, viewer: Figure, target: Figure) -> bool:
    """Whether one of the viewer's friends stands in the way."""
    if not scene.mapped:
        return False
    friends = [
        scene.disc(f) for f in scene.figures if f.side == viewer.side and f.at and f.status in LIVE
    ]
    ends = scene.spot(viewer), scene.spot(target)
    return scene.ground.sight(*ends, viewer.height, target.height, friends) is None


def seen_foes(scene: Scene, figure: Figure) -> list[Figure]:
    return [foe for foe in scene.foes(figure.side) if view(scene, figure, foe)]


def _outdoors(sight: Sight) -> View | None:
    if sight.between:
        return None
    if not (sight.start or sight.end or sight.front or sight.half):
        return OPEN
    level, own, half = 0, 0, sight.half
    for within in sight.start:
        if _too_deep(within, sight.end):
            return None
        own = max(own, 1 if within.feature.kind == "soft" else 2)
    for within in sight.end:
        if _too_deep(within, sight.start):
            return None
        level = max(level, 1 if within.feature.kind == "soft" else 2)
    for front in sight.front:
        if front.feature.kind == "catwalk":
            half = True
        elif front.gap <= BEHIND_WALL:
            level, half = 2, False
    return View(_LEVELS[level], half, level + half, own)


def _too_deep(within: Within, other_end: tuple[Within, ...]) -> bool:
    if within.along <= INTO_COVER:
        return False
    shared = any(other.index == within.index for other in other_end)
    return within.along > INTO_COVER + 0.5 * shared


def _aboard(sight: Sight) -> View:
    """A hulk's furniture hinders a shot, and does not block it."""
    levels = [_grade(within.feature) for within in sight.end]
    level = max([*levels, 2 * bool(sight.front), bool(sight.between)])
    own = max((_grade(within.feature) for within in sight.start), default=0)
    return View(_LEVELS[level], False, level, own)


def _grade(feature: Feature) -> int:
    if feature.kind == "soft":
        return 1
    return 2 if feature.grade == "moderate" or feature.kind == "wall" or feature.ruined else 3


def in_hard_cover(scene: Scene, at: Point, height: float) -> bool:
    features = scene.ground.features
    return any(features[index].kind != "soft" for index in scene.ground.cover_at(at, height))
