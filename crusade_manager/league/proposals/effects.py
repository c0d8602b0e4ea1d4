"""What accepting a proposal would do, and what is needed to work that out."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from crusade_manager.core.dice import Seeded
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import Fact
from crusade_manager.league.proposals.choices import Proposal
from crusade_manager.league.proposals.names import Keys
from crusade_manager.league.state import LeagueJournal


class Case(Struct, frozen=True):
    """A proposal, and the journal that it is to follow."""

    proposal: Proposal
    journal: LeagueJournal
    context: LeagueContext
    keys: Keys
    entries: Mapping[str, int]
    """The number of the entry that each earlier proposal made or reported, by its id."""
    seed: str

    def dice(self) -> Seeded:
        """The dice for any roll that the proposal lacks. A preview gets the same ones."""
        return Seeded(f"{self.seed} {self.proposal.id}", narrating=False)


class Disagreement(Struct, frozen=True):
    """Two versions of one game, each in words."""

    points: Sequence[str]
    """What they differ in."""
    this: Sequence[str]
    other: Sequence[str]


class Effect(Struct, frozen=True):
    """What accepting a proposal does. With no facts and no revision, the league has it already."""

    label: str
    facts: Sequence[Fact] = ()
    lines: Sequence[str] = ()
    """What was chosen, in sentences."""
    note: str = ""
    """What its sender should be told, if it is accepted."""
    objection: str = ""
    """Why it no longer fits, though the organiser may accept it all the same."""
    doubt: str = ""
    """Why it is never accepted unasked, though it fits."""
    twin: int = 0
    """The number of the entry that records the same game."""
    revision: Fact | None = None
    """What is to stand in the twin's place."""
    disagreement: Disagreement | None = None
    """How it differs from the twin."""
