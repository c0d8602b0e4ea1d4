"""What a map shows in each territory: its name, its owner, its boon and its ground."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import combinations, pairwise
from unicodedata import east_asian_width

from crusade_manager.core.sheets import Caption, Shape
from crusade_manager.league import map_symbols as symbols
from crusade_manager.league.map_facts import Territory
from crusade_manager.league.map_mesh import Point
from crusade_manager.league.map_outlines import TOKEN, outlines_of
from crusade_manager.league.map_symbols import INK, WHITE, painted, placed
from crusade_manager.league.state import League

PRINTED_HEIGHT = 420
"""About how tall a map is printed, in points. Line weights and type are chosen for that."""
_LAND_ROOM, _PLATE_ROOM = 0.84, 0.72
_LONGEST_WORD = 14


def text_width(text: str) -> float:
    """About how wide a caption is, as a multiple of its size."""

    def width(letter: str) -> float:
        if letter in "MWmw@%" or east_asian_width(letter) in "WF":
            return 0.95
        return 0.3 if letter in " .,:;'’!|Iijlft" else 0.66 if letter.isupper() else 0.56

    return sum(map(width, text))


@lru_cache(maxsize=1024)
def _name_lines(name: str, size: float, room: float) -> tuple[tuple[str, ...], float]:
    """A name in up to four even lines, and the one size at which they all fit the `room`.

    It takes more than two only if that lets it be larger.
    """
    words = [
        w[n : n + _LONGEST_WORD] for w in name[:80].split() for n in range(0, len(w), _LONGEST_WORD)
    ]

    def broken(count: int) -> tuple[tuple[str, ...], float]:
        ends = ((0, *cuts, len(words)) for cuts in combinations(range(1, len(words)), count - 1))
        ways = (tuple(" ".join(words[a:b]) for a, b in pairwise(each)) for each in ends)
        lines = min(ways, key=lambda way: max(map(text_width, way)), default=tuple(words))
        widest = max(map(text_width, lines), default=1)
        return lines, min(size, room / widest, size * 2.4 / count)

    return max(map(broken, (2, 3, 4)), key=lambda way: way[1])


def labels(
    league: League, owners: Mapping[int, int], territories: Iterable[Territory]
) -> Iterator[Shape | Caption]:
    """All that is written and marked in these territories."""
    assert league.map
    outlines = outlines_of(league.map)
    size = min(0.165, 11 * outlines.height / PRINTED_HEIGHT)
    label = _token_label if league.map.picture else _land_label
    for territory in territories:
        owner = owners.get(territory.id, 0)
        is_home = league.homes.get(owner) == territory.id
        yield from label(territory, owner, is_home, outlines.middles[territory.id], size)


def _owner_mark(owner: int, is_home: bool, at: Point, size: float) -> Iterator[Shape]:
    if is_home:
        yield placed(symbols.home_symbol(symbols.colour_of(owner)), at, size * 1.45)
        yield placed(symbols.emblem(owner, WHITE), (at[0], at[1] + size * 0.14), size * 0.75)
    elif owner:
        yield placed(symbols.emblem(owner), at, size)


def _land_label(
    territory: Territory, owner: int, is_home: bool, middle: Point, size: float
) -> Iterator[Shape | Caption]:
    """The owner's emblem and the boon, over the name, over the ground."""
    (x, y), mark = middle, size * 1.15
    lines, small = _name_lines(territory.name, size, _LAND_ROOM)
    top = y - size * 0.35 - mark * (1.2 if is_home else 1)
    apart = mark * (0.85 if is_home else 0.65) if owner and territory.boon else 0
    yield from _owner_mark(owner, is_home, (x - apart, top), mark)
    if territory.boon:
        yield placed(symbols.boon_symbol(territory.boon), (x + apart, top), mark)
    for number, line in enumerate(lines):
        at = x, y - size * 0.79 + small * (number + 0.5) * 1.05
        yield Caption(line, at, small, _LAND_ROOM * 1.1, large=True)
    ground = symbols.ground_symbol(territory.ground, symbols.wash_of(owner))
    yield placed(ground, (x, y + small * len(lines) * 1.05 - size * 0.15), mark)


def _token_label(
    territory: Territory, owner: int, is_home: bool, middle: Point, size: float
) -> Iterator[Shape | Caption]:
    """The owner's emblem on the token, the boon beside it, and the name on a plate below."""
    (x, y), (lines, size) = middle, _name_lines(territory.name, size * 0.8, _PLATE_ROOM)
    yield from _owner_mark(owner, is_home, middle, TOKEN * (0.9 if is_home else 1.1))
    if territory.boon:
        at = x + TOKEN * 1.1, y - TOKEN * 0.7
        yield placed(symbols.boon_symbol(territory.boon), at, TOKEN)
    room = max(map(text_width, lines), default=0) * size * 1.06
    width, top, depth = room + size / 2, y + TOKEN * 1.1, size * (len(lines) * 1.05 + 0.35)
    plate = tuple(
        (x + (across - 0.5) * width, top + down * depth) for across, down in symbols.SQUARE
    )
    yield painted(plate, symbols.wash_of(owner), INK)
    for number, line in enumerate(lines):
        yield Caption(line, (x, top + size * (number * 1.05 + 0.7)), size, room, large=True)
