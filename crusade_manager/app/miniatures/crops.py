"""Moving, stretching and drawing the frame of a crop, which always stays within its photo."""

from crusade_manager.core.miniatures import Crop

SMALLEST_CROP = 0.05


def moved(crop: Crop, across: float, down: float) -> Crop:
    """A crop moved as far that way as the photo allows."""
    left, top, right, bottom = crop
    across, down = min(max(across, -left), 1 - right), min(max(down, -top), 1 - bottom)
    return _rounded(left + across, top + down, right + across, bottom + down)


def stretched(crop: Crop, sides: tuple[int, int], across: float, down: float) -> Crop:
    """A crop with a side or a corner moved, as far as the photo and the smallest crop allow.

    `sides` is -1 for the left, 1 for the right or 0 for neither, and likewise for top and bottom.
    """
    left, right = _stretched(crop[0], crop[2], sides[0], across)
    top, bottom = _stretched(crop[1], crop[3], sides[1], down)
    return _rounded(left, top, right, bottom)


def between(start: tuple[float, float], end: tuple[float, float]) -> Crop | None:
    """The crop with these opposite corners, within the photo. None if it would be too small."""
    left, right = sorted(min(max(x, 0), 1) for x in (start[0], end[0]))
    top, bottom = sorted(min(max(y, 0), 1) for y in (start[1], end[1]))
    if min(right - left, bottom - top) < SMALLEST_CROP:
        return None
    return _rounded(left, top, right, bottom)


def _stretched(low: float, high: float, side: int, by: float) -> tuple[float, float]:
    if side < 0:
        low = max(min(low + by, high - SMALLEST_CROP), 0)
    elif side > 0:
        high = min(max(high + by, low + SMALLEST_CROP), 1)
    return low, high


def _rounded(left: float, top: float, right: float, bottom: float) -> Crop:
    return round(left, 4), round(top, 4), round(right, 4), round(bottom, 4)
