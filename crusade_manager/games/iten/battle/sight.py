"""Who can see whom, and in what cover (7.3, and 3.5 of the Hulk appendix)."""

from crusade_manager.battle.board import Point
from crusade_manager.battle.geometry import OpenTable
from crusade_manager.games.iten.battle.cover import OPEN, View, hulk_cover, table_cover
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.state import Figure

_UNKNOWN = View()


def view_between(
    position: Position, a: Point, a_height: float, b: Point, b_height: float
) -> View | None:
    """The cover of one point as seen from another, or None if it is out of sight."""
    key = (a, b, a_height, b_height)
    if (found := position.views.get(key, _UNKNOWN)) is not _UNKNOWN:
        return found
    if isinstance(ground := position.ground, OpenTable):
        sight = ground.sight(a, b, a_height, b_height, position.blockers, False)
        found = None if sight is None else table_cover(sight)
    else:
        sight = ground.sight(a, b, a_height, b_height, position.blockers)
        found = None if sight is None else hulk_cover(sight)
    position.views[key] = found
    if found is None:
        position.views[b, a, b_height, a_height] = None
    return found


def view(position: Position, viewer: Figure, target: Figure) -> View | None:
    """The target's cover, or None if it is out of sight. On a real table all is in the open."""
    if viewer.aboard or target.aboard:
        viewer, target = position.piece_of(viewer), position.piece_of(target)
    if viewer.at is None or target.at is None:
        return OPEN
    seen = view_between(position, viewer.at, viewer.height, target.at, target.height)
    if seen and position.on_grid and not seen.bonus and friend_in_the_way(position, viewer, target):
        return View("soft", False, 1, seen.own)
    return seen


def friend_in_the_way(position: Position, viewer: Figure, target: Figure) -> bool:
    """Whether one of the viewer's friends stands in the way."""
    if not position.has_board:
        return False
    friends = [position.disc(friend) for friend in position.friends(viewer.side) if friend.at]
    ends = position.spot(viewer), position.spot(target)
    return position.ground.sight(*ends, viewer.height, target.height, friends) is None


def seen_foes(position: Position, figure: Figure) -> list[Figure]:
    return [foe for foe in position.foes(figure.side) if view(position, figure, foe)]


def in_hard_cover(position: Position, at: Point, height: float) -> bool:
    features, covers = position.ground.features, position.ground.cover_at(at, height)
    return bool(covers) and any(features[index].cover != "soft" for index in covers)
