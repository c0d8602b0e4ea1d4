"""The tally of many battles, and how far its figures can be trusted."""

from collections.abc import Sequence
from itertools import takewhile
from math import sqrt
from statistics import NormalDist, fmean, stdev

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.setup import FigureResult, Result

CONFIDENCE = 0.95


class Measurement(Struct, frozen=True):
    """A figure that was measured by many battles."""

    value: float
    low: float
    high: float
    """The ends of its confidence interval."""


class FigureTally(Struct, frozen=True):
    """One figure's totals."""

    side: int
    unit: int
    number: int
    words: tuple[str, ...]
    """Those with which its name began in every battle."""
    varies: bool = False
    """Its name differs from battle to battle, as for whatever a blip turns out to be."""
    battles: int = 0
    survived: int = 0
    kills: int = 0

    @property
    def name(self) -> str:
        words = " ".join(self.words)
        return f"{words or 'Drawn at random'} {self.number + 1}" if self.varies else words

    def added(self, fate: FigureResult) -> "FigureTally":
        """These totals with one more battle."""
        words = tuple(fate.name.split())
        shared = takewhile(lambda pair: pair[0] == pair[1], zip(self.words, words, strict=False))
        return replace(
            self,
            words=tuple(word for word, _ in shared),
            varies=self.varies or words != self.words,
            battles=self.battles + 1,
            survived=self.survived if fate.lost else self.survived + 1,
            kills=self.kills + fate.kills,
        )

    @property
    def survival(self) -> Measurement:
        return share(self.survived, self.battles)

    @property
    def mean_kills(self) -> float:
        return self.kills / max(self.battles, 1)


class Forecast(Struct, frozen=True):
    """The tally of many battles between the same sides."""

    wins: tuple[int, ...]
    """For each side."""
    draws: int = 0
    """The battles that no side won."""
    routs: int = 0
    """Those of the draws that the neutral forces won."""
    turns: int = 0
    figures: tuple[FigureTally, ...] = ()

    @property
    def runs(self) -> int:
        return sum(self.wins) + self.draws

    @property
    def counts(self) -> tuple[int, ...]:
        """How often each side has won, then the draws, then the defeats for all."""
        return *self.wins, self.draws - self.routs, self.routs

    @property
    def mean_turns(self) -> float:
        return self.turns / max(self.runs, 1)

    def outcomes(self, names: Sequence[str], allied: bool = False) -> list[tuple[str, int]]:
        """Each way that a battle ends, in words, with how often it did."""
        wins = [f"Victory, led by {name}" if allied else f"{name} wins" for name in names]
        counts = [*zip(wins, self.wins, strict=True)]
        counts.append(("No victory" if allied else "A draw", self.draws - self.routs))
        return [*counts, ("Defeat for all", self.routs)] if self.routs else counts

    def added(self, result: Result) -> "Forecast":
        """This tally with one more battle."""
        figures = {(c.side, c.unit, c.number): c for c in self.figures}
        for fate in result.fates:
            key = fate.side, fate.unit, fate.number
            so_far = figures.get(key) or FigureTally(*key, tuple(fate.name.split()))
            figures[key] = so_far.added(fate)
        undecided = result.winner not in range(len(self.wins))
        return Forecast(
            tuple(won + 1 if side == result.winner else won for side, won in enumerate(self.wins)),
            self.draws + 1 if undecided else self.draws,
            self.routs + 1 if undecided and result.winner is not None else self.routs,
            self.turns + result.turns,
            tuple(figures[key] for key in sorted(figures)),
        )


def run_seed(seed: int, run: int) -> int:
    """The seed of one run. The first is the seed's own battle, and no two seeds share a run."""
    return BotRandom(seed, run, 0xF0CA).below(1 << 48) if run else seed


def share(count: float, runs: int) -> Measurement:
    """The share of `runs` that `count` is, with a margin of error.

    The margin is Wilson's interval, which holds near none and near all.
    """
    if not runs:
        return Measurement(0, 0, 1)
    z, value = _deviations(2), count / runs
    middle = (count + z * z / 2) / (runs + z * z)
    half = z * sqrt(count * (1 - value) + z * z / 4) / (runs + z * z)
    return Measurement(value, max(min(middle - half, value), 0), min(max(middle + half, value), 1))


def gain(before: Sequence[float], after: Sequence[float], rivals: int = 1) -> Measurement:
    """The mean change in scores from 0 to 1 that are paired by seed.

    Each end is a one-sided bound, widened to hold for all of `rivals` such comparisons at once.
    """
    changes = [new - old for old, new in zip(before, after, strict=True)]
    # One imagined change each way keeps a short, unanimous sample from seeming certain.
    half = _deviations(rivals) * stdev([*changes, -1, 1]) / sqrt(len(changes))
    mean = fmean(changes)
    return Measurement(mean, max(mean - half, -1), min(mean + half, 1))


def _deviations(tails: int) -> float:
    return NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / tails)
