"""What one game brings to a league."""

from collections.abc import Callable

from msgspec import Struct

from crusade_manager.core.catalogue import Catalogue, Entry
from crusade_manager.core.dice import D6, Source
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.league.facts import AgreedTerms, Fate, Loss

ESTIMATED_SURVIVAL: tuple[Fate, ...] = (
    "dead", "misses-next-game", "misses-next-game", "ready", "ready", "ready",
)  # fmt: skip


class FigureTraits(Struct, frozen=True, kw_only=True):
    """What a league needs to know about a figure."""

    leads: bool = False
    medic: bool = False
    ally: bool = False
    possessable: bool = False
    may_lead: bool = False
    shared: int = 0
    """The part of its price that it pays for its whole list."""
    test: str = ""
    """What bears on its survival, in a few words."""
    stats: dict[str, str] = {}
    """Each of its game's `LeagueOptions.stats` as it is shown, by key."""
    abilities: frozenset[str] = frozenset()
    """The ids of all that it has, however it came by them."""


def _by_table(
    dice: Source, terms: AgreedTerms, catalogue: Catalogue, army: ArmyList, unit: Unit, loss: Loss
) -> Fate:
    """The fate of a lost figure, by one D6 on the league's survival table."""
    face = dice.die(D6, "Survival roll")
    if loss.infirmary:
        rolled, face = face, min(face + 1, 6)
        dice.say("{} + 1 counts as {} on the league's table (our estimate).", rolled, face)
    else:
        dice.say("{} on the league's table (our estimate).", face)
    return (terms.survival or ESTIMATED_SURVIVAL)[face - 1]


class LeagueOptions(Struct, frozen=True, kw_only=True):
    """The parts of a league that differ from game to game.

    The defaults suit a game whose rulebook has no campaign rules.
    """

    game: str
    traits: Callable[[Catalogue, ArmyList], dict[int, FigureTraits]]
    stats: dict[str, str]
    """The label of each stat that an advance or a scar can change, by its key."""
    derived_stats: tuple[str, ...] = ()
    """The labels of the builder's other stats, which only an ability can change."""
    better_when_lower: frozenset[str] = frozenset()
    """The keys of the stats whose number falls as they improve."""
    abilities: Callable[[Catalogue], tuple[Entry, ...]]
    """The abilities that a table can give."""
    gear_role: Callable[[Entry], str] = lambda _: ""
    """What a piece of gear is for. A bot trades up within a role, and leaves gear that has none."""
    bionics: str = ""
    """The id of the ability that mends a worse stat, if the rulebook has one."""
    survive: Callable[[Source, AgreedTerms, Catalogue, ArmyList, Unit, Loss], Fate] = _by_table
    survival: tuple[Fate, ...] = ESTIMATED_SURVIVAL
    """The table that a league starts with. Empty if `survive` needs none."""
    survival_rule: str = ""
    """What `survive` does, in words for a result slip, if it needs no table."""
    house_rules: Callable[[Catalogue], tuple[Entry, ...]] = lambda _: ()
    """The list options that a league sets for all of its sides."""
    excused: frozenset[str] = frozenset()
    """The codes of the problems that come of being led by a stand-in. See `Omissions.problems`."""
    excused_absences: frozenset[str] = frozenset()
    """The codes of the problems that are excused if a figure who is absent would mend them."""
    any_scenario: bool = True
    """A result may name a scenario that the league does not have."""
