"""The pack's records for an assault: the Exploration cards, and the boxes of the two boards."""

from typing import Annotated, Literal

from crusade_manager.core.catalogue import Entry
from crusade_manager.core.fields import About
from crusade_manager.games.asc.assault.engagement import Objective

CardSort = Literal[
    "passage", "blocked", "duct", "ambush", "trap", "artifact", "stranger", "objective"
]
Rank = Literal["assault", "recon", "second-wave", "first-wave", "ambush"]
PRIMARIES: tuple[Objective, ...] = ("energy-cortex", "sensory-cluster", "respiratory-vent")
PRIMARY_VP, SECONDARY_VP = 30, 10


class ExplorationCard(Entry, frozen=True, kw_only=True):
    """One kind of card in the Exploration decks, and how many of it there are."""

    sort: Annotated[CardSort, About("Is a")] = "passage"
    objective: Annotated[
        Objective, About("Objective", "Counts only if the card is an objective.")
    ] = "hive-mind-synapse"
    count: Annotated[
        int, About("In the deck", "How many copies of this card the deck has.", 0, 60)
    ] = 1

    @property
    def primary(self) -> bool:
        return self.sort == "objective" and self.objective in PRIMARIES

    @property
    def vp(self) -> int:
        """What it scores, if it is an objective."""
        return PRIMARY_VP if self.primary else SECONDARY_VP

    @property
    def ordinary(self) -> bool:
        """Whether it may lie in any deck, as Ducts and Primary Objectives may not."""
        return self.sort != "duct" and not self.primary


class BoxLimit(Entry, frozen=True, kw_only=True):
    """How many counters the boxes of one rank hold."""

    rank: Annotated[Rank, About("Box", "Each line of attack has one such box.")] = "assault"
    holds: Annotated[int, About("Holds", "How many counters fit in it.", 1, 24)] = 1
