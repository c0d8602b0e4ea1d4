"""Seeded tables. Each is the same when turned half round, so that neither edge is better."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from crusade_manager.battle.board import STOREY, Board, Feature
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.geometry import terrain_pieces
from crusade_manager.battle.geometry.footprints import bounds_of, swung
from crusade_manager.battle.geometry.shapes import Box, grown, overlap
from crusade_manager.battle.geometry.terrain_pieces import Terrain
from crusade_manager.core.grounds import Ground

Centre = Literal["any", "clear", "building", "bunker"]
_LANE = 2.0
"""Kept between any two pieces of terrain, so that a base can always pass."""
_PAIRS: dict[Ground, tuple[float, ...]] = {
    "mixed": (2, 2, 1, 2, 1, 3, 1),
    "town": (4, 0, 1, 1, 1, 4, 1),
    "works": (2, 0, 0, 1, 5, 2, 4),
    "woods": (1, 7, 1, 1, 0, 1, 0),
    "ruins": (1, 0, 5, 5, 0, 2, 0),
    "wastes": (1, 0, 1, 3, 0, 1, 1),
}
"""On a 48" table: the pairs of buildings, woods, ruins, rubble, containers, barricades, crates."""
_LANDFORMS: dict[Ground, tuple[float, float]] = {
    "mixed": (1, 0.6), "town": (0.3, 0.3), "works": (0.5, 0.7),
    "woods": (1, 1), "ruins": (0.6, 0.5), "wastes": (2, 0.4),
}  # fmt: skip
"""On a shaped 48" table: the pairs of hills and of pools."""
_SHAPED_LANE = 1.5
"""The lane between shaped pieces, whose bounds are mostly empty at the edges."""


def random_table(
    seed: int,
    width: float = 48,
    depth: float = 48,
    *,
    centre: Centre = "any",
    buildings: int | None = None,
    levels: bool = False,
    density: float = 1,
    ground: Ground = "mixed",
    first: Sequence[Sequence[Feature]] = (),
    shaped: bool = False,
) -> Board:
    """A table whose doors are all open, and on which a 1" base can walk to every building.

    A central building or bunker is the first feature. `buildings` counts it too, and an odd number
    puts one in the centre. `levels` adds upper floors, ladders and catwalks. Each of `first` is
    terrain laid out from (0, 0), which gets its place before the usual terrain does.

    A `shaped` table has terrain at any angle, round and freehand areas, hills and water. Any other
    has only upright rectangles. Stored battles lay out their tables afresh, so the table that a
    seed gives must never change.
    """
    random = BotRandom(seed, 0x7AB1E)
    layout = _Layout(random, width, depth, shaped)
    scale = width * depth / 48**2 * density
    if centre == "any" and buildings is not None and buildings % 2:
        centre = "building"
    if centre == "clear":
        layout.used.append((width / 2 - 3, depth / 2 - 3, width / 2 + 3, depth / 2 + 3))
    else:
        layout.centre(centre, levels)
    for terrain in first:
        layout.add([*terrain], 5, tries=200)
    central = 1 if centre in ("building", "bunker") else 0
    usual_pairs, *counts = _PAIRS[ground]
    pairs = round(usual_pairs * scale) if buildings is None else (buildings - central + 1) // 2
    for number in range(pairs):
        joined = levels and number == 0 and buildings is None
        if not (joined and layout.add(terrain_pieces.gantry(random), 5)):
            layout.add(terrain_pieces.building(random, levels), 5, tries=200)
    kinds = terrain_pieces.UPRIGHT
    if shaped:
        kinds, counts = terrain_pieces.SHAPED, [*_LANDFORMS[ground], *counts]
    for make, count in zip(kinds, counts, strict=True):
        for _ in range(int(count * scale + random.random())):
            layout.add(make(random), 2)
    return Board(width, depth, features=tuple(layout.features), name="Random table")


class _Layout:
    """A table's features so far, and the room that they have used."""

    def __init__(self, random: BotRandom, width: float, depth: float, shaped: bool) -> None:
        self.random, self.width, self.depth, self.shaped = random, width, depth, shaped
        self.used: list[Box] = []
        self.features: list[Feature] = []

    def _twin(self, box: Box) -> Box:
        """Where a box lies once the table is turned half round."""
        return self.width - box[2], self.depth - box[3], self.width - box[0], self.depth - box[1]

    def _turned(self, feature: Feature) -> Feature:
        x, y = self.width - feature.right, self.depth - feature.bottom
        if feature.outline:
            return replace(feature, x=x, y=y, angle=(feature.angle + 180) % 360)
        return replace(feature, x=x, y=y)

    def centre(self, kind: str, levels: bool) -> None:
        """Put a building, a bunker or, for "any", some ruins in the middle of the table."""
        across, down = {"building": (10, 8), "bunker": (6, 6)}.get(kind, (5, 4))
        x, y = (self.width - across) / 2, (self.depth - down) / 2
        box = (x, y, x + across, y + down)
        if kind == "any":
            ruins = Feature("hard", x, y, across, down, 2, "Ruins", ruined=True)
            self.features.append(replace(ruins, round=self.shaped))
        else:
            bunker = kind == "bunker"
            height = STOREY * (2 if levels and not bunker else 1)
            label, grade = ("Bunker", "bunker") if bunker else ("Stronghold", "industrial")
            self.features.append(Feature("building", x, y, across, down, height, label, grade))
            parts = [Feature("door", x, y + down / 2 - 1, 0, 2, open=True)]
            if not bunker:
                parts.append(Feature("door", x + across / 2 - 1, y, 2, 0, open=True))
            if height > STOREY:
                parts.append(Feature("ladder", x + 0.5, y + 0.5, 1, 1, height))
            self.features += [*parts, *map(self._turned, parts)]
        self.used.append(grown(box, _LANE))

    def add(self, terrain: Terrain, margin: float, tries: int = 25) -> bool:
        """Put down some terrain and its twin, `margin` from the table's ends.

        False if there is no room.
        """
        random = self.random
        if self.shaped:
            # Where there is no room at an angle, there may be some for an upright piece.
            angles = (5 * random.below(72), 90 * random.below(4))
            return any(self._place(*_at_angle(terrain, a), margin, tries) for a in angles)
        if random.below(2):
            terrain = [replace(f, x=f.y, y=f.x, width=f.depth, depth=f.width) for f in terrain]
        across, down = max(f.right for f in terrain), max(f.bottom for f in terrain)
        if random.below(2):
            terrain = [replace(f, x=across - f.right) for f in terrain]
        if random.below(2):
            terrain = [replace(f, y=down - f.bottom) for f in terrain]
        return self._place(terrain, across, down, margin, tries)

    def _place(
        self, terrain: Terrain, across: float, down: float, margin: float, tries: int
    ) -> bool:
        random = self.random
        spare_x, spare_y = self.width - across - 2 * _LANE, self.depth - down - 2 * margin
        for _ in range(tries if spare_x >= 0 and spare_y >= 0 else 0):
            x = _LANE + random.below(int(spare_x * 2) + 1) / 2
            y = margin + random.below(int(spare_y * 2) + 1) / 2
            right, bottom = x + across, y + down
            for a, b, c, d in self.used:  # `overlap`, written out for speed.
                if x < c and a < right and y < d and b < bottom:
                    break
            else:
                lane = grown((x, y, right, bottom), _SHAPED_LANE if self.shaped else _LANE)
                if not overlap((x, y, right, bottom), self._twin(lane)):
                    placed = [replace(f, x=f.x + x, y=f.y + y) for f in terrain]
                    self.features += [*placed, *map(self._turned, placed)]
                    self.used += [lane, self._twin(lane)]
                    return True
        return False


def _at_angle(terrain: Terrain, degrees: float) -> tuple[Terrain, float, float]:
    """Some terrain turned as one and laid out from (0, 0) again, with its width and depth."""
    terrain = [swung(feature, (0, 0), degrees) for feature in terrain]
    lefts, tops, rights, bottoms = zip(*map(bounds_of, terrain), strict=True)
    # Rounding keeps the last digits of a sine, which differ between systems, out of the layout.
    edges = min(lefts), min(tops), max(rights), max(bottoms)
    left, top, right, bottom = (round(edge, 4) for edge in edges)
    moved = [replace(f, x=round(f.x - left, 3), y=round(f.y - top, 3)) for f in terrain]
    return moved, round(right - left, 3), round(bottom - top, 3)
