"""A battle as a run of steps, and what one viewer may see and read of them."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.battle.picture import UMPIRE, Picture
from crusade_manager.battle.record import BLANK, Record, Step
from crusade_manager.battle.record import steps as steps_of
from crusade_manager.battle.runner import PausedBattle
from crusade_manager.battle.table import LogLine


class Timeline(Struct, frozen=True):
    """A battle's present moment, with every step that led up to it."""

    moment: PausedBattle
    steps: tuple[Step, ...]
    secret_sides: frozenset[int]
    """The sides that have had secrets."""
    went_back: bool = False
    """A rule has changed under its answers, so that the last of them have been dropped."""
    unmoved: tuple[int, ...] = ()
    """The figures of a group that has just moved that could not, or that were not reached."""


class TurnHeading(Struct, frozen=True):
    """A heading in the log."""

    number: int

    @property
    def title(self) -> str:
        return f"Turn {self.number}" if self.number else "Before the battle"


def recorded_timeline(record: Record) -> Timeline:
    """A record as it can be watched, which needs no rules. Its moment asks nothing."""
    steps = tuple(steps_of(record))
    moment = PausedBattle(record, None, steps[-1].picture if steps else BLANK)
    return Timeline(moment, steps, _sides_with_secrets(steps))


def timeline_until(moment: PausedBattle) -> Timeline:
    """A moment's timeline.

    It has a last step for what has happened since the last frame, such as half of an attack.
    """
    steps, stages = tuple(steps_of(moment.record)), moment.record.stages
    if not steps or moment.lines or _sorted(steps[-1].picture) != _sorted(moment.picture):
        place = len(stages) - 1, len(stages[-1].answers)
        steps += (Step(*place, moment.lines, moment.picture, moment.picture.turn),)
    return Timeline(moment, steps, _sides_with_secrets(steps))


def _sorted(picture: Picture) -> Picture:
    return replace(picture, pieces=tuple(sorted(picture.pieces, key=lambda piece: piece.id)))


def log_of(steps: Sequence[Step], viewer: int | None) -> Iterator[TurnHeading | LogLine]:
    """The steps' lines under their turns' headings, without those secret from the viewer."""
    turn = None
    for step in steps:
        for line in step.lines:
            if not line.secret or viewer is UMPIRE or viewer == line.side:
                if turn != step.turn:
                    turn = step.turn
                    yield TurnHeading(turn)
                yield line


def _sides_with_secrets(steps: Sequence[Step]) -> frozenset[int]:
    sides = {line.side for step in steps for line in step.lines if line.secret}
    board = None
    for picture in (step.picture for step in steps):
        sides.update(piece.secret for piece in picture.pieces if piece.secret is not None)
        sides.update(zone.secret for zone in picture.zones if zone.secret is not None)
        if picture.board and picture.board is not board:
            board = picture.board
            sides.update(f.secret for f in board.features if f.secret is not None)
    return frozenset(sides)


def turn_starts(steps: Sequence[Step]) -> list[int]:
    """The number of each turn's first step."""
    turns = [step.picture.turn for step in steps]
    return [number for number, turn in enumerate(turns) if not number or turn != turns[number - 1]]
