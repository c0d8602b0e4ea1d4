"""Sets text, tick boxes and dice in lines of a given width. Nothing here reads markup."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import groupby
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from reportlab.pdfgen.canvas import Canvas

from crusade_manager.core.sheets import Boxes, Break, Cell, Dice, Text
from crusade_manager.printing import fonts, symbols
from crusade_manager.printing.boxes import INK, QUIET, Box, Element, overlay
from crusade_manager.printing.cells import CLOSING

Align = Literal["left", "centre", "right"]

BODY = 9.5
SMALL = 8.0
LEADING = 1.24
_BASELINE = 0.95
_MOST_DICE_DRAWN = 6
_QUIET_SCALE = 0.9
_UNPRINTABLE_WIDTH = 0.85
_BREAKABLE_SPACE = re.compile(r"[^\S\xa0]+")
_SLACK = 0.01


class _Style(Struct, frozen=True):
    size: float
    bold: bool = False
    grey: float = INK


class _Piece(Struct, frozen=True):
    """Some text or one symbol."""

    width: float
    style: _Style
    text: str = ""
    symbol: symbols.Symbol | None = None


_Word = list[_Piece]
"""Pieces that stay on one line if they can. An empty word ends the line."""


def bold(text: str) -> Cell:
    return (Text(text, "bold"),)


def quiet(text: str) -> Cell:
    return (Text(text, "quiet"),)


def typeset(
    content: Cell,
    width: float,
    size: float = BODY,
    align: Align = "left",
    grey: float | None = None,
) -> Box:
    """Text set in lines, which wrap at spaces, and within a word that is too wide.

    A `grey` is for all of it. A name that follows tick boxes wraps under itself, not under them.
    """
    if align == "left" and (indent := _hanging_indent(content, width, size)):
        boxes, name = (typeset(part, width - indent, size, grey=grey) for part in _cut(content))
        return overlay(boxes, name.moved(indent))
    height = size * LEADING
    elements = []
    for number, line in enumerate(_lines(content, width, size)):
        if grey is not None:
            line = [replace(piece, style=replace(piece.style, grey=grey)) for piece in line]
        x = (width - _width(line)) * {"left": 0, "centre": 0.5, "right": 1}[align]
        runs = (run for piece in line for run in fonts.runs(piece.text, piece.style.bold))
        missing = "".join(text for font, text in runs if font is None)
        elements.append(Element(x, number * height, height, partial(_draw, line, size), missing))
    return Box(len(elements) * height, tuple(elements))


def _cut(content: Cell) -> tuple[Cell, Cell]:
    return content[:1], content[1:]


def _hanging_indent(content: Cell, width: float, size: float) -> float:
    """The width of the boxes that start a text that has to wrap, or 0 if it is not to hang."""
    match content:
        case (Boxes(label=""), Text(), *rest) if all(isinstance(span, Text) for span in rest):
            boxes, name = _cut(content)
            indent = natural_width(boxes, size) + _piece(" ", _Style(size)).width
            has_room = indent < width / 3 and indent + widest_word(name, size) <= width
            if has_room and natural_width(content, size) > width + _SLACK:
                return indent
    return 0


def natural_width(content: Cell, size: float = BODY) -> float:
    """The width at which nothing wraps."""
    return max(map(_width, _lines(content, float("inf"), size)), default=0)


def widest_word(content: Cell, size: float = BODY) -> float:
    """The least width at which no word is broken."""
    return max(map(_width, _words(content, size)), default=0)


def _width(pieces: list[_Piece]) -> float:
    return sum(piece.width for piece in pieces)


@lru_cache(maxsize=4096)
def _piece(text: str, style: _Style) -> _Piece:
    width = sum(
        font.stringWidth(run, style.size) if font else len(run) * style.size * _UNPRINTABLE_WIDTH
        for font, run in fonts.runs(text, style.bold)
    )
    return _Piece(width, style, text)


def _style(name: str, size: float) -> _Style:
    if name == "quiet":
        return _Style(size * _QUIET_SCALE, grey=QUIET)
    return _Style(size, name == "bold")


def _words(content: Cell, size: float) -> list[_Word]:
    words: list[_Word] = []
    pool: list[Dice] = []
    for span in (Text(content),) if isinstance(content, str) else content:
        if not isinstance(span, Dice):
            pool = []
        match span:
            case Break():
                words.append([])
            case Text():
                new = list(_text_words(span.text, _style(span.style, size)))
                if words and words[-1] and CLOSING.match(span.text):
                    words[-1] += new.pop(0)
                words += new
            case Boxes():
                if span.label and words and words[-1] and words[-1][-1].symbol:
                    words[-1].append(_piece("  ", _Style(size)))
                words += _tick_boxes(span, size)
            case Dice() if span.count > 0:
                pool.append(span)
                if pool[1:]:
                    words.pop()
                words.append(_dice(pool, size))
    return words


def _dice(pool: list[Dice], size: float) -> _Word:
    """One roll's dice as one word, since on two lines they would read as two rolls.

    If there are too many for a narrow column, each colour is a number and one die.
    """
    word: _Word = []
    is_short = sum(dice.count for dice in pool) <= _MOST_DICE_DRAWN
    for dice in pool:
        die = symbols.red_die if dice.colour == "red" else symbols.white_die
        if word:
            word.append(_piece(" ", _Style(size)))
        if not is_short:
            word.append(_piece(f"{dice.count}×", _style("bold", size)))
        word += _symbols(die, dice.count if is_short else 1, size)
    return word


def _text_words(text: str, style: _Style) -> Iterator[_Word]:
    for number, line in enumerate(fonts.printable(text).splitlines()):
        if number:
            yield []
        yield from ([_piece(word, style)] for word in _BREAKABLE_SPACE.split(line) if word)


def _tick_boxes(boxes: Boxes, size: float) -> list[_Word]:
    """A label and its tick boxes, as words. The label's last word stays with the boxes."""
    style = _style("quiet", size)
    words = list(_text_words(boxes.label, style))
    if boxes.count > 0:
        label = [*words.pop(), _piece(" ", style)] if words else []
        crossed = _symbols(symbols.crossed_box, boxes.count, size)[: boxes.crossed]
        empty = _symbols(symbols.tick_box, boxes.count, size)[boxes.crossed :]
        words.append(label + crossed + empty)
    return words


def _symbols(symbol: symbols.Symbol, count: int, size: float) -> _Word:
    """A row of symbols, in fives so that they can be counted at a glance."""
    gaps = (0.5 if n % 5 == 0 and n < count else 0.15 for n in range(1, count + 1))
    return [_Piece(size * (1 + gap), _Style(size), symbol=symbol) for gap in gaps]


def _lines(content: Cell, width: float, size: float) -> Iterator[list[_Piece]]:
    line: list[_Piece] = []
    used = 0.0
    for word in _words(content, size):
        if not word:
            yield line
            line, used = [], 0
            continue
        parts = [word] if _width(word) <= width + _SLACK else _letters(word)
        for number, part in enumerate(parts):
            space = [_piece(" ", line[-1].style)] if line and not number else []
            visible = part if part[-1].symbol or part[-1].text.strip() else part[:-1]
            if line and used + _width(space + visible) > width + _SLACK:
                yield line
                line, used, space = [], 0, []
            line += space + part
            used += _width(space + part)
    if line:
        yield line


def _letters(word: _Word) -> list[_Word]:
    """A word that is too wide for a line, as its single letters and symbols."""
    parts: list[_Word] = []
    for piece in word:
        parts += [[piece]] if piece.symbol else [[_piece(c, piece.style)] for c in piece.text]
    return parts


def _draw(line: list[_Piece], size: float, canvas: Canvas, x: float, top: float) -> None:
    y = top - size * _BASELINE
    for (symbol, style), pieces in groupby(line, lambda piece: (piece.symbol, piece.style)):
        if symbol is None:
            x = _draw_text(canvas, x, y, "".join(piece.text for piece in pieces), style)
            continue
        for piece in pieces:
            symbol(canvas, x + size * 0.05, y - size * 0.13, size * 0.95)
            x += piece.width


def _draw_text(canvas: Canvas, x: float, y: float, text: str, style: _Style) -> float:
    """Draw text in one style, and return the x at which it ends."""
    canvas.setFillGray(style.grey)
    for font, run in fonts.runs(text, style.bold):
        if font:
            canvas.setFont(font.fontName, style.size)
            canvas.drawString(x, y, run)
            x += font.stringWidth(run, style.size)
            continue
        for _ in run:
            symbols.unprintable(canvas, x + style.size * 0.07, y, style.size * 0.7)
            x += style.size * _UNPRINTABLE_WIDTH
    return x
