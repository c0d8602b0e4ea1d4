"""Red and white dice rolled against each other, with rerolls and fails."""

from functools import cache, partial
from typing import NamedTuple

from msgspec import Struct

from crusade_manager.core import dice as core
from crusade_manager.core.dice import KEEP, ROLES, SUM, Die, Option, Reading, Source
from crusade_manager.games.crusade.rules.pool import RED_FACES, WHITE_FACES, Pool

RED, WHITE = Die("red", RED_FACES, "red"), Die("white", WHITE_FACES, "white")
FAIL_MAXES = 2
OWN, EITHER = 1, 2
"""What a side may reroll: one of its own dice, or one of either side's."""
_BY_NAME = {die.name: die for die in (RED, WHITE)}
_RANKED = ("", "white", "red")


class Roller(Struct, frozen=True):
    """One side of a contested roll: its dice, its reroll, and what is wanted from them."""

    name: str
    pool: Pool = Pool()
    rerolls: int = 0
    maxes: int = 0
    """How many dice on their highest face would matter, or 0 if none would."""
    highest: bool = False
    """Whether its highest die matters."""


class ContestRoll(Struct, frozen=True):
    """What a contested roll came to, after its rerolls."""

    margin: int
    """The first side's total less the second's."""
    maxed: tuple[bool, bool]
    """Whether each side's `maxes` came up. No reroll undoes that."""
    highest: int
    """The first side's highest die, if that was asked for."""


class _Hand(NamedTuple):
    """What is kept of a hand besides its total. What nobody will need stays 0."""

    maxes: int = 0
    blank: int = 0
    """The rank of the best colour among its blank dice."""
    top: int = 0
    """The rank of the best colour among its dice on their highest face."""
    highs: tuple[int, ...] = ()
    """Its three highest faces, of which two rerolls leave at least one."""
    shown: tuple[tuple[str, int], ...] = ()


class _Needs(NamedTuple):
    """Which of a hand's marks a fail, a reroll or a blast will need."""

    maxes: int
    blank: bool
    top: bool
    highs: bool


_State = tuple[int, _Hand, _Hand]


def dice_in(pool: Pool) -> core.Pool:
    return RED * pool.red + WHITE * pool.white


def total_of(dice: Source, pool: Pool, purpose: str) -> int:
    """A plain roll, with its bonus."""
    return dice.roll(dice_in(pool), purpose, SUM) + pool.bonus


def contested(dice: Source, first: Roller, second: Roller) -> ContestRoll:
    """The attacker and the defender roll, and then each may reroll a die, in that order.

    The policy never costs a point: an enemy die on its highest face, or else a blank of one's
    own, red before white.
    """
    return dice.step(_contested, first, second)


def _contested(dice: Source, first: Roller, second: Roller) -> ContestRoll:
    sides = (first, second)
    both_needs = (_needs_of(first, second), _needs_of(second, first))
    stages = [partial(_roll, sides, both_needs)]
    stages += (partial(_reroll, sides[n], n, both_needs) for n in (0, 1) if sides[n].rerolls)
    margin, ours, theirs = dice.stages((0, _Hand(), _Hand()), *stages)
    return ContestRoll(
        margin + first.pool.bonus - second.pool.bonus,
        (ours.maxes == first.maxes > 0, theirs.maxes == second.maxes > 0),
        max(ours.highs, default=0),
    )


def _needs_of(own: Roller, enemy: Roller) -> _Needs:
    return _Needs(own.maxes, own.rerolls > 0, enemy.rerolls == EITHER, own.highest)


def _with_die(hand: _Hand, needs: _Needs, die: Die, face: int) -> _Hand:
    """A hand with one more die in it."""
    maxes, blank, top, highs, shown = hand
    if face == die.faces[-1]:
        maxes = min(maxes + 1, needs.maxes)
        top = max(top, _RANKED.index(die.name)) if needs.top else 0
    elif face == 0 and needs.blank:
        blank = max(blank, _RANKED.index(die.name))
    if needs.highs:
        highs = tuple(sorted((*highs, face))[-3:])
    return _Hand(maxes, blank, top, highs, shown)


@cache
def _reading(needs: _Needs) -> Reading[tuple[int, _Hand]]:
    with_die = cache(lambda hand, die, face: _with_die(hand, needs, die, face))
    return Reading(
        "the total",
        (0, _Hand()),
        lambda was, die, face: (was[0] + face, with_die(was[1], die, face)),
    )


def _roll(
    sides: tuple[Roller, ...], both_needs: tuple[_Needs, ...], dice: Source, _: _State
) -> _State:
    hands = []
    for role, side, needs in zip(ROLES, sides, both_needs, strict=True):
        pool, own = dice_in(side.pool), dice.by(role)
        total, hand = own.roll(pool, side.name, _reading(needs))
        if own.shown and (needs.blank or needs.top):
            hand = hand._replace(shown=tuple(zip((d.name for d in pool), own.shown, strict=True)))
        hands.append((total, hand))
    return hands[0][0] - hands[1][0], hands[0][1], hands[1][1]


def _reroll(
    side: Roller, index: int, both_needs: tuple[_Needs, ...], dice: Source, state: _State
) -> _State:
    margin, *hands = state
    dice = dice.by(ROLES[index])
    whose, colour, old = _die_to_reroll(dice, side, hands[index], hands[1 - index])
    if colour:
        at = index if whose == "own" else 1 - index
        die = _BY_NAME[colour]
        new = dice.die(die, "Reroll")
        hands[at] = _rerolled(hands[at], both_needs[at], die, old, new)
        margin += old - new if at else new - old
    hands[index], hands[1 - index] = _spent(hands[index], hands[1 - index])
    return margin, hands[0], hands[1]


def _spent(own: _Hand, enemy: _Hand) -> tuple[_Hand, _Hand]:
    """Both hands without what only this side's reroll needed, so that more states merge."""
    return (
        _Hand(own.maxes, 0, own.top, own.highs, own.shown),
        _Hand(enemy.maxes, enemy.blank, 0, enemy.highs, enemy.shown),
    )


def _die_to_reroll(dice: Source, side: Roller, own: _Hand, enemy: _Hand) -> tuple[str, str, int]:
    """Ask which die to reroll. Gives "own" or "enemy", its colour and its face, or no colour."""
    policy = f"own-{_RANKED[own.blank]}-0" if own.blank else KEEP.key
    if enemy.top:
        policy = f"enemy-{_RANKED[enemy.top]}-{_BY_NAME[_RANKED[enemy.top]].faces[-1]}"
    ours = sorted(set(own.shown))
    options = [Option(f"own-{c}-{n}", f"Its {c} die that shows {n}") for c, n in ours]
    if side.rerolls == EITHER:
        theirs = sorted(set(enemy.shown))
        options += (
            Option(f"enemy-{c}-{n}", f"The enemy's {c} die that shows {n}") for c, n in theirs
        )
    if options and all(option.key != policy for option in options):
        policy = KEEP.key  # The enemy has already rerolled that die.
    key = dice.choose(f"{side.name}: reroll a die?", [KEEP, *options], policy, topic="rerolls")
    whose, colour, face = ("", "", "0") if key == KEEP.key else key.split("-")
    return whose, colour, int(face)


def _rerolled(hand: _Hand, needs: _Needs, die: Die, old: int, new: int) -> _Hand:
    maxes, blank, top, highs, shown = hand
    if old == die.faces[-1] and maxes < needs.maxes:
        maxes -= 1
    if old in highs:
        at = highs.index(old)
        highs = highs[:at] + highs[at + 1 :]
    if shown:
        at = shown.index((die.name, old))
        shown = (*shown[:at], (die.name, new), *shown[at + 1 :])
    return _with_die(_Hand(maxes, blank, top, highs, shown), needs, die, new)
