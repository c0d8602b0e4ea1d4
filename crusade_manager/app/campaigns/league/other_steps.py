"""Steps for a league's Undo that change neither its journal nor a draft of a roster."""

from collections.abc import Callable
from typing import NamedTuple


class _Step(NamedTuple):
    label: str
    do: Callable[[], None]
    undo: Callable[[], None]
    place: object


class OtherSteps:
    """Keeps such steps in order among the rest.

    `place` says how far the league's other histories have come. A step can be reversed only there.
    """

    def __init__(self, place: Callable[[], object]) -> None:
        self._place = place
        self._done: list[_Step] = []
        self._undone: list[_Step] = []

    def do(self, label: str, do: Callable[[], None], undo: Callable[[], None]) -> None:
        self._undone = [_Step(label, do, undo, self._place())]
        self.redo()

    @property
    def undo_label(self) -> str:
        return self._label(self._done)

    @property
    def redo_label(self) -> str:
        return self._label(self._undone)

    # A step moves before it runs, since what it stores makes the window ask for the labels.

    def undo(self) -> None:
        self._undone.append(self._done.pop())
        self._undone[-1].undo()

    def redo(self) -> None:
        self._done.append(self._undone.pop())
        self._done[-1].do()

    def _label(self, steps: list[_Step]) -> str:
        return steps[-1].label if steps and steps[-1].place == self._place() else ""
