"""Changes to a list that win more battles against some opponents.

The likely ones are each given a few battles, and the better ones more. Luck flatters whatever comes
out on top, so the finalists and the list as it is then fight on seeds that the search never used,
and only that comparison is reported.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from statistics import fmean

from msgspec import Struct, field

from crusade_manager.app.battles import new_battle
from crusade_manager.app.battles.forecasts import plan_forecast
from crusade_manager.app.battles.swap_limits import NO_LIMITS, SwapLimits
from crusade_manager.app.battles.swap_ranking import ListOdds, ranked_swaps
from crusade_manager.app.battles.swap_reasons import Fought, Trial, reasons
from crusade_manager.app.battles.swaps import Swap, finished
from crusade_manager.app.battles.workers import ForecastPlan, WorkerPool
from crusade_manager.app.callbacks import Progress
from crusade_manager.battle.board import Board
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.forecast import Measurement, gain
from crusade_manager.battle.setup import FigureResult, Result, Setup
from crusade_manager.core.editions import Edition
from crusade_manager.core.errors import Refusal, at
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
    others: tuple[ArmyList, ...] = ()
    """Further opponents, among whom a search shares its battles evenly."""
    limits: SwapLimits = NO_LIMITS

    @property
    def opponents(self) -> tuple[ArmyList, ...]:
        return self.opponent, *self.others

    def setup(self, army: ArmyList | None = None, opponent: int = 0) -> tuple[Setup, int]:
        """The battle's setup, and the side that the list takes. `army` stands in for the list."""
        armies = [army or self.army, self.opponents[opponent]]
        sides, order = new_battle.seated(self.edition, armies)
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
    swaps: tuple[Swap, ...] = ()
    reasons: tuple[str, ...] = ()
    against: tuple[tuple[str, float, float], ...] = ()
    """Each of several opponents by name, with the share won before the change and after it."""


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


class _Pairing:
    """One version of the list against one opponent. Refuses a pair that cannot be fought."""

    def __init__(self, match: ListMatch, army: ArmyList, opponent: int) -> None:
        setup, self._side = match.setup(army, opponent)
        self.plan, self._opponent = plan_forecast(setup), opponent
        self._shares = {
            (number, unit.key): unit.each / max(unit.figures, 1) / max(priced.total, 1)
            for number, priced in enumerate(match.edition.price(side.army) for side in setup.sides)
            for unit in priced.units
        }

    def fought(self, result: Result) -> Fought:
        score = 0.5 if result.winner is None else float(result.winner == self._side)
        own = tuple(fate for fate in result.fates if fate.side == self._side)
        enemy = (fate for fate in result.fates if fate.side != self._side)
        return Fought(self._opponent, score, self._lost(enemy), self._lost(own), own)

    def _lost(self, fates: Iterable[FigureResult]) -> float:
        return sum(self._shares.get((fate.side, fate.unit), 0) for fate in fates if fate.lost)


class _Candidate:
    """One version of the list, which meets the opponents in turn."""

    def __init__(self, match: ListMatch, swaps: tuple[Swap, ...] = ()) -> None:
        self.army, self.swaps = finished(match.edition, match.army, swaps, match.limits), swaps
        self._pairings = [_Pairing(match, self.army, n) for n in range(len(match.opponents))]

    def plan(self, run: int) -> ForecastPlan:
        return self._pairings[run % len(self._pairings)].plan

    def fought(self, run: int, result: Result) -> Fought:
        return self._pairings[run % len(self._pairings)].fought(result)


class _Search:
    """Fights candidates' battles. Every call fights on seeds that no earlier one has used."""

    def __init__(self, pool: WorkerPool, progress: Callable[[int], None]) -> None:
        self._pool, self._progress = pool, progress
        self._next_run = self.fought = 0

    def fight(self, candidates: Sequence[_Candidate], runs: int) -> dict[_Candidate, list[Fought]]:
        numbers = range(self._next_run, self._next_run + runs)
        self._next_run += runs
        pairs = [(candidate, run) for candidate in candidates for run in numbers]
        found: dict[_Candidate, list[Fought]] = {candidate: [] for candidate in candidates}
        results = self._pool.results((candidate.plan(run), run) for candidate, run in pairs)
        for result, (candidate, run) in zip(results, pairs, strict=True):
            found[candidate].append(candidate.fought(run, result))
            self.fought += 1
            self._progress(self.fought)
        return found

    def ranked(
        self, candidates: list[_Candidate], rounds: Sequence[tuple[int, int]]
    ) -> list[_Candidate]:
        """The candidates that last to the final round, the best first."""
        merits = dict.fromkeys(candidates, 0.0)
        for count, runs in rounds:
            for candidate, battles in self.fight(candidates[:count], runs).items():
                merits[candidate] += sum(b.score + _BALANCE * (b.dealt - b.lost) for b in battles)
            candidates = sorted(candidates[:count], key=lambda candidate: -merits[candidate])
        return candidates


def suggest(match: ListMatch, effort: Effort, pool: WorkerPool, progress: Progress) -> SearchResult:
    """Search for changes to the list that win more battles. It touches no library."""
    odds = ListOdds(match.edition, match.opponents)
    own, candidates = _own(match), list(_candidates(match, odds, effort.rounds[0][0]))
    if not candidates:
        problems = match.edition.price(match.army).problems
        cause = f" Put this right first: {problems[0].message}" if problems else ""
        within = "" if match.limits == NO_LIMITS else " with the figures that you keep and own"
        raise Refusal(f"no small change gives a legal list{within}.{cause}")
    with pool:
        search = _Search(pool, lambda fought: progress(fought, effort.battles))
        finalists = search.ranked(candidates, effort.rounds)[: effort.finalists]
        finals = search.fight([own, *finalists], effort.final_runs)
    scores = {candidate: [b.score for b in battles] for candidate, battles in finals.items()}
    trials = {candidate: Trial(candidate.army, battles) for candidate, battles in finals.items()}
    found = [
        Suggestion(
            tuple(swap.words for swap in candidate.swaps),
            candidate.army,
            match.edition.price(candidate.army).total,
            possible_gain(scores[own], scores[candidate], len(finalists)),
            candidate.swaps,
            reasons(odds, trials[own], trials[candidate]),
            tuple(_against_each(match, finals[own], finals[candidate])) if match.others else (),
        )
        for candidate in finalists
    ]
    found.sort(key=lambda suggestion: -suggestion.gain.value)
    held = tuple(suggestion for suggestion in found if suggestion.gain.low > 0)
    unproven = tuple(suggestion for suggestion in found if suggestion not in held)
    return SearchResult(held, fmean(scores[own]), len(candidates), search.fought, unproven)


def possible_gain(before: Sequence[float], after: Sequence[float], rivals: int) -> Measurement:
    """The gain in scores, with a range that cannot take the share won above all or below none."""
    found, score = gain(before, after, rivals), fmean(before)
    return Measurement(found.value, max(found.low, -score), min(found.high, 1 - score))


def _own(match: ListMatch) -> _Candidate:
    """The list as it is. A refusal names any further opponent that it cannot fight."""
    for number, other in enumerate(match.others, 1):
        with at(other.name):
            _Pairing(match, match.army, number)
    return _Candidate(match)


def _against_each(
    match: ListMatch, before: Sequence[Fought], after: Sequence[Fought]
) -> Iterator[tuple[str, float, float]]:
    for number, opponent in enumerate(match.opponents):
        was, now = ([b.score for b in each if b.opponent == number] for each in (before, after))
        if was:
            yield opponent.name, fmean(was), fmean(now)


def _candidates(match: ListMatch, odds: ListOdds, count: int) -> Iterator[_Candidate]:
    random = BotRandom(match.seed)
    for swaps in ranked_swaps(match.edition, match.army, odds, count, random, match.limits):
        with suppress(Refusal):
            yield _Candidate(match, swaps)
