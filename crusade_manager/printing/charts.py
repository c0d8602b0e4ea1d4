"""Line charts that can be read in black and white."""

import math
from functools import partial
from itertools import pairwise

from reportlab.pdfgen.canvas import Canvas

from crusade_manager.core.sheets import Chart, Shape, axis_ticks
from crusade_manager.core.words import points
from crusade_manager.printing import boxes
from crusade_manager.printing.boxes import INK, Box, Flow, drawn, overlay, stack, stroke
from crusade_manager.printing.text import SMALL, bold, typeset

_Points = list[tuple[float, float]]
_HEIGHT = 150
_AXIS = 34
_DASHES = ((), (5, 2), (1.2, 2), (6, 2, 1.2, 2), (10, 3))
_CORNERS = (16, 4, 3)
"""A marker is a polygon, solid or hollow."""
_MOST_MARKERS = 25
_LEGEND_COLUMNS = 3


def chart_flow(chart: Chart, width: float) -> Flow:
    """A chart with its axes and its legend, kept on one page."""
    every = [point for series in chart.series for point in series.points] or [(0, 0)]
    xs = axis_ticks(min(x for x, _ in every), max(x for x, _ in every), 12)
    ys = axis_ticks(min(y for _, y in every), max(y for _, y in every), 6)
    plot = width - _AXIS - 12

    def across(x: float) -> float:
        return _AXIS + plot * (x - xs[0]) / (xs[-1] - xs[0])

    def down(y: float) -> float:
        return 6 + _HEIGHT * (ys[-1] - y) / (ys[-1] - ys[0])

    parts = []
    for y in ys:
        parts.append(stroke(plot, grey=0.82 if y else INK).moved(_AXIS, down(y)))
        parts.append(typeset(points(y), _AXIS - 6, SMALL, "right").moved(y=down(y) - 5))
    for x in xs:
        parts.append(typeset(points(x), 30, SMALL, "centre").moved(across(x) - 15, _HEIGHT + 10))
    for number, series in enumerate(chart.series):
        line = [(across(x), down(y)) for x, y in series.points]
        marked = line[:: len(line) // _MOST_MARKERS + 1]
        parts.append(drawn(_HEIGHT, partial(_draw_series, number, series.emblem, line, marked)))
    y_label = typeset(bold(chart.y_label), width, SMALL)
    x_label = typeset(bold(chart.x_label), plot, SMALL, "centre").moved(_AXIS)
    return Flow((stack([y_label, overlay(*parts), x_label, _legend(chart, width)], gap=2),))


def _legend(chart: Chart, width: float) -> Box:
    pitch = (width - _AXIS) / _LEGEND_COLUMNS
    keys = [
        overlay(
            drawn(10, partial(_draw_series, number, series.emblem, [(0, 5), (30, 5)], [(15, 5)])),
            typeset(series.name, pitch - 42, SMALL).moved(36),
        )
        for number, series in enumerate(chart.series)
    ]
    rows = (boxes.side_by_side(row, pitch) for row in boxes.in_rows(keys, _LEGEND_COLUMNS))
    return stack(rows, gap=2).moved(_AXIS)


def _draw_series(
    number: int,
    emblem: Shape | None,
    line: _Points,
    marked: _Points,
    canvas: Canvas,
    left: float,
    top: float,
) -> None:
    canvas.translate(left, top)
    canvas.scale(1, -1)
    corners = _CORNERS[number % len(_CORNERS)]
    angles = (math.tau * corner / corners for corner in range(corners))
    marker = [(3 * math.sin(angle), -3 * math.cos(angle)) for angle in angles]
    canvas.setFillGray(number % 2)
    if emblem:
        marker = [(6 * x - 3, 6 * y - 3) for x, y in emblem.points]
        canvas.setStrokeColor(emblem.fill_colour)
        canvas.setFillColor(emblem.fill_colour)
    canvas.setDash(_DASHES[number % len(_DASHES)])
    canvas.lines([(*start, *end) for start, end in pairwise(line)])
    canvas.setDash([])
    for x, y in marked:
        path, (first, *rest) = canvas.beginPath(), ((x + dx, y + dy) for dx, dy in marker)
        path.moveTo(*first)
        for point in rest:
            path.lineTo(*point)
        path.close()
        canvas.drawPath(path, fill=1)
