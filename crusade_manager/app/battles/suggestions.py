"""Changes to a list that win more battles against one opponent.

Many legal swaps are each given a few battles, and the better ones more. Luck flatters whichever
come out on top, so the finalists and the list as it is then fight on seeds that the search never
used, and only that last comparison is reported.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, islice
from statistics import fmean

from msgspec import Struct, field

from crusade_manager.app.battles import plans
from crusade_manager.app.battles.crew import Crew, Trial
from crusade_manager.app.battles.forecasts import trial_of
from crusade_manager.app.battles.swaps import Swap, is_legal, legal_swaps
from crusade_manager.battle.board import Board
from crusade_manager.battle.forecast import Estimate, gain
from crusade_manager.battle.luck import Luck
from crusade_manager.battle.setup import Result, Setup
from crusade_manager.core.editions import Edition
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList


class Effort(Struct, frozen=True):
    rounds: tuple[tuple[int, int], ...]
    """How many swaps take part in each round of the search, and how many battles each fights."""
    finalists: int
    proof: int
    """The battles on fresh seeds, for each finalist and for the list as it is."""

    @property
    def battles(self) -> int:
        return sum(swaps * runs for swaps, runs in self.rounds) + (self.finalists + 1) * self.proof


QUICK = Effort(((40, 10), (14, 24), (10, 30)), 3, 250)
THOROUGH = Effort(((120, 16), (40, 40), (20, 100)), 4, 1000)


class Match(Struct, frozen=True):
    """A list, and what it is to be tested against."""

    edition: Edition
    army: ArmyList
    opponent: ArmyList
    scenario: str
    seed: int
    sections: dict[str, Board] = field(default_factory=dict)

    def setup(self, army: ArmyList | None = None) -> tuple[Setup, int]:
        """With the side that the list takes. `army` stands in for the list."""
        sides, order = plans.seated(self.edition, [army or self.army, self.opponent])
        setup = Setup(
            game=self.army.game,
            scenario=self.scenario,
            sides=sides,
            seed=self.seed,
            sections=self.sections,
        )
        return setup, order.index(0)


class Suggestion(Struct, frozen=True):
    steps: tuple[str, ...]
    army: ArmyList
    points: int
    gain: Estimate
    """In the share of battles won, where a draw counts as half."""


class Advice(Struct, frozen=True):
    suggestions: tuple[Suggestion, ...]
    """Those whose gain held up, the best first."""
    score: float
    """The list's own share of the battles on fresh seeds."""
    tried: int
    battles: int


class _Entry:
    """One version of the list, and how it has done in the search."""

    def __init__(self, match: Match, swap: Swap) -> None:
        self.swap, self.army = swap, swap.applied(match.army)
        setup, self.side = match.setup(self.army)
        self.trial: Trial = trial_of(setup)
        self.merits: list[float] = []
        self._worths = {
            (number, unit.key): unit.each / max(unit.figures, 1) / max(priced.total, 1)
            for number, priced in enumerate(match.edition.price(side.army) for side in setup.sides)
            for unit in priced.units
        }

    def score(self, result: Result) -> float:
        return 0.5 if result.winner is None else float(result.winner == self.side)

    def merit(self, result: Result) -> float:
        """The score and the balance of points lost, which tells more than a score alone."""
        lost = (fate for fate in result.fates if fate.lost)
        signed = (
            (-1) ** (f.side == self.side) * self._worths.get((f.side, f.unit), 0) for f in lost
        )
        return self.score(result) + sum(signed)


def suggest(
    match: Match,
    effort: Effort = QUICK,
    progress: Callable[[int, int], None] = lambda done, total: None,
    jobs: int = 0,
    free: bool = False,
) -> Advice:
    """It touches no library. `jobs` and `free` are as for a `Crew`."""
    own = _Entry(match, Swap(()))
    swaps = legal_swaps(match.edition, match.army, effort.rounds[0][0], Luck(match.seed))
    entries = list(_entries(match, swaps))
    if not entries:
        problems = match.edition.price(match.army).problems
        cause = f" Put this right first: {problems[0].message}" if problems else ""
        raise Refusal(f"no small change gives a legal list.{cause}")
    tried, fought, first = len(entries), 0, 0
    with Crew(jobs, free) as crew:

        def fight(rivals: Sequence[_Entry], runs: range) -> Iterator[tuple[_Entry, Result]]:
            nonlocal fought
            bouts = [(entry, run) for entry in rivals for run in runs]
            results = crew.results((entry.trial, run) for entry, run in bouts)
            for result, (entry, _) in zip(results, bouts, strict=True):
                fought += 1
                progress(fought, effort.battles)
                yield entry, result

        for number, (count, runs) in enumerate(effort.rounds, 1):
            if 1 < number == len(effort.rounds):
                joint = list(islice(_entries(match, _joined(match, entries[:count])), count // 2))
                entries, tried = [*joint, *entries], tried + len(joint)
            entries = entries[:count]
            for entry, result in fight(entries, range(first, first + runs)):
                entry.merits.append(entry.merit(result))
            entries.sort(key=lambda entry: -fmean(entry.merits))
            first += runs
        finalists = entries[: effort.finalists]
        scores: dict[_Entry, list[float]] = {entry: [] for entry in (own, *finalists)}
        for entry, result in fight(list(scores), range(first, first + effort.proof)):
            scores[entry].append(entry.score(result))
    gains = [(entry, gain(scores[own], scores[entry], len(finalists))) for entry in finalists]
    suggestions = (
        Suggestion(entry.swap.steps, entry.army, match.edition.price(entry.army).total, found)
        for entry, found in sorted(gains, key=lambda pair: -pair[1].value)
        if found.low > 0
    )
    return Advice(tuple(suggestions), fmean(scores[own]), tried, fought)


def _entries(match: Match, swaps: Iterable[Swap]) -> Iterator[_Entry]:
    """Those that the scenario can be fought with."""
    for swap in swaps:
        with suppress(Refusal):
            yield _Entry(match, swap)


def _joined(match: Match, best: Sequence[_Entry]) -> Iterator[Swap]:
    """Two good swaps at once, the best pairs first."""
    for a, b in sorted(combinations(range(len(best)), 2), key=sum):
        joint = best[a].swap.joined(best[b].swap)
        if joint and is_legal(match.edition, match.army, joint):
            yield joint
