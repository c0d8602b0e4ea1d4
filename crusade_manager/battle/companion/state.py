"""The marks as they are stored, and the position that reads and changes them."""

from collections.abc import Iterator

from msgspec import Struct, field
from msgspec.structs import replace

from crusade_manager.battle.companion.cards import MOVED, OUT, Figure, Marked
from crusade_manager.battle.companion.rules import Change, Companion, Reminder
from crusade_manager.battle.orders import Order
from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.battle.table import LogLine
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted

_UNMARKED = Marked()


class State(Struct, omit_defaults=True):
    """All that changes in a companion game."""

    turn: int = 1
    marked: dict[int, Marked] = field(default_factory=dict)
    """By the card's id."""
    groups: list[str] = field(default_factory=list)
    """Those that have been brought in."""
    rolling: Order | None = None
    """The attack whose dice are only partly entered."""


class Position:
    """A state with its cards. Whatever changes it is told in `lines`."""

    def __init__(self, companion: Companion, state: State) -> None:
        self.companion, self.state = companion, state
        self.lines: list[LogLine] = []

    @property
    def figures(self) -> list[Figure]:
        """Those whose cards are on show, in the game or out of it."""
        shown = ("", *self.state.groups)
        return [self.figure(c.id) for c in self.companion.cards.values() if c.group in shown]

    def figure(self, number: int) -> Figure:
        """The figure with this id. Refuses one whose card is not on show."""
        card = self.companion.cards.get(number)
        if card is None or (card.group and card.group not in self.state.groups):
            raise Refusal("that figure is not on the table")
        return Figure(card, self.state.marked.get(number, _UNMARKED))

    def waiting_groups(self, side: int) -> list[str]:
        """A side's groups that have yet to be brought in: the first for each label."""
        found: dict[str, str] = {}
        for card in self.companion.cards.values():
            if card.side == side and card.group not in ("", *self.state.groups):
                found.setdefault(self.companion.group_label(card.group), card.group)
        return [found[label] for label in sorted(found)]

    def cover_of(self, figure: Figure) -> str:
        """The label of a figure's cover, or "" in the open."""
        cover = self.companion.covers.get(figure.marked.cover)
        return cover[0] if cover and figure.marked.cover else ""

    def reminders(self) -> Iterator[Reminder]:
        """What to remember in this turn."""
        companion, left = self.companion, [figure for figure in self.figures if not figure.out]
        for number, side in enumerate(companion.setup.sides):
            if not self.waiting_groups(number) and all(f.card.side != number for f in left):
                yield Reminder(f"{side.name} has nobody left.")
        if self.state.turn >= companion.last_turn:
            yield Reminder(f"The game ends after turn {companion.last_turn}.")
        yield from companion.reminders(left)

    def losses(self) -> Iterator[str]:
        """A sentence for each side on what it has lost."""
        for number, side in enumerate(self.companion.setup.sides):
            out = [f.card for f in self.figures if f.out and f.card.side == number]
            worth = sum(card.points for card in out)
            lost = counted(len(out), "figure") if out else "nobody"
            yield f"{side.name} lost {lost}{f', worth {worth} points' if worth else ''}."

    def yet_to_move(self, side: int | None = None) -> list[Figure]:
        """The figures in the game that are not marked as moved, of one side or of all."""
        unmoved = (f for f in self.figures if not f.out and not f.has(MOVED.key))
        return [figure for figure in unmoved if side in (None, figure.card.side)]

    def are_enemies(self, first: Figure, second: Figure) -> bool:
        sides = {first.card.side, second.card.side}
        return len(sides) > 1 and (NEUTRAL in sides or not self.companion.allied)

    def say(self, text: str, side: int) -> None:
        self.lines.append(LogLine(text, side))

    def put(self, figure: Figure, key: str, count: int) -> None:
        """Set how many of a mark a figure has, without telling it."""
        marks = {k: n for k, n in {**figure.marked.marks, key: count}.items() if n}
        self.state.marked[figure.id] = replace(figure.marked, marks=marks)

    def apply(self, change: Change, by: int = 0) -> None:
        """Make a change as far as the card has room for it. `by` gets the credit for a kill."""
        figure = self.figure(change.figure)
        if (mark := figure.card.mark(change.mark)) is None:
            return
        count = max(0, min(figure.count(mark.key) + change.count, mark.most))
        if count == figure.count(mark.key):
            return
        self.put(figure, mark.key, count)
        told = mark.sentence(figure.name, count)
        if mark == OUT:
            killer = self.figure(by) if by and count else None
            self.state.marked[figure.id] = replace(self.state.marked[figure.id], by=by * count)
            told = f"{figure.name} is taken out by {killer.name}." if killer else told
        self.say(told, figure.card.side)
        if mark.fatal and mark.most in (count, figure.count(mark.key)):
            self.apply(Change(figure.id, OUT.key, change.count), by)
