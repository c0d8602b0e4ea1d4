"""The price of an attack: the strength of its dice, times the shares that can apply to it."""

from math import copysign

from msgspec import Struct

from crusade_manager.games.crusade.designer import entries
from crusade_manager.games.crusade.designer.overlaps import Parts
from crusade_manager.games.crusade.designer.profiles import FLAMER_LENGTHS

SHORT_RANGES = (12, 8, 4, 1)
"""A gun has the share for a short range once for each of these that it does not exceed."""
LEAST_STRENGTH = 0.5
"""A weapon of no dice still parries, and its effects must cost something."""
LEAST_SHARE = 25
"""However many drawbacks an attack has, it keeps this percentage of its price."""

_OF_SHOTS = frozenset({"artillery", "blast", "load", "reload"})
"""The drawbacks that only a shot can suffer."""
_OF_TEMPLATES = ("blast", "volatile")
"""The drawbacks that spoil a template, and do no harm without one."""


class AttackWorth(Struct, frozen=True):
    """What a game makes of some dice: their strength, and what their fail result adds."""

    strength: float
    percent: float
    dice: int


def body_percent(parts: Parts) -> int:
    """The percentage that its effects add to a model's own melee dice, which it always rolls."""
    return _applying(parts, {*_OF_SHOTS, *_OF_TEMPLATES, "spiky"})


def melee_percent(parts: Parts) -> int:
    """The percentage that its effects add to a weapon in melee."""
    return _applying(parts, {*_OF_SHOTS, *_OF_TEMPLATES})


def shot_percent(
    rates: entries.BaseFormula, weapon: entries.BaseWeapon, parts: Parts, moves: bool, dice: int
) -> int:
    """The percentage that a gun's class, range, template and effects add.

    Artillery costs a bearer that never `moves` no more than Reload does. Blast takes nothing
    from a roll of fewer than two `dice`.
    """
    percent = {"pistol": rates.pistol, "heavy": rates.heavy}.get(weapon.use, 0)
    reach = FLAMER_LENGTHS.get(weapon.template, weapon.range)
    if reach is not None:
        percent += sum(rates.short for short in SHORT_RANGES if reach <= short)
    area = rates.flamer * FLAMER_LENGTHS.get(weapon.template, 0)
    if weapon.template == "circle":
        area = rates.circle * weapon.radius
    spoilers = _OF_TEMPLATES if dice > 1 else ("volatile",)
    spoilt = sum(min(parts.get(rule, 0), 0) for rule in spoilers)
    idle = {*_OF_TEMPLATES, "spiky", *(() if moves else ["artillery"])}
    return percent + max(area + spoilt, 0) + _applying(parts, idle)


def _applying(parts: Parts, idle: set[str]) -> int:
    """The sum of the parts, without what the `idle` rules would refund."""
    return sum(max(part, 0) if rule in idle else part for rule, part in parts.items())


def worth(pool: AttackWorth, percent: int) -> float:
    """What a pool is worth, in strength, with `percent` added."""
    return max(pool.strength, LEAST_STRENGTH) * share(pool.percent + percent)


def share(percent: float) -> float:
    """The factor by which a percentage changes a price, which is never below the least share."""
    return max(100 + percent, LEAST_SHARE) / 100


def whole_points(tenths: float) -> int:
    """Tenths as whole points, with a half going away from zero whatever floating point did."""
    return int(round(tenths, 6) / 10 + copysign(0.5, tenths))
