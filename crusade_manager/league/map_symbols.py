"""The colours, emblems and symbols of a map. Each symbol is one polygon in a square of side 1."""

from msgspec.structs import replace

from crusade_manager.core.grounds import Ground
from crusade_manager.core.sheets import Shape
from crusade_manager.league.map_facts import Boon
from crusade_manager.league.map_mesh import Point
from crusade_manager.league.map_outlines import Line, ring

INK, PAPER, WHITE = "#2b2620", "#f4eedd", "#fffdf7"
SQUARE = ((0, 0), (1, 0), (1, 1), (0, 1))
_COLOURS = (
    "#b3261e", "#2457a6", "#2b7a3d", "#c08a00", "#7b3fa3", "#0c8190", "#cf5a13", "#c0327c",
    "#555c6b", "#6f8a12", "#7a4a28", "#4a45c4", "#118a68", "#83204a", "#2a86cc", "#6b6330",
)  # fmt: skip


def _polygon(corners: str) -> Line:
    """A polygon from its corners, each written as "x,y" in twentieths."""
    pairs = (corner.split(",") for corner in corners.split())
    return tuple((int(x) / 20, int(y) / 20) for x, y in pairs)


def _star(points: int, inner: float) -> Line:
    tips, dips = ring((0.5, 0.52), 0.55, 2 * points), ring((0.5, 0.52), inner, 2 * points)
    return tuple(dips[n] if n % 2 else tips[n] for n in range(2 * points))


_EMBLEMS = (
    ring((0.5, 0.5), 0.44),
    _polygon("10,1 20,18 0,18"),
    _polygon("2,2 18,2 18,18 2,18"),
    _polygon("10,0 19,10 10,20 1,10"),
    _polygon("4,1 10,6 16,1 19,4 14,10 19,16 16,19 10,14 4,19 1,16 6,10 1,4"),
    _polygon("16,1 10,0 5,2 2,6 1,10 2,14 5,18 10,20 16,19 11,16 9,13 8,10 9,7 11,4"),
    _polygon("2,1 18,1 12,10 18,19 2,19 8,10"),
    _polygon("10,1 20,10 20,19 10,10 0,19 0,10"),
    _polygon("8,0 17,0 12,7 18,7 5,20 8,11 2,11"),
    _polygon("10,0 16,10 17,14 15,18 10,20 5,18 3,14 4,10"),
    _polygon("0,3 6,9 10,1 14,9 20,3 18,18 2,18"),
    _polygon("1,1 19,1 19,8 13,8 13,20 7,20 7,8 1,8"),
    _polygon("0,2 20,2 10,19"),
    _polygon("1,19 1,8 4,3 10,1 16,3 19,8 19,19 13,19 13,10 10,8 7,10 7,19"),
    _polygon("0,2 10,8 20,2 20,18 10,12 0,18"),
    _polygon("10,0 13,7 20,10 13,13 10,20 7,13 0,10 7,7"),
)
_BOONS: dict[Boon, Line] = {
    "income": _polygon("6,0 14,0 12,5 17,10 19,16 16,20 4,20 1,16 3,10 8,5 12,5 8,5"),
    "survival": _polygon("7,1 13,1 13,7 19,7 19,13 13,13 13,19 7,19 7,13 1,13 1,7 7,7"),
    "recruit": _polygon("8,0 12,0 14,3 14,7 12,10 17,12 19,20 1,20 3,12 8,10 6,7 6,3"),
    "experience": _star(5, 0.25),
    "muster": _polygon("2,0 19,0 15,6 19,12 6,12 6,20 2,20"),
    "scenario": _polygon("20,0 19,5 10,14 12,17 10,19 7,16 3,20 0,17 4,13 1,10 3,8 6,10 15,1"),
}
_GROUNDS: dict[Ground, Line] = {
    "mixed": _polygon("0,16 3,9 6,6 9,9 11,12 13,9 16,9 18,12 20,16"),
    "town": _polygon("0,16 0,9 3,6 6,9 6,11 8,11 8,5 10,0 12,5 12,11 14,11 14,7 20,7 20,16"),
    "works": _polygon("0,16 0,10 5,6 5,10 10,6 10,10 15,10 15,1 18,1 18,10 20,10 20,16"),
    "woods": _polygon("5,17 5,14 0,14 6,0 11,10 15,3 20,14 16,14 16,17 14,17 14,14 7,14 7,17"),
    "ruins": _polygon("0,16 0,3 3,1 4,5 7,6 7,12 10,13 12,12 12,8 15,5 16,10 20,11 20,16"),
    "wastes": _polygon("0,16 8,14 8,10 3,4 9,7 10,0 12,8 17,4 12,11 12,14 20,16"),
}
_HOME = _polygon("0,0 4,0 4,3 8,3 8,0 12,0 12,3 16,3 16,0 20,0 20,6 18,8 18,20 2,20 2,8 0,6")
_ARROW = _polygon("0,6 10,6 10,1 20,10 10,19 10,14 0,14 2,10")


def mixed(colour: str, other: str, share: float) -> str:
    """A colour with this share of another in it."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def painted(
    points: Line, fill: str = "", line: str = "", weight: float = 0.5, dashed: bool = False
) -> Shape:
    """A polygon in colours, either of which may be left out."""
    return Shape(
        points=points,
        fill=_grey(fill),
        fill_colour=fill,
        line=_grey(line),
        line_colour=line,
        weight=weight,
        dashed=dashed,
    )


def stroked(points: Line, colour: str, weight: float, dashed: bool = False) -> Shape:
    """An open line in a colour."""
    return replace(painted(points, "", colour, weight, dashed), closed=False)


def _grey(colour: str) -> float | None:
    return round(sum(bytes.fromhex(colour[1:])) / 765, 2) if colour else None


def placed(symbol: Shape, at: Point, size: float, towards: Point = (1, 0)) -> Shape:
    """A symbol with its middle at a point, and its right side turned `towards` a unit direction."""
    cos, sin = towards
    about_middle = (((x - 0.5) * size, (y - 0.5) * size) for x, y in symbol.points)
    points = ((at[0] + x * cos - y * sin, at[1] + x * sin + y * cos) for x, y in about_middle)
    return replace(symbol, points=tuple(points))


def colour_of(side: int) -> str:
    """A side's colour. Two sides with the same emblem have different colours."""
    return _COLOURS[(side - 1 + (side - 1) // len(_EMBLEMS)) % len(_COLOURS)]


def wash_of(side: int) -> str:
    """The pale colour of a side's land or, for side 0, of unowned land."""
    return mixed(WHITE, colour_of(side), 0.3) if side else PAPER


def emblem(side: int, colour: str = "") -> Shape:
    return painted(_EMBLEMS[(side - 1) % len(_EMBLEMS)], colour or colour_of(side))


def home_symbol(colour: str) -> Shape:
    return painted(_HOME, colour, INK, 0.6)


def boon_symbol(boon: Boon) -> Shape:
    return painted(_BOONS[boon], WHITE, INK, 0.8)


def ground_symbol(ground: Ground, on: str = PAPER) -> Shape:
    """A ground's symbol, a little darker than the colour that it stands `on`."""
    return painted(_GROUNDS[ground], mixed(on, INK, 0.42))


def arrow(colour: str) -> Shape:
    """The mark of an attack, which points right."""
    return painted(_ARROW, colour, INK, 0.9)
