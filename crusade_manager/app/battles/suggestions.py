"""Changes to a list that win more battles against one opponent.

The likely ones are each given a few battles, and the better ones more. Luck flatters whatever comes
out on top, so the finalists and the list as it is then fight on seeds that the search never used,
and only that comparison is reported.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from statistics import fmean

from msgspec import Struct, field

from crusade_manager.app.battles import new_battle
from crusade_manager.app.battles.forecasts import plan_forecast
from crusade_manager.app.battles.swap_ranking import ranked_swaps
from crusade_manager.app.battles.swaps import swapped
from crusade_manager.app.battles.workers import WorkerPool
from crusade_manager.app.callbacks import Progress
from crusade_manager.battle.board import Board
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.forecast import Measurement, gain
from crusade_manager.battle.setup import Result, Setup
from crusade_manager.core.editions import Edition
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList

_BALANCE = 2
"""The weight of the points lost beside that of the outcome, in the search alone."""


class Effort(Struct, frozen=True):
    """How many battles a search for changes fights."""

    rounds: tuple[tuple[int, int], ...]
    """How many candidates take part in each round, and how many battles each fights."""
    finalists: int
    final_runs: int
    """The battles on fresh seeds, for each finalist and for the list as it is."""

    @property
    def battles(self) -> int:
        searching = sum(count * runs for count, runs in self.rounds)
        return searching + (self.finalists + 1) * self.final_runs


QUICK = Effort(((24, 12), (10, 24), (4, 40)), 2, 250)
THOROUGH = Effort(((64, 20), (20, 60), (8, 120)), 3, 800)


class ListMatch(Struct, frozen=True):
    """A list, and what it is to be tested against."""

    edition: Edition
    army: ArmyList
    opponent: ArmyList
    scenario: str
    seed: int
    sections: dict[str, Board] = field(default_factory=dict)

    def setup(self, army: ArmyList | None = None) -> tuple[Setup, int]:
        """The battle's setup, and the side that the list takes. `army` stands in for the list."""
        sides, order = new_battle.seated(self.edition, [army or self.army, self.opponent])
        setup = Setup(
            game=self.army.game,
            scenario=self.scenario,
            sides=sides,
            seed=self.seed,
            shaped=True,
            sections=self.sections,
        )
        return setup, order.index(0)


class Suggestion(Struct, frozen=True):
    """A change to a list: its steps in words, the list that it gives, and what that gains."""

    steps: tuple[str, ...]
    army: ArmyList
    points: int
    gain: Measurement
    """In the share of battles won, where a draw counts as half."""


class SearchResult(Struct, frozen=True):
    """What a search found, and how many changes and battles it tried."""

    suggestions: tuple[Suggestion, ...]
    """Those whose gain held up, the best first."""
    score: float
    """The list's own share of the battles on fresh seeds."""
    tried: int
    battles: int
    unproven: tuple[Suggestion, ...] = ()
    """The other finalists."""


class _Candidate:
    """One version of the list. Refuses one that the scenario cannot be fought with."""

    def __init__(self, match: ListMatch, army: ArmyList, steps: tuple[str, ...] = ()) -> None:
        self.army, self.steps = army, steps
        setup, self.side = match.setup(army)
        self.plan = plan_forecast(setup)
        self._shares = {
            (number, unit.key): unit.each / max(unit.figures, 1) / max(priced.total, 1)
            for number, priced in enumerate(match.edition.price(side.army) for side in setup.sides)
            for unit in priced.units
        }

    def score(self, result: Result) -> float:
        """1 for a win, a half for a draw and 0 for a defeat."""
        return 0.5 if result.winner is None else float(result.winner == self.side)

    def merit(self, result: Result) -> float:
        """The score and the balance of points lost, which tells more than a score alone."""
        balance = sum(
            self._shares.get((fate.side, fate.unit), 0) * (-1 if fate.side == self.side else 1)
            for fate in result.fates
            if fate.lost
        )
        return self.score(result) + _BALANCE * balance


class _Search:
    """Fights candidates' battles. Every call fights on seeds that no earlier one has used."""

    def __init__(self, pool: WorkerPool, progress: Callable[[int], None]) -> None:
        self._pool, self._progress = pool, progress
        self._next_run = self.fought = 0

    def fight(self, candidates: Sequence[_Candidate], runs: int) -> dict[_Candidate, list[Result]]:
        numbers = range(self._next_run, self._next_run + runs)
        self._next_run += runs
        pairs = [(candidate, run) for candidate in candidates for run in numbers]
        found: dict[_Candidate, list[Result]] = {candidate: [] for candidate in candidates}
        results = self._pool.results((candidate.plan, run) for candidate, run in pairs)
        for result, (candidate, _) in zip(results, pairs, strict=True):
            found[candidate].append(result)
            self.fought += 1
            self._progress(self.fought)
        return found

    def ranked(
        self, candidates: list[_Candidate], rounds: Sequence[tuple[int, int]]
    ) -> list[_Candidate]:
        """The candidates that last to the final round, the best first."""
        merits = dict.fromkeys(candidates, 0.0)
        for count, runs in rounds:
            for candidate, results in self.fight(candidates[:count], runs).items():
                merits[candidate] += sum(map(candidate.merit, results))
            candidates = sorted(candidates[:count], key=lambda candidate: -merits[candidate])
        return candidates


def suggest(match: ListMatch, effort: Effort, pool: WorkerPool, progress: Progress) -> SearchResult:
    """Search for changes to the list that win more battles. It touches no library."""
    own, candidates = _Candidate(match, match.army), list(_candidates(match, effort.rounds[0][0]))
    if not candidates:
        problems = match.edition.price(match.army).problems
        cause = f" Put this right first: {problems[0].message}" if problems else ""
        raise Refusal(f"no small change gives a legal list.{cause}")
    with pool:
        search = _Search(pool, lambda fought: progress(fought, effort.battles))
        finalists = search.ranked(candidates, effort.rounds)[: effort.finalists]
        finals = search.fight([own, *finalists], effort.final_runs)
    scores = {candidate: [*map(candidate.score, results)] for candidate, results in finals.items()}
    found = [
        Suggestion(
            candidate.steps,
            candidate.army,
            match.edition.price(candidate.army).total,
            gain(scores[own], scores[candidate], len(finalists)),
        )
        for candidate in finalists
    ]
    found.sort(key=lambda suggestion: -suggestion.gain.value)
    held = tuple(suggestion for suggestion in found if suggestion.gain.low > 0)
    unproven = tuple(suggestion for suggestion in found if suggestion not in held)
    return SearchResult(held, fmean(scores[own]), len(candidates), search.fought, unproven)


def _candidates(match: ListMatch, count: int) -> Iterator[_Candidate]:
    random = BotRandom(match.seed)
    for swaps in ranked_swaps(match.edition, match.army, match.opponent, count, random):
        with suppress(Refusal):
            yield _Candidate(match, swapped(match.army, swaps), tuple(swap.words for swap in swaps))
