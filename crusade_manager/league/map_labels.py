"""What a map shows in each territory: its name, its owner, its boon and its ground."""

from collections.abc import Iterator

from crusade_manager.core.sheets import Caption, Shape
from crusade_manager.league import map_symbols as symbols
from crusade_manager.league.map_facts import Territory
from crusade_manager.league.map_mesh import Point
from crusade_manager.league.map_outlines import TOKEN
from crusade_manager.league.map_symbols import INK, WHITE, painted, placed


def _name_lines(name: str) -> list[str]:
    """A name in one line or, broken where they come out most even, in two."""
    words = name.split()
    breaks = ([" ".join(words[:n]), " ".join(words[n:])] for n in range(1, len(words)))
    return min(breaks, key=lambda lines: max(map(len, lines)), default=words)


def _owner_mark(owner: int, is_home: bool, at: Point, size: float) -> Iterator[Shape]:
    if is_home:
        yield placed(symbols.keep(symbols.colour_of(owner)), at, size * 1.45)
        yield placed(symbols.emblem(owner, WHITE), (at[0], at[1] + size * 0.14), size * 0.75)
    elif owner:
        yield placed(symbols.emblem(owner), at, size)


def land_label(
    territory: Territory, owner: int, is_home: bool, middle: Point, size: float
) -> Iterator[Shape | Caption]:
    """The owner's emblem and the boon, over the name, over the ground."""
    (x, y), mark, lines = middle, size * 1.15, _name_lines(territory.name)
    top = y - size * 0.35 - mark * (1.2 if is_home else 1)
    apart = mark * (0.85 if is_home else 0.65) if owner and territory.boon else 0
    yield from _owner_mark(owner, is_home, (x - apart, top), mark)
    if territory.boon:
        yield placed(symbols.boon_symbol(territory.boon), (x + apart, top), mark)
    for number, line in enumerate(lines):
        yield Caption(line, (x, y + size * (number - 0.25) * 1.05), size, 0.88, large=True)
    ground = symbols.ground_symbol(territory.ground, symbols.wash_of(owner))
    yield placed(ground, (x, y + size * (len(lines) * 1.05 - 0.15)), mark)


def token_label(
    territory: Territory, owner: int, is_home: bool, middle: Point, size: float
) -> Iterator[Shape | Caption]:
    """The owner's emblem on the token, the boon beside it, and the name on a plate below."""
    (x, y), size, lines = middle, size * 0.8, _name_lines(territory.name)
    yield from _owner_mark(owner, is_home, middle, TOKEN * (0.9 if is_home else 1.1))
    if territory.boon:
        at = x + TOKEN * 1.1, y - TOKEN * 0.7
        yield placed(symbols.boon_symbol(territory.boon), at, TOKEN)
    room = min(max(map(len, lines)) * size * 0.62, 1.1)
    width, top, depth = room + size / 2, y + TOKEN * 1.1, size * (len(lines) * 1.05 + 0.35)
    plate = tuple(
        (x + (across - 0.5) * width, top + down * depth) for across, down in symbols.SQUARE
    )
    yield painted(plate, symbols.wash_of(owner), INK)
    for number, line in enumerate(lines):
        yield Caption(line, (x, top + size * (number * 1.05 + 0.7)), size, room, large=True)
