"""Maps, drawn from plain shapes, with a key."""

from functools import partial
from io import BytesIO

from msgspec.structs import replace
from PIL.Image import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from crusade_manager.core.sheets import Caption, Drawing, Shape
from crusade_manager.printing.boxes import QUIET, Box, Element, Flow, drawn, overlay, stack
from crusade_manager.printing.photos import flat_photo
from crusade_manager.printing.text import BODY, LEADING, SMALL, bold, natural_width, typeset

_HATCH = 4.0
_SAMPLE = 9.0
_GAP = 5.0
_LEAST_TEXT = 3.5
_PICTURE_PIXELS = (2400, 2400)


def drawing_flow(drawing: Drawing, width: float, height: float) -> Flow:
    """A drawing, scaled to fit its share of the page, over its key and its note."""
    below = [_key(drawing, width)]
    if drawing.note:
        below.append(typeset(drawing.note, width, BODY, "centre"))

    def whole(depth: float) -> tuple[Box]:
        return (stack([_scaled(drawing, width, depth), *below], gap=_GAP),)

    def filling(room: float, page: float) -> tuple[Box]:
        return whole(max(room - stack(below, gap=_GAP).height - 2 * _GAP, page / 3))

    if drawing.share is None:
        return Flow((Box(),), reflow=filling)
    return Flow(whole(height * drawing.share))


def _scaled(drawing: Drawing, width: float, depth: float) -> Box:
    """A drawing's parts, as large as fits, in the middle of the width."""
    across, down = max(drawing.width, 1), max(drawing.depth, 1)
    scale = min(width / across, depth / down)
    parts = (_part(part, scale, drawing.point * scale or 1) for part in drawing.parts)
    elements = overlay(*parts).elements
    picture = flat_photo(drawing.picture, _PICTURE_PIXELS) if drawing.picture else None

    def draw(canvas: Canvas, x: float, y: float) -> None:
        frame = canvas.beginPath()
        frame.rect(x - 2, y + 2, across * scale + 4, -down * scale - 4)
        canvas.clipPath(frame, stroke=0)
        if picture:
            canvas.drawImage(_as_jpeg(picture), x, y - down * scale, across * scale, down * scale)
        Box(0, elements).draw(canvas, x, y)

    # One element, so that no page break passes through it.
    missing = "".join(element.missing for element in elements)
    whole = Box(down * scale, (Element(0, 0, down * scale, draw, missing),))
    return whole.moved((width - across * scale) / 2, 2)


def _as_jpeg(picture: Image) -> ImageReader:
    """A picture that a PDF holds as a JPEG, and not pixel by pixel."""
    jpeg = BytesIO()
    picture.save(jpeg, "JPEG", quality=90)
    return ImageReader(BytesIO(jpeg.getvalue()))


def _part(part: Caption | Shape, scale: float, boldness: float) -> Box:
    if isinstance(part, Caption):
        return _caption(part, scale)
    return drawn(0, partial(_draw, replace(part, weight=part.weight * boldness), scale))


def _key(drawing: Drawing, width: float) -> Box:
    """A sample and a name for each kind of shape, in centred lines."""
    lines: list[list[Box]] = [[]]
    used = [0.0]
    for sample, name in drawing.key:
        room = min(natural_width(name, SMALL) + 1, width / 2)
        if used[-1] + _SAMPLE + 4 + room > width:
            lines.append([])
            used.append(0)
        symbol = drawn(_SAMPLE, partial(_draw, sample, _SAMPLE))
        entry = overlay(symbol, typeset(name, room, SMALL).moved(_SAMPLE + 4))
        lines[-1].append(entry.moved(used[-1]))
        used[-1] += _SAMPLE + 4 + room + 10
    centred = zip(lines, used, strict=True)
    return stack((overlay(*line).moved(max(width - n + 10, 0) / 2) for line, n in centred), gap=3)


def _caption(caption: Caption, scale: float) -> Box:
    """A caption, made smaller and then cut short until it fits its room."""
    text, room = " ".join(caption.text.split())[:80], caption.room * scale
    size = caption.size * scale if caption.large else min(caption.size * scale, SMALL)
    wanted = natural_width(bold(text), size)
    size = max(size * min(1, room / max(wanted, 1)), size * 0.7, _LEAST_TEXT)
    while len(text) > 3 and natural_width(bold(text), size) > room + 0.1:
        text = text[:-2] + "…"
    room = natural_width(bold(text), size) + 1
    box = typeset(bold(text), room, size, grey=1 if caption.white else None)
    return box.moved(caption.at[0] * scale - room / 2, caption.at[1] * scale - size * LEADING / 2)


def _draw(shape: Shape, scale: float, canvas: Canvas, left: float, top: float) -> None:
    points = [(left + x * scale, top - y * scale) for x, y in shape.points]
    path = canvas.beginPath()
    path.moveTo(*points[0])
    for point in points[1:]:
        path.lineTo(*point)
    if shape.closed:
        path.close()
    if shape.fill is not None:
        canvas.setFillGray(shape.fill)
        if shape.fill_colour:
            canvas.setFillColor(shape.fill_colour)
        canvas.drawPath(path, stroke=0, fill=1)
    if shape.hatch:
        canvas.saveState()
        canvas.clipPath(path, stroke=0)
        _hatch(canvas, points, shape.hatch)
        canvas.restoreState()
    if shape.line is not None:
        canvas.setStrokeGray(shape.line)
        canvas.setLineWidth(shape.weight)
        canvas.setLineCap(0 if shape.dashed else 2)
        if shape.line_colour:
            canvas.setStrokeColor(shape.line_colour)
            canvas.setLineCap(0 if shape.dashed else 1)
            canvas.setLineJoin(1)
        canvas.setDash([2.5, 2] if shape.dashed else [])
        canvas.drawPath(path)


def _waves(canvas: Canvas, left: float, bottom: float, right: float, top: float) -> None:
    path = canvas.beginPath()
    for row in range(int((top - bottom) / _HATCH) + 1):
        y = bottom + (row + 0.5) * _HATCH
        path.moveTo(left, y)
        for number in range(int((right - left) / (2 * _HATCH)) + 1):
            x = left + number * 2 * _HATCH
            path.curveTo(x + _HATCH, y + _HATCH, x + _HATCH, y - _HATCH, x + 2 * _HATCH, y)
    canvas.drawPath(path, stroke=1, fill=0)


def _hatch(canvas: Canvas, points: list[tuple[float, float]], pattern: str) -> None:
    xs, ys = zip(*points, strict=True)
    left, bottom, rise = min(xs), min(ys), max(ys) - min(ys)
    canvas.setStrokeGray(QUIET + 0.15)
    canvas.setLineWidth(1 if pattern == "dots" else 0.3)
    if pattern == "waves":
        _waves(canvas, left, bottom, max(xs), max(ys))
        return
    if pattern == "dots":
        canvas.setLineCap(1)
        canvas.setDash([0.01, _HATCH * 0.7])
    starts = [left - rise + n * _HATCH for n in range(int((max(xs) - left + rise) / _HATCH) + 1)]
    canvas.lines([(x, bottom, x + rise, bottom + rise) for x in starts])
    if pattern == "cross":
        canvas.lines([(x, bottom + rise, x + rise, bottom) for x in starts])
