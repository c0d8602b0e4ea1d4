"""Writes a sheet as a post in plain text, Markdown or BBCode. A player's text stays text."""

import re
from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import assert_never

from msgspec import Struct

from crusade_manager.core import sheets as blocks
from crusade_manager.core.posts import DETAIL, TAG_BREAKER, Markup
from crusade_manager.core.sheets import Block, Card, Dice, Sheet, Span, Table
from crusade_manager.printing.cells import CLOSING, cell_lines, cell_words

# Besides Markdown's own: mentions, formulas, superscripts, bare links and :emoji:.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>~|#&@$^]|:(?=\S)|(?<=www)\.")
_MARKDOWN_START = re.compile(r"^(\d*)(?=[-+=.)])")
_NOTHING = ("", "–")


class _Style(Struct, frozen=True, kw_only=True):
    escaped: Callable[[str], str]
    title: str = "{}"
    bold: str = "{}"
    italic: str = "{}"
    bullet: str = "•"
    line_end: str = "\n"


_STYLES: dict[Markup, _Style] = {
    "plain": _Style(escaped=str),
    "markdown": _Style(
        escaped=lambda text: _MARKDOWN_START.sub(r"\1\\", _MARKDOWN.sub(r"\\\g<0>", text)),
        title="## {}",
        bold="**{}**",
        italic="*{}*",
        bullet="-",
        line_end="  \n",
    ),
    "bbcode": _Style(
        escaped=lambda text: text.replace("[", "[" + TAG_BREAKER),
        title="[b]{}[/b]",
        bold="[b]{}[/b]",
        italic="[i]{}[/i]",
    ),
}


def render(sheet: Sheet, markup: Markup) -> str:
    """The sheet as text. Stats, tables and definitions are on lines that start with `DETAIL`."""
    style = _STYLES[markup]
    about = style.escaped(" · ".join(filter(None, (sheet.subtitle, sheet.corner))))
    title = style.title.format(style.escaped(sheet.title))
    parts = [f"{title}\n{style.italic.format(about)}" if about else title]
    running: list[str] = []
    for block in sheet.blocks:
        if isinstance(block, blocks.Cards | blocks.Heading):
            parts.append(style.line_end.join(running))
            running = []
        if isinstance(block, blocks.Cards):
            parts.append(_cards(block, style))
        else:
            running += _lines(block, style)
    return "\n\n".join(filter(None, [*parts, style.line_end.join(running)])) + "\n"


def _cards(cards: blocks.Cards, style: _Style) -> str:
    """A bullet for each card. Those with details are set a blank line apart."""
    items = [[*_card_lines(card, style)] for card in cards.cards]
    is_long = any(
        not isinstance(block, blocks.Paragraph) for card in cards.cards for block in card.blocks
    )
    return ("\n\n" if is_long else "\n").join(map(style.line_end.join, items))


def _lines(block: Block, style: _Style) -> Iterator[str]:
    match block:
        case blocks.Heading():
            yield style.bold.format(style.escaped(block.text))
        case blocks.Paragraph(content=str(text)):
            yield from map(style.escaped, text.splitlines())
        case blocks.Paragraph():
            yield from (style.escaped(cell_words(line)) for line in cell_lines(block.content))
        case blocks.Table():
            yield from (_detail(line, style) for line in _table_lines(block))
        case blocks.Definitions():
            yield from (_detail(f"{term}: {text}", style) for term, text in block.terms)
        case blocks.Cards():
            yield _cards(block, style)
        case blocks.Markers():
            yield _detail(", ".join(f"{n} × {label}" for label, n in block.markers), style)
        case blocks.Chart():
            for series in block.series:
                values = ", ".join(f"{y:g}" for _, y in series.points)
                yield _detail(f"{series.name}: {values}", style)
        case blocks.Drawing():
            yield _detail(f"A map is left out here. {block.note}", style)
        case _:
            assert_never(block)


def _detail(text: str, style: _Style) -> str:
    return style.escaped(" ".join([DETAIL, *text.split()]))


def _card_lines(card: Card, style: _Style) -> Iterator[str]:
    line = f"{style.bullet} {style.bold.format(style.escaped(card.title))}"
    if card.subtitle:
        line += ("" if CLOSING.match(card.subtitle) else " ") + style.escaped(card.subtitle)
    yield f"{line} – {style.escaped(card.corner)}" if card.corner else line
    if card.stats:
        yield "  " + _detail(" · ".join(f"{label} {value}" for label, value in card.stats), style)
    yield from (f"  {line}" for block in card.blocks for line in _lines(block, style))


def _titled(title: str, spans: tuple[Span, ...]) -> str:
    """A value after its column's title. Dice need none: "2 red + 1 white dice"."""
    words = cell_words(spans)
    dice = [span for span in spans if isinstance(span, Dice)]
    if not dice or spans[-1] is not dice[-1]:
        return f"{title} {words}"
    if dice[-1].colour == "plain":
        return words
    return f"{words} {'die' if sum(each.count for each in dice) == 1 else 'dice'}"


def _table_lines(table: Table) -> Iterator[str]:
    """A line for each row: its first cell, and then each other value after its column's title.

    Where cells have several lines, those that are level with each other stay together.
    """
    titles = [column.title for column in table.columns[1:]]
    for row in (row for group in table.groups for row in group if row):
        name, *remarks = [*map(cell_words, cell_lines(row[0]))] or [""]
        levels = zip_longest(*map(cell_lines, row[1:]), fillvalue=())
        values = "; ".join(
            ", ".join(
                _titled(title, spans)
                for title, spans in zip(titles, level, strict=False)
                if cell_words(spans) not in _NOTHING
            )
            for level in levels
        )
        line = (" – " if ":" in name else ": ").join(filter(None, (name, values)))
        yield f"{line} ({', '.join(remarks)})" if remarks else line
