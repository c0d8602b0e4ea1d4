"""Going on with a stored battle, whose answers may have been given under other rules."""

from bisect import bisect_left
from functools import reduce
from itertools import accumulate
from typing import Any

from msgspec.structs import replace

from crusade_manager.battle.engine import Engine
from crusade_manager.battle.record import BLANK, Frame, Record, after_frame
from crusade_manager.battle.runner import advance, rewound
from crusade_manager.battle.setup import HUMAN
from crusade_manager.battle.table import Players
from crusade_manager.core.errors import Refusal


def fitted(engine: Engine[Any], record: Record) -> Record:
    """The record itself if the rules still play its last stage as it was seen.

    Otherwise it is cut back to the last step that they do, at worst the start of that stage.
    Earlier stages are never run again, so they need not fit.
    """
    if record.result or not record.stages or _fits(engine, record):
        return record
    number = len(record.stages) - 1
    places = sorted({0, *(frame.answers for frame in record.stages[-1].frames)})
    cuts = [rewound(record, number, answers) for answers in places]
    first_misfit = bisect_left(cuts, True, lo=1, key=lambda cut: not _fits(engine, cut))
    return cuts[first_misfit - 1]


def _fits(engine: Engine[Any], record: Record) -> bool:
    """Whether the last stage's answers are all accepted, and lead where its frames show."""
    *earlier, last = record.stages
    unseen = replace(record, stages=(*earlier, replace(last, frames=())))
    people = Players((HUMAN,) * len(record.setup.sides), real_dice=True)
    try:
        again = advance(engine, unseen, people, stop=lambda: True).record.stages[len(earlier)]
    except Refusal:
        return False
    seen = again.frames[: len(last.frames)]
    return _course(record, seen) == _course(record, last.frames)


def _course(record: Record, frames: tuple[Frame, ...]) -> list[object]:
    """Where each piece is and how it stands after each of the last stage's frames.

    Wording is left out, since it may change with no change in the rules.
    """
    start = reduce(after_frame, (f for stage in record.stages[:-1] for f in stage.frames), BLANK)
    _, *pictures = accumulate(frames, after_frame, initial=start)
    return [
        (frame.answers, {p.id: (p.side, p.at, p.height, p.state) for p in picture.pieces})
        for frame, picture in zip(frames, pictures, strict=True)
    ]
