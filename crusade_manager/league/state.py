"""A league as it stands. Only `fold` changes these."""

from collections import Counter
from collections.abc import Collection, Sequence
from copy import copy
from typing import TypeVar

from msgspec import Struct, field

from crusade_manager.core.careers import MarkKind
from crusade_manager.core.errors import Refusal
from crusade_manager.core.journal import Journal
from crusade_manager.core.lists import ArmyList
from crusade_manager.league.facts import (
    AgreedTerms,
    Enlisted,
    Fact,
    Fate,
    Fixture,
    GameResult,
    Paired,
)
from crusade_manager.league.growth_facts import Advance, Freed, LedgerLine, Outcome, StashItem
from crusade_manager.league.map_facts import Boon, Map, Territory
from crusade_manager.league.scenarios import Scenario


class Figure(Struct):
    """One of a side's figures, with its record."""

    enlisted: Enlisted
    status: Fate = "ready"
    games: int = 0
    kills: int = 0
    wounds: int = 0
    """The times that it was taken out and lived."""
    fell_in: int = 0
    """The number of the league's last game when it died."""
    fell_in_season: int = 0
    epitaph: str = ""
    xp: int = 0
    advances: int = 0
    """How many it has taken."""
    xp_spent: int = 0
    """The experience that its latest advance needed."""
    offer: Advance | None = None
    """An advance that has been rolled, and waits for its player to choose."""
    marks: list[Outcome] = []
    """Its advances, scars and other lasting changes, in the order in which it gained them."""
    counters: dict[str, int] = {}
    more_to_miss: int = 0
    """The games that it misses after the next."""
    captor: int = 0
    """The side that holds it. A captive misses every game until it is freed."""
    story: str = ""

    @property
    def key(self) -> int:
        return self.enlisted.unit.key

    @property
    def name(self) -> str:
        return self.enlisted.name

    @property
    def points(self) -> int:
        """Its price, with its marks."""
        return self.enlisted.points + sum(mark.points for mark in self.marks)

    @property
    def own_points(self) -> int:
        """The points that leave its side's value with it."""
        return self.points - self.enlisted.shared

    def advances_due(self, thresholds: Sequence[int]) -> int:
        """How many advances it has earned and not yet taken. The dead take none."""
        reached = sum(self.xp >= xp for xp in thresholds)
        return max(reached - self.advances, 0) if self.status != "dead" else 0

    def marks_named(self, kind: MarkKind) -> list[str]:
        """The names of its marks of one kind."""
        return [mark.name for mark in self.marks if mark.kind == kind]


class Side(Struct, kw_only=True):
    """One player's force, with its record this season. Its figures are held by key."""

    id: int
    army: ArmyList
    """Its list, without the units."""
    player: str = ""
    bot: bool = False
    """The app runs it."""
    strength: int = 100
    """The share of the points limit, in percent, that it may field while the app runs it."""
    living: dict[int, Figure] = {}
    fallen: dict[int, Figure] = {}
    dismissed: dict[int, Figure] = {}
    next_key: int = 1
    shared: int = 0
    """The price of what the whole side has, such as a god, which outlasts whoever paid it."""
    founder: int = 0
    """The Leader with whom it joined. 0 in a game without Leaders."""
    leader: int = 0
    deputy: int = 0
    retired: bool = False
    won: int = 0
    drawn: int = 0
    lost: int = 0
    byes: int = 0
    vp: int = 0
    conceded: int = 0
    """The VP of its best opponent in each game, added up."""
    extra_points: int = 0
    extra_budget: int = 0
    met: Counter[int] = field(default_factory=Counter)
    """How often it has played each other side."""
    progress: list[tuple[int, int]] = []
    """Its VP and value on joining, and after each of its games."""
    has_played: bool = False
    """Whether it has had a game, in any season."""
    income: int = 0
    """What it has earned this season, with any that it was given for joining late."""
    ledger: list[LedgerLine] = []
    stash: list[StashItem] = []
    counters: dict[str, int] = {}
    attacks: int = 0
    """The games on the map in which it was the attacker."""
    new_recruits: int = 0
    """How many it has recruited since its last game."""

    @property
    def treasury(self) -> int:
        """The points that it has to spend. A correction can leave it in debt."""
        return sum(line.points for line in self.ledger)

    @property
    def captives(self) -> list[Figure]:
        """Its figures that other sides hold."""
        return [figure for figure in self.living.values() if figure.captor]

    @property
    def name(self) -> str:
        return self.army.name

    @property
    def marked_name(self) -> str:
        """Its name, marked if the app runs it, for wherever sides are listed."""
        return f"{self.name} (bot)" if self.bot else self.name

    @property
    def with_player(self) -> str:
        """Its name with its player's or, if the app runs it, its `marked_name`."""
        return f"{self.name} ({self.player})" if self.player and not self.bot else self.marked_name

    def share_of(self, limit: int) -> int:
        """How much of a points limit it may field."""
        return limit * self.strength // 100 if self.bot else limit

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def value(self) -> int:
        """What its living figures cost as a list, in points."""
        return self.shared + sum(figure.own_points for figure in self.living.values())

    @property
    def fit(self) -> list[Figure]:
        return [figure for figure in self.living.values() if figure.status == "ready"]

    @property
    def wounded(self) -> list[Figure]:
        """The figures that miss the next game."""
        return [figure for figure in self.living.values() if figure.status != "ready"]

    @property
    def acting_leader(self) -> int:
        """The key of the figure that leads the next game, or 0."""
        return self.leader_among(self.fit)

    @property
    def figures(self) -> list[Figure]:
        """The living, and then the dead."""
        return [*self.living.values(), *self.fallen.values()]

    @property
    def everyone(self) -> list[Figure]:
        """The living, the dead, and then the dismissed."""
        return [*self.figures, *self.dismissed.values()]

    @property
    def on_record(self) -> list[Figure]:
        """`everyone`, apart from those who were dismissed before they had fought."""
        return [*self.figures, *(figure for figure in self.dismissed.values() if figure.games)]

    def figure(self, key: int) -> Figure:
        """The figure with this key, whether living, dead or dismissed."""
        found = self.living.get(key) or self.fallen.get(key) or self.dismissed.get(key)
        if found is None:
            raise Refusal("it names a figure that was never recruited", self.name)
        return found

    def leader_among(self, figures: list[Figure], chosen: int = 0) -> int:
        """The key of the one of `figures` who leads, or 0 in a game without Leaders.

        That is the Leader, or else the one chosen, the deputy or the dearest.
        """
        able = {f.key: f.points for f in figures if not f.enlisted.vehicle}
        if not self.leader or not able:
            return 0
        named = (key for key in (self.leader, chosen, self.deputy) if key in able)
        return next(named, 0) or max(able, key=able.__getitem__)


class PlayedGame(Struct, frozen=True):
    """A recorded game, with its place in the league."""

    number: int
    season: int
    round: int
    final: bool
    result: GameResult


class Rescue(Struct, frozen=True):
    """A captive that came home because its side beat the captor."""

    game: GameResult
    side: int
    name: str
    captor: int


class Takeover(Struct, frozen=True):
    """A territory passes from `loser` to `side`. Either is 0 for nobody."""

    season: int
    round: int
    territory: int
    side: int
    loser: int
    game: int
    """The number of the game in which it was won, or 0."""


class Calendar(Struct, frozen=True):
    """A season's pairings by round, and the terms that hold its dates."""

    pairings: dict[int, Paired]
    terms: AgreedTerms


class League(Struct, kw_only=True):
    """The state that a league's facts fold to."""

    terms: AgreedTerms = AgreedTerms(limit=1)
    sides: dict[int, Side] = {}
    scenarios: dict[str, Scenario] = {}
    """The players' own scenarios, by id."""
    fixtures: dict[int, Fixture] = {}
    """The games that are still to be played, by id."""
    waiting_byes: dict[int, Paired] = {}
    """The rounds whose bye has not scored yet, by the id of each of their fixtures."""
    next_fixture: int = 1
    rounds: int = 0
    """The number of the last round that was paired this season."""
    pairings: dict[int, Paired] = {}
    """This season's pairings, by round."""
    played: list[PlayedGame] = []
    """Every game of every season."""
    season: int = 1
    ended: bool = False
    declared: tuple[int, ...] = ()
    """Once the season has ended, the sides that had the title then."""
    past_champions: list[tuple[str, ...]] = []
    """The names of those who won each earlier season."""
    past_calendars: list[Calendar] = []
    lapsed: list[Freed] = []
    """The ransoms, swaps and releases that did nothing, since a correction undid the capture."""
    rescues: list[Rescue] = []
    recorded_battles: set[str] = set()
    """The ids of the battles whose results it holds."""
    map: Map | None = None
    territories: dict[int, Territory] = {}
    """The map's territories, by id."""
    owners: dict[int, int] = {}
    """The side that owns each territory, for those that have an owner."""
    dealt: dict[int, int] = {}
    """The owners before the map was fought over."""
    homes: dict[int, int] = {}
    """Each side's home, by the side's id."""
    takeovers: list[Takeover] = []
    map_is_edited: bool = False
    games_before_map: int = 0
    """How many games had been played when this map was drawn."""
    last_territory: int = 0
    """The highest id that a territory of this map has had."""

    @property
    def on_map(self) -> bool:
        """Whether its games are fought over a map."""
        return self.terms.growth_terms.conquest and self.map is not None

    def territories_of(self, side: int) -> list[Territory]:
        """A side's territories. It has none while the league is not `on_map`."""
        if not self.on_map:
            return []
        return [each for each in self.territories.values() if self.owners.get(each.id) == side]

    def boons(self, side: int, boon: Boon) -> list[Territory]:
        """A side's territories that have this boon."""
        return [territory for territory in self.territories_of(side) if territory.boon == boon]

    def rents(self, side: int) -> list[LedgerLine]:
        """What a side's territories add to its treasury with each game or bye."""
        terms = self.terms.growth_terms
        paying = self.boons(side, "income") if terms.treasury and terms.boon_income else []
        return [
            LedgerLine(points=terms.boon_income, reason=f"Income from {t.name}") for t in paying
        ]

    def is_home(self, territory: int) -> bool:
        return self.homes.get(self.owners.get(territory, 0)) == territory

    def is_contested(self, territory: int, sides: Collection[int]) -> bool:
        """Whether a game between these sides can change a territory's owner."""
        free = territory in self.territories and not self.is_home(territory)
        return free and self.owners.get(territory, 0) in (0, *sides)

    @property
    def games(self) -> int:
        return len(self.played)

    @property
    def last_game(self) -> int:
        """The number of the latest game, or 0. A voided game leaves a gap in the numbers."""
        return self.played[-1].number if self.played else 0

    def has_lapsed(self, fact: object) -> bool:
        return any(fact is each for each in self.lapsed)

    def calendar(self, season: int) -> Calendar:
        if season < self.season:
            return self.past_calendars[season - 1]
        return Calendar(self.pairings, self.terms)

    def paired_last_season(self, number: int) -> tuple[Fixture, ...]:
        """The games that were paired for the round with this number in the season before."""
        paired = self.past_calendars[-1].pairings.get(number) if self.past_calendars else None
        return paired.fixtures if paired else ()

    @property
    def season_games(self) -> list[PlayedGame]:
        return [game for game in self.played if game.season == self.season]

    @property
    def final(self) -> PlayedGame | None:
        """This season's final, once it has been played."""
        return next((game for game in self.season_games if game.final), None)

    @property
    def planned_final(self) -> Fixture | None:
        """This season's final, while it is still to be played."""
        return next((fixture for fixture in self.fixtures.values() if fixture.final), None)

    @property
    def next_round(self) -> int:
        """The next round to pair. One that all have played without pairing is passed over."""
        return max(self.rounds, min((s.played + s.byes for s in self.active), default=0)) + 1

    def round_of(self, fixture: Fixture) -> int:
        """The round in which a game counts, also when it was not paired.

        Such a game is in the round that is under way or, in a league that pairs no rounds, in the
        one after the most games that any of its sides has played.
        """
        if fixture.round:
            return fixture.round
        if self.rounds:
            return min((f.round for f in self.fixtures.values() if f.round), default=self.rounds)
        number = max(self.side(side).played for side in fixture.sides) + 1
        return min(number, self.terms.rounds or number)

    def limit_for(self, fixture: Fixture) -> int:
        """The points that a side may field in this game, before its scenario adds any."""
        return self.terms.limit_in(self.round_of(fixture))

    @property
    def active(self) -> list[Side]:
        """The sides that have not retired."""
        return [side for side in self.sides.values() if not side.retired]

    def side(self, side_id: int) -> Side:
        if side_id not in self.sides:
            raise Refusal("it names a side that has not joined")
        return self.sides[side_id]

    def fixture_between(self, sides: tuple[int, ...]) -> Fixture | None:
        return next((f for f in self.fixtures.values() if sorted(f.sides) == sorted(sides)), None)

    def points(self, side: Side) -> int:
        """A side's league points."""
        terms = self.terms
        results = side.won * terms.win + side.drawn * terms.draw + side.lost * terms.loss
        return results + side.byes * terms.bye + side.extra_points

    def budget(self, side: Side) -> int:
        """The most that a side's living figures may cost."""
        terms = self.terms
        if terms.growth_terms.treasury:
            return side.value + max(side.treasury, 0)
        limit = terms.limit_in(max(self.rounds, side.played + side.byes + 1))
        return side.share_of(limit) + terms.reserve + terms.growth * side.played + side.extra_budget


_Part = TypeVar("_Part", League, Side, Figure)


def copy_of(league: League) -> League:
    """A league that can be changed apart from this one. What is frozen is shared."""
    new = _with_own_containers(league)
    for key, old in league.sides.items():
        side = new.sides[key] = _with_own_containers(old)
        for figures in (side.living, side.fallen, side.dismissed):
            figures.update({n: _with_own_containers(each) for n, each in figures.items()})
    return new


def _with_own_containers(part: _Part) -> _Part:
    new = copy(part)
    for name in part.__struct_fields__:
        if isinstance(value := getattr(part, name), (list, dict, set)):
            setattr(new, name, value.copy())
    return new


LeagueJournal = Journal[Fact, League]
