"""The facts of growth, and the parts of it that a game's result and a change of roster hold.

Like those in `facts.py`, their formats are permanent.
"""

from msgspec import Struct

from crusade_manager.core.careers import Mark, MarkKind
from crusade_manager.league.tables import Effects


class Stored(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """The base of every fact and of its parts. They form no cycle, so the collector skips them."""


class Foe(Stored, frozen=True, kw_only=True):
    """Whoever took a figure out: a side and, if it is known, one of its figures."""

    side: int
    figure: int = 0
    name: str


class Outcome(Effects, frozen=True, kw_only=True):
    """A table's row or a ruling as it applied to one figure or side, with only what took effect."""

    kind: MarkKind = "other"
    dice: tuple[int, ...] = ()
    words: str = ""
    """Its lasting effects, apart from a grudge."""
    changes: tuple[str, ...] = ()
    """All that it did, such as "FV +2 → +3"."""
    points: int = 0
    """What it added to the figure's price."""
    foe: Foe | None = None
    """The captor, or the object of the grudge."""

    @property
    def mark(self) -> Mark:
        """What a list knows of it."""
        grudge = f"Holds a grudge against {self.foe.name}." if self.grudge and self.foe else ""
        return Mark(
            kind=self.kind,
            name=self.name,
            text=" ".join(filter(None, (self.words, grudge, self.text))),
            steps=tuple(self.stats.items()),
            abilities=self.abilities,
            points=self.points,
        )

    @property
    def line(self) -> str:
        """Its name and what it did, as in "Brawler: FV +2 → +3, price 21 → 22"."""
        return f"{self.name}: {', '.join(self.changes)}" if self.changes else self.name

    def avenged_by(self, side: int, figure: int) -> bool:
        """Whether it is a grudge that is settled by taking out this figure."""
        foe = self.foe
        return self.grudge and foe is not None and foe.side == side and foe.figure in (0, figure)


class Earned(Stored, frozen=True, kw_only=True):
    """The experience that one figure earned in a game."""

    figure: int
    name: str
    xp: int
    working: str
    avenged: bool = False
    """It settled a grudge."""


class LedgerLine(Stored, frozen=True, kw_only=True):
    """Points that came into a treasury or, if negative, went out."""

    points: int
    reason: str
    figure: int = 0
    """In a bill, the key of the figure that it is for."""


class StashItem(Stored, frozen=True, kw_only=True):
    """A piece of gear that a side owns and nobody carries."""

    id: str
    name: str


class Bill(Stored, frozen=True, kw_only=True):
    """What a change of roster does to a side's treasury and its stash."""

    lines: tuple[LedgerLine, ...] = ()
    stashed: tuple[StashItem, ...] = ()
    unstashed: tuple[StashItem, ...] = ()

    @property
    def total(self) -> int:
        """What the treasury gains, which is negative for a purchase."""
        return sum(line.points for line in self.lines)


class AboutFigure(Stored, frozen=True, kw_only=True):
    """The base of the facts about one figure. They still apply if a correction has killed it."""

    side: int
    figure: int
    name: str
    """The figure's name, as it was."""


class Advance(AboutFigure, frozen=True, kw_only=True, tag="advance"):
    """A figure's rolls for an advance and, once its player has chosen, the one that it keeps."""

    offered: tuple[Outcome, ...]
    kept: int | None = None
    """The index in `offered` of the one that it keeps, or None until its player has chosen."""


class OutcomeApplied(AboutFigure, frozen=True, kw_only=True, tag="outcome"):
    """A roll on one of the organiser's tables, a ruling or Bionics. Figure 0 is the whole side."""

    outcome: Outcome
    removes: str = ""
    """The name of a mark that the figure loses, if it has one."""
    removes_nth: int = 0
    """Which of its marks of that name, from 0."""
    reason: str = ""
    table: str = ""
    """The id of the table that was rolled on."""


class Freed(AboutFigure, frozen=True, kw_only=True, tag="freed"):
    """A captive goes home. If a correction has undone its capture, no ransom is paid."""

    ransom: int = 0


class StoryWritten(AboutFigure, frozen=True, kw_only=True, tag="story"):
    """A figure's story, in place of any earlier one."""

    text: str
