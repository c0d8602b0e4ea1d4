"""The facts that a league's journal stores.

Their formats are permanent (see core/journal.py). `league/__init__.py` says how to add one.
A side is known by its `id`, and a figure by its side and its unit's `key`. Neither is ever reused.
"""

from typing import Annotated, Literal

from msgspec import Struct, field

from crusade_manager.core.fields import About, fields_of
from crusade_manager.core.lists import MAX_LIMIT, ArmyList, Unit
from crusade_manager.core.packs import Tables
from crusade_manager.league.growth_facts import (
    Advance,
    Bill,
    Earned,
    Freed,
    LedgerLine,
    Outcome,
    OutcomeApplied,
    Stored,
    StoryWritten,
)
from crusade_manager.league.growth_terms import GrowthTerms
from crusade_manager.league.map_facts import Granted, MapDrawn, MapEdited
from crusade_manager.league.scenarios import Scenario, versus

Fate = Literal["ready", "misses-next-game", "dead"]
FATES: dict[Fate, str] = {
    "ready": "Fit",
    "misses-next-game": "Misses the next game",
    "dead": "Dead",
}
FIRST_HIRED = 1_000_000
"""Keys from here up are of figures hired for one game, who take no test and leave no record."""
ANY_MEDIC = -1
"""In a draft's `Loss.medic`, whichever Medic is free."""
MAX_VP = 9_999
MAX_ROUNDS = 99
SEASON = "The season"
"""The group of the terms that set a season's length."""
_SCORING, _RECRUITING = "Scoring (our estimates)", "Recruiting (our estimates)"


class AgreedTerms(Struct, frozen=True, kw_only=True, tag="terms"):
    """What the players have agreed, from here on."""

    limit: Annotated[int, About("Points limit", "For one game.", low=1, high=MAX_LIMIT)]
    win: Annotated[int, About("Points for a win", group=_SCORING)] = 3
    draw: Annotated[int, About("Points for a draw", group=_SCORING)] = 1
    loss: Annotated[int, About("Points for a loss", group=_SCORING)] = 0
    bye: Annotated[int, About("Points for a bye", group=_SCORING)] = 0
    kill_vp: Annotated[int, About("VP for each enemy taken out", low=0, group=_SCORING)] = 1
    objective_vp: Annotated[int, About("VP for the objective", low=0, group=_SCORING)] = 10
    recruiting: Annotated[
        bool, About("Sides may recruit and re-equip between games", group=_RECRUITING)
    ] = True
    reserve: Annotated[
        int,
        About(
            "Reserves", "Points that a side may hold beyond the limit.", 0, 9999, group=_RECRUITING
        ),
    ] = 0
    growth: Annotated[
        int,
        About("Budget growth", "Points that each game adds to it.", 0, 999, group=_RECRUITING),
    ] = 0
    options: tuple[str, ...] = ()
    """The ids of the house rules that every side plays by."""
    notes: str = ""
    survival: tuple[Fate, ...] = ()
    """The fate for each face of a D6, in a game that has no survival test of its own."""
    rounds: Annotated[
        int,
        About("Rounds", "0 for a season with no set length.", 0, MAX_ROUNDS, group=SEASON),
    ] = 0
    final: Annotated[bool, About("The top two play a final for the title", group=SEASON)] = False
    dates: tuple[str, ...] = ()
    """The ISO date of each round, from the first. One may be blank."""
    growth_terms: GrowthTerms = GrowthTerms()

    def limit_in(self, round_number: int) -> int:
        """The points that a side may field in this round."""
        return min(self.limit + self.growth_terms.limit_rise * (round_number - 1), MAX_LIMIT)

    def date_of(self, round_number: int) -> str:
        return self.dates[round_number - 1] if 0 < round_number <= len(self.dates) else ""


_NOT_ON_FORM = ("options", "notes", "survival", "dates", "growth_terms")
TERMS_FIELDS = tuple(f for f in fields_of(AgreedTerms) if f.key not in _NOT_ON_FORM)
"""The terms that the players fill in on a form."""


class Enlisted(Stored, frozen=True, kw_only=True):
    """One figure or vehicle, with its price as it was. Its marks hold what they add to that."""

    unit: Unit
    type_name: str
    points: int
    vehicle: bool = False
    ally: bool = False
    shared: int = 0
    """The part of its points that it pays for its whole side, as an Agent does for a god."""

    @property
    def name(self) -> str:
        return self.unit.name.strip() or self.type_name

    @property
    def name_and_type(self) -> str:
        """Its name, with its type unless the name says that."""
        name = self.name
        return name if name.startswith(self.type_name) else f"{name} ({self.type_name})"

    @property
    def own_points(self) -> int:
        """The points that leave its side's value with it."""
        return self.points - self.shared


class Prices(Stored, frozen=True, kw_only=True):
    """The builder's prices for a side, as they were."""

    shared: int = 0
    """The price of what the whole side has, such as a god, whether or not a figure pays it."""
    figures: tuple[Enlisted, ...] = ()
    """In a fact, only those whose price changed though they did not."""

    @property
    def total(self) -> int:
        return self.shared + sum(figure.own_points for figure in self.figures)


class Joined(Stored, frozen=True, kw_only=True, tag="joined"):
    """A side joins, with a copy of its list."""

    side: int
    army: ArmyList
    """The side's list, without its units."""
    figures: tuple[Enlisted, ...]
    leader: int = 0
    player: str = ""
    shared: int = 0
    """As in `Prices`."""
    map: MapDrawn | None = None
    """A new map with room for it, in a league that has not begun to fight over its old one."""
    home: int = 0
    """Or else the territory that becomes its home."""
    bot: bool = False
    """The app runs it."""
    strength: int = 100
    """The share of the points limit, in percent, that it may field while the app runs it."""


class HandedOver(Stored, frozen=True, kw_only=True, tag="handed-over"):
    """The app runs a side from here on or, without `bot`, a person takes it back."""

    side: int
    bot: bool = False


class RosterChanged(Stored, frozen=True, kw_only=True, tag="refitted"):
    """A side recruits, dismisses or re-equips figures between games.

    It holds only what changed, so that it still applies when an earlier game is corrected.
    """

    side: int
    recruited: tuple[Enlisted, ...] = ()
    changed: tuple[Enlisted, ...] = ()
    dismissed: tuple[int, ...] = ()
    order: tuple[int, ...] = ()
    leader: int = 0
    army: ArmyList | None = None
    """The side's list without its units, if its options, notes or own entries changed."""
    reason: str = ""
    """The organiser's reason for waiving the league's limits."""
    prices: Prices | None = None
    bill: Bill | None = None
    """What it costs, or None in a league without a treasury."""
    told: tuple[str, ...] = ()
    """What became of each figure that was changed or dismissed, for the chronicle."""
    by_bot: bool = False
    """A bot made it. It then blocks no correction: a figure that has since died is passed over."""


class Renamed(Stored, frozen=True, kw_only=True, tag="renamed"):
    """A side changes its name or its player."""

    side: int
    name: str
    player: str = ""


class Retired(Stored, frozen=True, kw_only=True, tag="retired"):
    """A side leaves the league or, with `back`, returns to it."""

    side: int
    back: bool = False


class Adjusted(Stored, frozen=True, kw_only=True, tag="adjusted"):
    """The organiser's ruling. The numbers are added to what the side has."""

    side: int
    reason: str
    vp: int = 0
    points: int = 0
    budget: int = 0
    treasury: int = 0
    figure: int = 0
    fate: Fate = "ready"


class Noted(Stored, frozen=True, kw_only=True, tag="noted"):
    """A note for the chronicle, which changes nothing."""

    text: str


class Ruled(Stored, frozen=True, kw_only=True, tag="ruled"):
    """The organiser accepts or declines a proposal. What it did is in the facts that follow."""

    proposal: str
    """The proposal's id."""
    side: int
    title: str
    accepted: bool
    reason: str = ""
    entry: int = 0
    """The number of the first entry that it made or, for a game, of the one that records it."""


class ScenarioSaved(Stored, frozen=True, kw_only=True, tag="devised"):
    """A scenario of the players' own, new or in place of the one with its id."""

    scenario: Scenario


class Muster(Stored, frozen=True, kw_only=True):
    """Who takes the field: every fit figure but the benched, and any hired for this game."""

    side: int
    benched: tuple[int, ...] = ()
    hired: tuple[Unit, ...] = ()
    carried: Tables = field(default_factory=dict)
    """The home-made entries that the hired need."""
    leader: int = 0
    points: int = 0
    """What its own figures cost in a battle that was fought in the app. 0 to price them as now."""


class Fixture(Stored, frozen=True, kw_only=True, tag="fixture"):
    """A game that is planned, new or in place of the one with its id."""

    id: int
    sides: tuple[int, ...]
    round: int = 0
    scenario: str = ""
    defender: int = 0
    musters: tuple[Muster, ...] = ()
    """The musters of the sides that have chosen one."""
    final: bool = False
    """It decides the title, and adds nothing to the table."""
    attacker: int = 0
    """On a map, the side that attacks. Left out, `conquest.stake_of` gives the usual stake."""
    territory: int = 0
    """The id of the territory at stake. An attacker without one raids."""


class Paired(Stored, frozen=True, kw_only=True, tag="paired"):
    """A round's fixtures, and the side that has a bye."""

    fixtures: tuple[Fixture, ...]
    bye: int = 0
    round: int = 0
    """Its number. Left out, it is the round after the last that was paired."""
    absent: tuple[int, ...] = ()
    """The sides that were not there to be paired."""


class SeasonEnded(Stored, frozen=True, kw_only=True, tag="season-ended"):
    """The season ends, and any game that is still planned is called off."""


class SeasonBegun(Stored, frozen=True, kw_only=True, tag="season-begun"):
    """The next season begins, with a clean table. The wounded recover, and captives go home."""

    limit: int
    rounds: int = 0
    leaving: tuple[int, ...] = ()
    """The sides that retire instead of going on."""
    keep_owners: bool = False
    """The map stays as it was won, instead of going back to how it was dealt."""


class Cancelled(Stored, frozen=True, kw_only=True, tag="cancelled"):
    """A fixture is called off."""

    fixture: int


class Loss(Stored, frozen=True, kw_only=True):
    """A figure that was taken out. `results.settle` fills in its `name` and all after that."""

    figure: int
    by_side: int | None = None
    """0 if no side took it out. Left out, it is the opponent in a game of two."""
    by_figure: int = 0
    medic: int = 0
    """The key of the Medic who tended it. In a draft, `ANY_MEDIC` will do."""
    possessed: bool = False
    dice: tuple[int, ...] = ()
    scar_dice: tuple[int, ...] = ()
    name: str = ""
    by_name: str = ""
    infirmary: str = ""
    """The name of the territory that added 1 to its test."""
    fate: Fate = "ready"
    scar: Outcome | None = None


class SideResult(Stored, frozen=True, kw_only=True):
    """One side's part in a game. `results.settle` fills in its `name` and all after that."""

    muster: Muster
    losses: tuple[Loss, ...] = ()
    goals: dict[str, int] = field(default_factory=dict)
    override: int | None = None
    """Its whole score, in place of the one that is worked out."""
    awarded: int = 0
    """The VP that a battle in the app gave it beyond its kills and goals, as an umpire may."""
    deputy: int = 0
    """Who leads from now on, whenever its Leader cannot."""
    notes: str = ""
    honoured: int = 0
    """The key of the one figure that its player honours."""
    name: str = ""
    vp: int = 0
    working: str = ""
    fought: tuple[int, ...] | None = None
    """The keys of its own figures who took the field. Left out, all the fit but the benched."""
    prices: Prices | None = None
    """The prices that had changed by the time of the game, if any had."""
    underdog: bool = False
    experience: tuple[Earned, ...] = ()
    income: int = 0
    extra_income: tuple[LedgerLine, ...] = ()
    """What its territories and a raid added."""

    @property
    def side(self) -> int:
        return self.muster.side


class GameResult(Stored, frozen=True, kw_only=True, tag="played"):
    """One game, for all of its sides."""

    sides: tuple[SideResult, ...]
    scenario: str = ""
    scenario_name: str = ""
    winner: int = 0
    defender: int = 0
    fixture: int = 0
    source: str = ""
    """The id of the battle that it came from, which can be recorded only once."""
    day: str = ""
    notes: str = ""
    allied: bool = False
    """The sides fought together: with any `winner` they all won, and with none they all lost."""
    attacker: int = 0
    territory: int = 0
    """With `attacker`, as in `Fixture`."""
    territory_name: str = ""
    number: int = 0
    """Its number, if a game before it has been voided. Left out, it follows the last game's."""

    @property
    def title(self) -> str:
        """Its scenario and sides, as in "Assassination: A v B"."""
        return f"{self.scenario_name}: {self.side_names}"

    @property
    def side_names(self) -> str:
        return versus((result.name for result in self.sides), self.allied)

    def won_by(self, side: int) -> bool:
        return bool(self.winner) if self.allied else self.winner == side

    def result_for(self, side: int) -> Literal["win", "draw", "loss"]:
        if self.won_by(side):
            return "win"
        return "loss" if self.winner or self.allied else "draw"


Fact = (
    AgreedTerms | Joined | RosterChanged | Renamed | Retired | Adjusted | Noted | ScenarioSaved
    | Fixture | Paired | Cancelled | GameResult | SeasonEnded | SeasonBegun
    | Advance | OutcomeApplied | Freed | StoryWritten | MapDrawn | MapEdited | Granted
    | HandedOver | Ruled
)  # fmt: skip
Step = tuple[str, Fact]
"""A fact with its label."""
