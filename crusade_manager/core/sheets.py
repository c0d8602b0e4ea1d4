"""What goes on paper, with no word on how it is drawn. All text is plain, never markup."""

import math
from itertools import count
from typing import Literal

from msgspec import Struct

Paper = Literal["a4", "letter"]
PAPERS: dict[Paper, str] = {"a4": "A4", "letter": "Letter"}


class Text(Struct, frozen=True):
    """A run of text in one style."""

    text: str
    style: Literal["plain", "bold", "quiet"] = "plain"


class Boxes(Struct, frozen=True):
    """Boxes to tick, after a label."""

    count: int
    label: str = ""
    crossed: int = 0
    """How many of them are printed already crossed off."""


class Dice(Struct, frozen=True):
    """Dice drawn as dice. Red ones differ from white in more than colour."""

    count: int
    colour: Literal["white", "red", "plain"] = "white"
    """Plain dice are those of a game that has only one kind."""


class Break(Struct, frozen=True):
    """A new line within a cell."""


Span = Text | Boxes | Dice | Break
Cell = str | tuple[Span, ...]
"""Spans are set a space apart, except before closing punctuation."""


class Shaded(Struct, frozen=True):
    """A cell of a heat map."""

    content: Cell
    level: float
    """From 0, white, to 1, the darkest grey on which text is still legible."""


class Heading(Struct, frozen=True):
    """A heading, which stays on the same page as the block after it."""

    text: str


class Paragraph(Struct, frozen=True):
    """Running text."""

    content: Cell


class Column(Struct, frozen=True):
    """One column of a `Table`."""

    title: str
    width: float = 1
    """Its share of the table's width."""
    align: Literal["left", "centre", "right"] = "left"


class Table(Struct, frozen=True):
    """A table whose header repeats on each page.

    A cell may run down into the empty cells below it in its group. The last cell of a short row
    runs across the columns that are left.
    """

    columns: tuple[Column, ...]
    groups: tuple[tuple[tuple[Cell | Shaded, ...], ...], ...]
    """Groups of rows, ruled off from each other. A group is never split across pages."""
    pencil: bool = False
    """It is filled in by hand, so on paper its rows are tall and its cells are ruled."""


class Definitions(Struct, frozen=True):
    """(term, explanation) pairs, flowed in columns."""

    terms: tuple[tuple[str, str], ...]
    columns: int = 2


class Card(Struct, frozen=True, kw_only=True):
    """One figure's or squad's card, to cut out."""

    title: str
    subtitle: str = ""
    corner: str = ""
    """A short text at the top right, such as the price."""
    stats: tuple[tuple[str, str], ...] = ()
    blocks: tuple[Paragraph | Table | Definitions, ...] = ()
    in_words: tuple[tuple[str, str], ...] = ()
    """Its tables as (term, text), for a post. Give it if their rows do not read as lines."""
    footer: Cell = ""
    unit: int = 0
    """The key of the unit that it shows, by which its photo is found."""
    photo: bytes = b""


class Cards(Struct, frozen=True):
    """Cards with cut marks. One that needs more room grows."""

    cards: tuple[Card, ...]
    size: Literal["figure", "squad"] = "figure"


class Markers(Struct, frozen=True):
    """Counters to cut out: (label, how many)."""

    markers: tuple[tuple[str, int], ...]


class Series(Struct, frozen=True):
    """One line of a `Chart`."""

    name: str
    points: tuple[tuple[float, float], ...]
    emblem: "Shape | None" = None
    """Its marker, within a square of side 1, whose fill is the colour of the line."""


class Chart(Struct, frozen=True):
    """A chart whose lines differ in dash and marker. Its axes are marked in whole numbers."""

    series: tuple[Series, ...]
    x_label: str = ""
    y_label: str = ""


def axis_ticks(low: float, high: float, most: int) -> range:
    """Round whole numbers that enclose `low` to `high`: at least two, in about `most` steps."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * most >= high - low)
    first = math.floor(low / step)
    return range(first * step, max(math.ceil(high / step), first + 1) * step + 1, step)


class Shape(Struct, frozen=True, kw_only=True):
    """A polygon or, if it is not `closed`, a line."""

    points: tuple[tuple[float, float], ...]
    closed: bool = True
    fill: float | None = None
    """A grey, from 0 for black to 1 for white."""
    line: float | None = 0
    """The grey of its outline."""
    weight: float = 0.5
    """Of its outline, in printer's points."""
    dashed: bool = False
    hatch: Literal["", "dots", "slant", "cross", "waves"] = ""
    fill_colour: str = ""
    """A colour such as "#f4eedd", in place of the grey of `fill`."""
    line_colour: str = ""
    """A colour in place of the grey of `line`. Such a line has round ends and corners."""


class Caption(Struct, frozen=True):
    """A few words, centred on a point."""

    text: str
    at: tuple[float, float]
    size: float
    """In the drawing's units. Unless it is `large`, it is printed no larger than running text."""
    room: float
    """The width within which it must stay, or be cut short."""
    white: bool = False
    large: bool = False


class Drawing(Struct, frozen=True, kw_only=True):
    """A map, scaled to the page. Its units run right and down, and later parts cover earlier."""

    width: float
    depth: float
    parts: tuple[Shape | Caption, ...]
    key: tuple[tuple[Shape, str], ...] = ()
    """Samples, each within a square of side 1, with what they stand for."""
    note: str = ""
    share: float | None = 0.55
    """The most that it takes of the page's height. With None, it fills what is left of the page."""
    picture: bytes = b""
    """A JPEG that is stretched beneath the parts."""
    point: float = 0
    """If given, a printer's point in its units, so that its lines are scaled along with it."""


Block = Heading | Paragraph | Table | Definitions | Cards | Markers | Chart | Drawing


class Sheet(Struct, frozen=True, kw_only=True):
    """A titled run of blocks. It starts on a new page, and takes as many as it needs."""

    title: str
    subtitle: str = ""
    corner: str = ""
    """A short text at the top right, such as the points."""
    blocks: tuple[Block, ...] = ()
    landscape: bool = False
    fills_page: bool = False
    """If it fits one page, its type and its rows grow to fill that page."""
    one_page: bool = False
    """It has more blanks than a page may hold, and those that do not fit are left off."""


class Printed(Struct, frozen=True):
    """Sheets as they were drawn."""

    pdf: bytes
    pages: int
    missing: str
    """Each character that could not be printed, once. A box stands in its place."""


class Picture(Struct, frozen=True):
    """A sheet as it was drawn for a screen."""

    png: bytes
    missing: str
    """As for `Printed`."""
