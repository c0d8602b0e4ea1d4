"""Why a change to a list helps: what the battles measured, and what the exact odds say."""

from collections.abc import Collection, Iterator, Sequence
from statistics import fmean

from msgspec import Struct

from crusade_manager.app.battles.swap_ranking import ListOdds
from crusade_manager.battle.forecast import gain
from crusade_manager.battle.setup import FigureResult
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.words import counted

_NOTICEABLE = 0.005


class Fought(Struct, frozen=True):
    """One battle, as the list under test fared in it."""

    opponent: int
    score: float
    """1 for a win, a half for a draw and 0 for a defeat."""
    dealt: float
    lost: float
    """The shares of the enemy's points and of its own that were taken out."""
    figures: tuple[FigureResult, ...]
    """Its own."""


class Trial(Struct, frozen=True):
    """A version of a list, and its battles on the seeds that every version shares."""

    army: ArmyList
    battles: Sequence[Fought]


def reasons(odds: ListOdds, old: Trial, new: Trial) -> tuple[str, ...]:
    """What differs between two versions of a list, a sentence each."""
    before, after = ({unit.key: unit for unit in trial.army.units} for trial in (old, new))
    keys = {key for key in before | after if before.get(key) != after.get(key)}
    return (*_casualties(old, new), *_fortunes(keys, old, new), *_chances(odds, keys, old, new))


def _casualties(old: Trial, new: Trial) -> Iterator[str]:
    """The changes in points taken out and lost that are more than luck."""
    measured = (
        ("takes out {} of the enemy's points", [[b.dealt for b in t.battles] for t in (old, new)]),
        ("loses {} of its own points", [[b.lost for b in t.battles] for t in (old, new)]),
    )
    for does, (was, now) in measured:
        change = gain(was, now, 2 * len(measured))
        if change.low > 0 or change.high < 0:
            way = "up" if change.value > 0 else "down"
            yield f"The list {does.format(f'{fmean(now):.0%}')}, {way} from {fmean(was):.0%}."


class _Fortune(Struct, frozen=True):
    """How some figures fare in an average battle."""

    figures: int
    kills: float
    survival: float

    def __str__(self) -> str:
        figures = counted(self.figures, "figure")
        return f"{figures} with {self.kills:.1f} kills a battle and {self.survival:.0%} survival"


def _fortune(keys: Collection[int], trial: Trial) -> _Fortune | None:
    fates = [fate for battle in trial.battles for fate in battle.figures if fate.unit in keys]
    if not fates:
        return None
    battles, kills = len(trial.battles), sum(fate.kills for fate in fates)
    survival = fmean(not fate.lost for fate in fates)
    return _Fortune(max(round(len(fates) / battles), 1), kills / battles, survival)


def _fortunes(keys: Collection[int], old: Trial, new: Trial) -> Iterator[str]:
    """The kills and the survival of the figures that the change touches."""
    was, now = _fortune(keys, old), _fortune(keys, new)
    if was and now and was.figures == now.figures:
        who = "figure" if now.figures == 1 else f"{now.figures} figures"
        yield (
            f"For the {who} changed, kills a battle go from {was.kills:.1f} to {now.kills:.1f},"
            f" and survival from {was.survival:.0%} to {now.survival:.0%}."
        )
    elif was and now:
        yield f"The change brings in {now}, in place of {was}."
    elif was or now:
        yield f"It adds {now}." if now else f"It gives up {was}."


def _chances(odds: ListOdds, keys: Collection[int], old: Trial, new: Trial) -> Iterator[str]:
    """For each refitted unit, the exact chance that gains most, in attack and in defence."""
    before, after = (odds.by_unit(trial.army) for trial in (old, new))
    for key in sorted(key for key in keys if key in before and key in after):
        (_, dealt, taken), (name, deals, takes) = before[key], after[key]
        sides = (
            (f"{name} against the average enemy", dealt, deals, 1),
            (f"The average enemy against {name}", taken, takes, -1),
        )
        for who, was, now, good in sides:
            changes = zip(was, now, odds.measures, strict=True)
            first, last, measure = max(changes, key=lambda c: good * (c[1] - c[0]))
            if good * (last - first) > _NOTICEABLE:
                yield f"{who}, {measure.name.lower()}: {last:.0%} in place of {first:.0%}."
