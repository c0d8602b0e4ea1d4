"""The terms by which figures and sides grow. No rulebook gives them, so all are estimates."""

import re
from functools import cache, partial
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import About, fields_of
from crusade_manager.league.tables import EXPERIENCE, TREASURY, RollTable

MAP = "The map"
"""The group of the terms by which sides fight over territories."""
_experience = partial(About, low=0, group="Experience")
_advances = partial(About, low=0, group="Advances")
_scars = partial(About, low=0, group="Scars")
_treasury = partial(About, low=0, high=999, group="The treasury")
_limit = partial(About, low=0, high=999, group="The points limit")
_underdog = partial(About, low=0, group="The underdog")
_map = partial(About, low=0, group=MAP)


@cache
def read_thresholds(text: str) -> tuple[int, ...]:
    """The numbers in text such as "3, 7, 12". Refuses any that do not rise."""
    words = re.findall(r"[^\s,;]+", text)
    numbers = tuple(int(word) for word in words if re.fullmatch(r"[0-9]{1,3}", word))
    if len(numbers) < len(words) or any(
        a >= b for a, b in zip((0, *numbers), numbers, strict=False)
    ):
        raise Refusal("give rising numbers from 1 to 999, as in 3, 7, 12")
    return numbers


class OwnCounter(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A number of the organiser's naming, which each figure or each side keeps."""

    id: str
    name: str
    for_side: bool = False


class GrowthTerms(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Which parts of growth a league uses, and their numbers. With all off, it is by the book.

    The defaults are not stored, so they are permanent.
    """

    experience: Annotated[bool, _experience("Figures earn experience")] = False
    xp_fought: Annotated[int, _experience("For fighting and not being lost")] = 1
    xp_kill: Annotated[int, _experience("For each enemy taken out")] = 1
    xp_dearer_kill: Annotated[int, _experience("Or, if that enemy was dearer")] = 2
    xp_honour: Annotated[int, _experience("For the figure that its player honours")] = 2
    xp_grudge: Annotated[int, _experience("For settling a grudge")] = 2

    advances: Annotated[bool, _advances("Experience brings advances")] = False
    advance_at: Annotated[
        str, _advances("An advance comes at", "Totals of experience.", parse=read_thresholds)
    ] = "3, 7, 12, 18, 25"
    stat_cap: Annotated[int, _advances("Most advances to one stat", high=9)] = 2

    scars: Annotated[bool, _scars("A figure that misses a game rolls for a scar")] = False
    captives: Annotated[bool, _scars("Figures can be captured")] = True
    ransom_percent: Annotated[
        int, _scars("Usual ransom (%)", "Of the captive's price.", high=999)
    ] = 50
    bionics_price: Annotated[
        int, _scars("Price of Bionics", "Where the rulebook gives none.", high=999)
    ] = 7

    treasury: Annotated[bool, _treasury("Recruits and gear are paid from a treasury")] = False
    income_win: Annotated[int, _treasury("Income for a win")] = 30
    income_draw: Annotated[int, _treasury("Income for a draw")] = 25
    income_loss: Annotated[int, _treasury("Income for a loss")] = 20
    income_bye: Annotated[int, _treasury("Income for a bye")] = 20
    refund_percent: Annotated[
        int, _treasury("Refund for the dismissed (%)", "Of what was paid.", high=100)
    ] = 50

    limit_rise: Annotated[
        int, _limit("Rise in each round", "Added to the points that may be fielded.")
    ] = 0

    underdog: Annotated[bool, _underdog("The weaker side may hire for one game")] = False
    underdog_percent: Annotated[
        int, _underdog("It is weaker by at least (%)", "Of its opponent's points.", low=1)
    ] = 10
    xp_underdog: Annotated[int, _underdog("Extra experience for its survivors")] = 1

    conquest: Annotated[bool, _map("Games are fought for territories on a map")] = False
    territory_decides: Annotated[
        bool, _map("Territories decide the season, before league points")
    ] = True
    raid_income: Annotated[int, _map("Income from a raid that is won", high=999)] = 10
    boon_income: Annotated[int, _map("Boon: income", "From each game or bye.", high=999)] = 5
    boon_recruit: Annotated[int, _map("Boon: points off a recruit", high=999)] = 5
    boon_xp: Annotated[int, _map("Boon: extra experience", "For the honoured figure.")] = 1
    boon_muster: Annotated[int, _map("Boon: larger muster", "In points.", high=999)] = 10
    boon_vp: Annotated[int, _map("Boon: VP in a favoured scenario")] = 2

    tables: tuple[RollTable, ...] = ()
    """The organiser's own tables, and any of the game's that have been edited."""
    counters: tuple[OwnCounter, ...] = ()

    @property
    def thresholds(self) -> tuple[int, ...]:
        """The experience at which each advance comes. Empty if the league has no advances."""
        return read_thresholds(self.advance_at) if self.experience and self.advances else ()

    @property
    def has_honours(self) -> bool:
        """Whether each side honours a figure after a game."""
        return self.experience and self.xp_honour != 0

    @property
    def counter_names(self) -> dict[str, str]:
        """The name of each counter that a table can add to, by its id."""
        own = {counter.id: counter.name for counter in self.counters}
        return {EXPERIENCE: "Experience", TREASURY: "Treasury"} | own

    def is_for_side(self, counter: str) -> bool:
        """Whether a counter is kept by each side, and not by each figure."""
        return counter == TREASURY or any(c.id == counter and c.for_side for c in self.counters)

    @property
    def rules(self) -> str:
        """The id in `RULE_SETS` that these terms come under."""
        if self.conquest:
            return "conquest"
        parts = (self.experience, self.scars, self.treasury, self.limit_rise, self.underdog)
        return "veterans" if any(parts) else "book"


GROWTH_FIELDS = tuple(f for f in fields_of(GrowthTerms) if f.key not in ("tables", "counters"))
"""The terms that the organiser fills in on a form."""


class RuleSet(Struct, frozen=True):
    """A set of terms to start a league from."""

    name: str
    about: str
    terms: GrowthTerms


_VETERANS = GrowthTerms(
    experience=True, advances=True, scars=True, treasury=True, limit_rise=10, underdog=True
)
RULE_SETS = {
    "book": RuleSet(
        "By the book",
        "Figures take the survival test, and sides recruit back up to the limit between games.",
        GrowthTerms(),
    ),
    "veterans": RuleSet(
        "Veterans",
        "Figures earn experience, advances and scars, and sides pay for recruits from a treasury.",
        _VETERANS,
    ),
    "conquest": RuleSet(
        "Conquest",
        "Veterans on a map: each game is fought for a territory, whose boon helps its owner.",
        replace(_VETERANS, conquest=True),
    ),
}
