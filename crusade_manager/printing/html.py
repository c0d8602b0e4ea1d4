"""Writes sheets as one web page that loads nothing, from the templates in `resources/pages`."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from io import BytesIO
from typing import assert_never

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from crusade_manager.core import sheets as blocks
from crusade_manager.core.long_page import LongPage
from crusade_manager.core.resources import RESOURCES
from crusade_manager.core.sheets import Block, Chart, Sheet, axis_ticks
from crusade_manager.core.words import points
from crusade_manager.printing import cells, narrow
from crusade_manager.printing.photos import flat_photo

_PAGES = RESOURCES / "pages"
_PHOTO_PIXELS = (204, 252)


def render(sheets: Sequence[Sheet]) -> str:
    """The sheets one below another, on a page that is named for the first."""
    page_id = sha256(repr(sheets).encode()).hexdigest()[:16]
    title = sheets[0].title if sheets else ""
    return _page("sheets.html", "ticks.js", title=title, sheets=sheets, page_id=page_id)


def render_season(page: LongPage, form: object) -> str:
    """A league's page. Its script makes a form for each result, from the data in `form`."""
    data = msgspec.to_builtins(form)
    return _page("season.html", "result.js", title=page.title, page=page, data=data)


def _page(template: str, script_file: str, **values: object) -> str:
    script = (_PAGES / script_file).read_text("utf-8")
    script_hash = b64encode(sha256(script.encode()).digest()).decode()
    found = _environment().get_template(template)
    return found.render(script=script, script_hash=script_hash, **values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_PAGES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        block_macro=_block_macro,
        kind_of=lambda thing: type(thing).__name__,
        cell_lines=cells.cell_lines,
        spans_of=cells.spans_of,
        span_words=cells.span_words,
        name_in=_name_in,
        closes=lambda span: isinstance(span, blocks.Text) and cells.CLOSING.match(span.text),
        records_of=narrow.records_of,
        photo_address=_photo_address,
        chart_axes=_chart_axes,
        points=points,
    )
    return environment


def _block_macro(block: Block) -> str:
    """The name of the macro in `blocks.html` that writes this block."""
    match block:
        case blocks.Heading():
            return "heading"
        case blocks.Paragraph():
            return "paragraph"
        case blocks.Table():
            return "records" if narrow.is_wide(block) else "table"
        case blocks.Definitions():
            return "definitions"
        case blocks.Cards():
            return "cards"
        case blocks.Markers():
            return "markers"
        case blocks.Chart():
            return "chart"
        case blocks.Drawing():
            return "drawing"
        case _:
            assert_never(block)


def _name_in(cell: blocks.Cell | blocks.Shaded) -> str:
    """A cell's text alone, with which to name the boxes in it and beside it."""
    return " ".join(span.text for span in cells.spans_of(cell) if isinstance(span, blocks.Text))


def _photo_address(data: bytes, most: tuple[int, int] = _PHOTO_PIXELS) -> str:
    """A photo as a data: address, without what the camera stored in it. "" if it is broken."""
    picture = flat_photo(data, most) if data else None
    if picture is None:
        return ""
    output = BytesIO()
    picture.save(output, "JPEG", quality=85)
    return f"data:image/jpeg;base64,{b64encode(output.getvalue()).decode()}"


def _chart_axes(chart: Chart) -> tuple[range, range]:
    xs, ys = zip(*([p for series in chart.series for p in series.points] or [(0, 0)]), strict=True)
    return axis_ticks(min(xs), max(xs), 8), axis_ticks(min(ys), max(ys), 5)
