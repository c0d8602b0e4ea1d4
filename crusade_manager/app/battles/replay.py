"""A battle as a run of steps, and what one viewer may see and read of them."""

from collections.abc import Iterable, Iterator, Sequence
from math import dist

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.battle.orders import Order
from crusade_manager.battle.picture import UMPIRE, Picture, as_seen
from crusade_manager.battle.record import BLANK, Record, Step
from crusade_manager.battle.record import steps as steps_of
from crusade_manager.battle.runner import PausedBattle
from crusade_manager.battle.table import Attack, LogLine
from crusade_manager.core.words import listed

_SAME_PLACE = 0.05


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
    cut_short: bool = False
    """The group stopped before each of them had tried to move."""


class TurnHeading(Struct, frozen=True):
    """A heading in the log."""

    number: int

    @property
    def title(self) -> str:
        return f"Turn {self.number}" if self.number else "Before the battle"


def recorded_timeline(record: Record) -> Timeline:
    """A record as it can be watched, which needs no rules. Its moment asks nothing."""
    steps = _without_waiting_shots(steps_of(record))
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
    steps = _without_waiting_shots(steps)
    return Timeline(moment, steps, _sides_with_secrets(steps))


def _without_waiting_shots(steps: Iterable[Step]) -> tuple[Step, ...]:
    """The steps, without the lines of declared shots once the first of those has been rolled.

    Those that are left are other figures' shots, and would be taken for the one that is told.
    """
    kept, before, rolling = [], 0, False
    for step in steps:
        zones = step.picture.zones
        waiting = sum(zone.is_declared_shot for zone in zones)
        rolling, before = waiting > 0 and (rolling or waiting < before), waiting
        if rolling:
            rest = tuple(zone for zone in zones if not zone.is_declared_shot)
            step = replace(step, picture=replace(step.picture, zones=rest))
        kept.append(step)
    return tuple(kept)


def marked_orders(step: Step, lines: Sequence[LogLine]) -> tuple[Order, ...]:
    """What to mark on the board while `lines` are told of a step: who acts, and on whom or where.

    Attacks are those that the lines tell, and not those that were ordered: a shot may be rolled
    long after its order, or be a reaction to another's. A line that was stored without its attack
    gets the arrow of an order only if it names both pieces.
    """
    attacks = [line.attack for line in lines if line.attack]
    if attacks or not lines:
        return tuple(Order("attack", each.actor, each.target, each.at) for each in attacks)
    names = {piece.id: piece.name for piece in step.picture.pieces}

    def is_told(order: Order) -> bool:
        pair = names.get(order.actor), names.get(order.target)
        return any(all(name and name in line.text for name in pair) for line in lines)

    return tuple(replace(o, at=None) for o in step.orders if not o.target or is_told(o))


def declared_shots(step: Step, viewer: int | None) -> Iterator[LogLine]:
    """A caption for each shot that is declared in a step. The log tells it when it is rolled."""
    seen = as_seen(step.picture, viewer)
    aimed_at = [zone.at for zone in seen.zones if zone.is_declared_shot]
    pieces = {piece.id: piece for piece in seen.pieces}
    for order in step.orders:
        actor, target = pieces.get(order.actor), pieces.get(order.target)
        end = order.at or (target.at if target else None)
        if actor and end and any(dist(end, at) < _SAME_PLACE for at in aimed_at):
            told = f"{actor.name} aims at {target.name if target else 'a place'}."
            yield LogLine(told, actor.side, attack=Attack(actor.id, order.target, order.at))


def silent_caption(before: Picture, seen: Picture) -> str:
    """What to say of a step that has no line for its viewer."""
    if seen.when != before.when:
        return f"On to {seen.when[:1].lower()}{seen.when[1:]}."
    places = {piece.id: piece.at for piece in before.pieces}
    if placed := [p.name for p in seen.pieces if p.at and p.at != places.get(p.id)]:
        return f"Now in place: {listed(placed)}."
    return "Nothing moves, and nobody is attacked."


def with_the_fallen(step: Step) -> Picture:
    """A step's picture with those that fall in it still in place, for its arrows to end on."""
    falls = {line.fall.piece: line.fall.at for line in step.lines if line.fall}
    pieces = (
        replace(p, at=p.at or falls[p.id]) if p.id in falls else p for p in step.picture.pieces
    )
    return replace(step.picture, pieces=tuple(pieces))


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
