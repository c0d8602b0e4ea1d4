"""What both games make of the board: cover, buildings and how a model gets about."""

from functools import cache, cached_property, lru_cache
from typing import Literal

from msgspec.structs import replace

from crusade_manager.battle.board import Feature, Grade, Point
from crusade_manager.battle.geometry import Grid, Ground, MoveQuery, Mover, Route
from crusade_manager.battle.geometry.footprints import bounds_of, meeting_point
from crusade_manager.battle.geometry.levels import floors
from crusade_manager.games.crusade.designer.sight import COVERS, CoverKind

Cover = CoverKind | Literal[""]
GRADES = (
    Grade("darkness", "Smoke or darkness", on_table=("soft",), on_grid=("soft", "room")),
    Grade("stairs", "Stairs", on_table=("ladder",)),
    Grade("duct", "Air duct or drain", on_grid=("room",)),
)
TALL_LADDER = 3
BESIDE = 1.1
"""The inches from the middle of a base to a wall that it is adjacent to."""
_RANK = ("", *COVERS)
_DARK = ("darkness", "duct")
_CACHE_SIZE = 20_000
_ON_FOOT = Mover(wall=1, water=1, each=True, breaks_in=True, diagonals=False)


class Terrain:
    """A board as it now stands, with answers about it cached. Features go by their indices."""

    def __init__(self, ground: Ground, dark: bool) -> None:
        self.ground, self.dark = ground, dark
        self.grid = ground if isinstance(ground, Grid) else None
        self.features = ground.features
        self.inch_apart = 1.5 if self.grid else 2.0
        """The most between the middles of two bases that are within an inch of each other."""
        self.buildings = () if self.grid else self.of_kind("building")
        self._boxes = [(n, *bounds_of(self.features[n]), self.features[n]) for n in self.buildings]
        self._smoke = {n for n, feature in enumerate(self.features) if feature.grade in _DARK}
        self.cover = lru_cache(_CACHE_SIZE)(self._cover)
        self.route = lru_cache(_CACHE_SIZE // 10)(self._route)
        self.mover = cache(self._mover)

    def of_kind(self, kind: str) -> tuple[int, ...]:
        return tuple(n for n, feature in enumerate(self.features) if feature.kind == kind)

    def building_at(self, at: Point, height: float = 0) -> int | None:
        x, y = at
        for index, left, top, right, bottom, building in self._boxes:
            near = left <= x <= right and top <= y <= bottom
            if near and height < building.top and building.holds(at):
                return index
        return None

    def is_bunker(self, building: int | None) -> bool:
        return building is not None and self.features[building].grade == "bunker"

    def buildings_beside(self, at: Point) -> list[int]:
        x, y = at
        far = BESIDE * 1.5
        return [
            index
            for index, left, top, right, bottom, building in self._boxes
            if left - far <= x <= right + far and top - far <= y <= bottom + far
            if building.holds(at, BESIDE)
        ]

    @cached_property
    def sectors(self) -> dict[int, list[int]]:
        """The buildings that each one is joined to."""
        buildings, features = self.buildings, self.features
        return {
            a: [b for b in buildings if a != b and meeting_point(features[a], features[b], 0.2)]
            for a in buildings
        }

    @cached_property
    def structures(self) -> dict[int, Feature]:
        """The barricades, buildings and catwalks that can be attacked, by their indices."""
        whole = () if self.grid else ("building", "catwalk")
        features = enumerate(self.features)
        return {n: f for n, f in features if f.kind in whole or (f.kind == "wall" and f.low)}

    def structures_at(self, at: Point | None) -> list[int]:
        return [n for n, feature in self.structures.items() if at and feature.holds(at)]

    @cached_property
    def raised(self) -> list[tuple[Feature, list[float]]]:
        """Each feature that can be stood on, with its floors, and each pit."""
        listed = [] if self.grid else [(feature, floors(feature)) for feature in self.features]
        return [(f, heights) for f, heights in listed if heights or f.kind == "pit"]

    @cached_property
    def ladders(self) -> tuple[int, ...]:
        """The ladders of an open table, apart from stairs."""
        ladders = () if self.grid else self.of_kind("ladder")
        return tuple(n for n in ladders if self.features[n].grade != "stairs")

    @cached_property
    def tall_ladders(self) -> tuple[int, ...]:
        """The ladders that take a whole move."""
        return tuple(n for n in self.ladders if self.features[n].top >= TALL_LADDER)

    def _cover(self, a: Point, a_height: float, b: Point, b_height: float) -> Cover | None:
        """The cover that a model at `b` has from one at `a`, or None if it is out of sight."""
        sight = self.ground.sight(a, b, a_height, b_height)
        if sight is None:
            return None
        cover: Cover = "front" if sight.half or sight.front or sight.between else ""
        for within in sight.end:
            if within.feature.kind == "building":
                ours = self.building_at(a, a_height)
                if ours in self.sectors.get(within.index, ()):
                    return None
                if ours == within.index:
                    continue
            cover = max(cover, _cover_of(within.feature), key=_RANK.index)
        smoke = self._smoke and not self._smoke.isdisjoint(sight.between)
        if cover != "bunker" and (smoke or self._in_the_dark(b)):
            return "darkness"
        return cover

    def _in_the_dark(self, at: Point) -> bool:
        return self.dark or bool(self.grid and self.grid.room_at(at) in self._smoke)

    def cover_at(self, at: Point, height: float = 0) -> Cover:
        """The cover that a model stands in or against, whoever is looking."""
        if self._in_the_dark(at):
            return "darkness"
        kinds = [_cover_of(self.features[n]) for n in self.ground.cover_at(at, height)]
        if kinds:
            return max(kinds, key=_RANK.index)
        if self.grid:
            return "front" if self.grid.doors_beside(at) else ""
        for feature in self.features:
            walled = feature.kind in ("wall", "building") and height < feature.top
            railed = feature.kind == "catwalk" and height == feature.top
            if (walled or railed) and feature.holds(at, BESIDE):
                return "front"
        return ""

    def _mover(self, flies: bool, doors: tuple[int, ...], bulky: bool, hatch: int | None) -> Mover:
        """How a model moves that may go in and out of the buildings in `doors`.

        `hatch` is what it pays for a ladder on a grid, or None if it cannot climb one.
        """
        if self.grid:
            rooms = self.of_kind("room") if bulky else ()
            barred = tuple(n for n in rooms if self.features[n].grade == "duct")
        else:
            barred = () if flies else tuple(n for n in self.buildings if n not in doors)
        return replace(_ON_FOOT, flies=flies, barred=barred, ladder=hatch)

    def _route(self, move: MoveQuery, stairs_only: bool) -> Route | None:
        """The shortest legal way for a move: by no tall ladder, or with `stairs_only` by none."""
        route = self.ground.route(move)
        barred = self.ladders if stairs_only else self.tall_ladders
        if route and any(route.heights) and not {*route.crosses}.isdisjoint(barred):
            return None
        return route

    @cached_property
    def standing_places(self) -> tuple[Point, ...]:
        """Places all over the board, `spacing` apart, where a model could stand."""
        board, step = self.ground.board, self.spacing
        columns, rows = range(int(board.width / step)), range(int(board.depth / step))
        points = (((x + 0.5) * step, (y + 0.5) * step) for y in rows for x in columns)
        return tuple(point for point in points if self.ground.free(point))

    @property
    def spacing(self) -> float:
        return 1 if self.grid else 2


def _cover_of(feature: Feature) -> Cover:
    if feature.grade in _DARK:
        return "darkness"
    if feature.kind != "building" or feature.ruined:
        return "front"
    return "bunker" if feature.grade == "bunker" else "building"
