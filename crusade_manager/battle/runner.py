"""Running a battle: straight through for a forecast, or with a record, for people."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.battle.engine import Engine
from crusade_manager.battle.orders import Answer
from crusade_manager.battle.picture import NEUTRAL, Picture
from crusade_manager.battle.record import BLANK, Frame, Record, Stage, after_frame, frame_between
from crusade_manager.battle.setup import Result
from crusade_manager.battle.table import LogLine, Players, Question, Table, Waiting
from crusade_manager.core.errors import Refusal

MAX_STAGES = 5_000


class PausedBattle(Struct, frozen=True):
    """A battle where it has stopped."""

    record: Record
    state: Any
    picture: Picture
    question: Question | None = None
    """None when the battle is over, or was stopped between two stages."""
    side: int = NEUTRAL
    lines: tuple[LogLine, ...] = ()
    """What has been said since the record's last frame."""


def fight(engine: Engine[Any], seed: int, seats: Sequence[str]) -> Result:
    """The result of a whole battle between bots, with no record kept."""
    return _finish(engine, engine.start(), seed, Players(tuple(seats)), 0, ())


def fight_on(engine: Engine[Any], record: Record, seed: int, seats: Sequence[str]) -> Result:
    """The result if bots fight on, with other dice, from where a record has stopped.

    Its answers must fit the rules, as those of `resuming.fitted` do.
    """
    if record.result or not record.stages:
        return record.result or fight(engine, seed, seats)
    stage = record.stages[-1]
    state, number = _decoded(engine, stage), len(record.stages) - 1
    return _finish(engine, state, seed, Players(tuple(seats)), number, stage.answers)


def _finish(
    engine: Engine[Any],
    state: Any,
    seed: int,
    players: Players,
    first: int,
    given: Sequence[Answer],
) -> Result:
    for number in range(first, MAX_STAGES):
        if result := engine.stage(Table(engine, state, (seed, number), players, given), state):
            return result
        given = ()
    raise AssertionError("the battle does not end")


def advance(
    engine: Engine[Any],
    record: Record,
    players: Players,
    answers: Sequence[Answer] = (),
    stop: Callable[[], bool] = lambda: False,
) -> PausedBattle:
    """Take a person's answers, and play on until a person is needed or the battle is over.

    An answer that does not fit is refused. `stop` is asked between stages.
    """
    stages = list(record.stages) or [Stage(_encoded(engine.start()))]
    shown = reduce(after_frame, (frame for s in stages[:-1] for frame in s.frames), BLANK)
    if record.result:
        if answers:
            raise Refusal("the battle is over")
        return PausedBattle(record, None, reduce(after_frame, stages[-1].frames, shown))
    if answers:
        last = stages[-1]
        places = (*last.by_people, len(last.answers))
        stages[-1] = replace(last, answers=(*last.answers, *answers), by_people=places)
    while len(stages) < MAX_STAGES:
        stage = stages[-1]
        state = _decoded(engine, stage)
        camera = _Camera(engine, state, stage.frames, shown)
        seeds = (record.setup.seed, len(stages) - 1)
        table = Table(engine, state, seeds, players, stage.answers, camera.beat)
        table.narrating = not stage.frames
        try:
            result = engine.stage(table, state)
        except Waiting as waiting:
            # Dice that were entered for part of a roll are kept.
            given = max(tuple(table.answers), stage.answers, key=len)
            stages[-1] = replace(stage, answers=given, frames=tuple(camera.frames))
            now = replace(record, stages=tuple(stages))
            asked = (waiting.question, waiting.side, tuple(table.lines))
            return PausedBattle(now, state, engine.picture(state), *asked)
        if len(table.answers) < len(stage.answers):
            raise Refusal("that answers no question that was asked")
        camera.beat(table)
        shown = camera.shown
        stages[-1] = replace(stage, answers=tuple(table.answers), frames=tuple(camera.frames))
        if not result:
            stages.append(Stage(_encoded(state)))
        if result or stop():
            return PausedBattle(Record(record.setup, tuple(stages), result), state, shown)
    raise Refusal("the battle has gone on for too long")


def undone(record: Record) -> Record:
    """The record as it was before a person's last answer."""
    number = max(n for n, stage in enumerate(record.stages) if stage.by_people)
    return rewound(record, number, record.stages[number].by_people[-1])


def as_one_step(before: Record, after: Record) -> Record:
    """`after`, with all that people answered in the last stage of `before` undone together."""
    number = len(before.stages) - 1
    stages, kept = list(after.stages), len(before.stages[number].by_people) + 1
    stages[number] = replace(stages[number], by_people=stages[number].by_people[:kept])
    return replace(after, stages=tuple(stages))


def rewound(record: Record, stage: int, answers: int = 0) -> Record:
    """The record up to some of one stage's answers."""
    last = record.stages[stage]
    frames = tuple(frame for frame in last.frames if answers and frame.answers <= answers)
    by_people = tuple(place for place in last.by_people if place < answers)
    cut = Stage(last.position, last.answers[:answers], frames, by_people)
    return Record(record.setup, (*record.stages[:stage], cut))


class _Camera:
    """Takes a frame at each beat. The beats that have theirs already are run without narration."""

    def __init__(
        self, engine: Engine[Any], state: Any, taken: Sequence[Frame], shown: Picture
    ) -> None:
        self.frames = list(taken)
        self.shown = reduce(after_frame, taken, shown)
        self._engine, self._state = engine, state
        self._beats = 0

    def beat(self, table: Table) -> None:
        self._beats += 1
        if self._beats > len(self.frames):
            picture = self._engine.picture(self._state)
            self.frames.append(frame_between(self.shown, picture, len(table.answers), table.lines))
            self.shown = after_frame(self.shown, self.frames[-1])
            table.lines.clear()
        table.narrating = self._beats >= len(self.frames)


def _encoded(state: Any) -> str:
    return msgspec.json.encode(state).decode()


def _decoded(engine: Engine[Any], stage: Stage) -> Any:
    try:
        return msgspec.json.decode(stage.position, type=engine.state_type)
    except msgspec.DecodeError as error:
        raise Refusal(f"the battle's position cannot be read ({error})") from error
