"""Attacks on several squares: area weapons, grenades, plasma bolts and deathspitters."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.dice import D12, Source
from crusade_manager.games.asc.combat.shooting import Shot, ShotResult, Target, roll_to_hit
from crusade_manager.games.asc.hit_roll import HitRoll

CENTRE = 0
DIRECTIONS = (
    "ahead",
    "ahead and right",
    "right",
    "back and right",
    "back",
    "back and left",
    "left",
    "ahead and left",
)
"""Squares 1 to 8 of the scatter template, around the target square and as the attacker sees it."""
FRAG_FALL_OFF = 2
SPLASHES = 2
SPLASH = HitRoll(1, 0)
MELTA_BOMB = Shot(HitRoll(1, 8), "melta")
THUNDER_HAMMER = Shot(HitRoll(1, 6), area=True)


class Victim(Struct, frozen=True):
    """A target on one square of a blast's template."""

    target: Target
    square: int = CENTRE
    """The target square, or one of `DIRECTIONS` counting from 1."""
    behind: int | None = None
    """The position, earlier among the victims, of a closed door that shelters it."""
    friend: bool = False
    """The attacker is offered no Fate point to hit it."""


class BlastResult(Struct, frozen=True):
    """What came of a blast."""

    killed: tuple[bool, ...]
    fate_spent: tuple[int, ...]
    """By each victim. Like `killed`, it is in the victims' order."""
    out_of_ammo: bool
    firer_fate: int = 0


def scatter(dice: Source) -> int:
    """The square in which a grenade ends up: on 9 to 12 it stays in the centre."""
    face = dice.die(D12, "Scatter")
    if face > len(DIRECTIONS):
        dice.say("It stays in the target square.")
        return CENTRE
    dice.say("It scatters one square {}.", DIRECTIONS[face - 1])
    return face


def _splash(dice: Source) -> int | None:
    face = dice.die(D12, "Where the splash lands, rerolling 9 to 12")
    return face if face <= len(DIRECTIONS) else None


def off_centre(shot: Shot) -> Shot:
    """The shot as it falls on a square other than the target's."""
    if shot.effect == "deathspitter":
        return replace(shot, roll=SPLASH)
    return replace(shot, roll=shot.roll.plus(-FRAG_FALL_OFF)) if shot.effect == "frag" else shot


def _struck(dice: Source, shot: Shot, victims: tuple[Victim, ...]) -> Iterator[int]:
    """The position of each victim that is attacked, as often as it is."""
    if shot.effect != "deathspitter":
        yield from range(len(victims))
        return
    yield from (n for n, victim in enumerate(victims) if victim.square == CENTRE)
    for _ in range(SPLASHES):
        square = dice.until(_splash)
        dice.explain("It splashes the square {}.", DIRECTIONS[square - 1])
        yield from (n for n, victim in enumerate(victims) if victim.square == square)


def blast(
    dice: Source, shot: Shot, victims: tuple[Victim, ...], against: Sequence[Source] = ()
) -> BlastResult:
    """Roll for each victim in turn. Only the first roll can empty the weapon.

    A battle gives `against`: for each victim, the source in which it is the defender.
    """
    killed, spent = [False] * len(victims), [0] * len(victims)
    first: ShotResult | None = None
    fate = shot.fate
    for position in _struck(dice, shot, victims):
        victim = victims[position]
        door = victim.behind
        if killed[position] or (door is not None and (shot.effect == "plasma" or not killed[door])):
            continue
        attack = shot if victim.square == CENTRE else off_centre(shot)
        attack = replace(attack, ammo=0 if first else shot.ammo, fate=0 if victim.friend else fate)
        target = victim.target
        if spent[position]:
            target = replace(target, fate=target.fate - spent[position])
        fired = roll_to_hit(against[position] if against else dice, attack, target)
        first = first or fired
        killed[position] = fired.killed
        spent[position] += fired.target_fate
        fate -= fired.firer_fate
    empty = first.out_of_ammo if first else shot.supply == "single-shot"
    return BlastResult(tuple(killed), tuple(spent), empty, shot.fate - fate)
