"""The Grit roll, and the tests that are made with it."""

from functools import cache
from typing import Literal

from msgspec import Struct

from crusade_manager.core.dice import D6, Reading, Source
from crusade_manager.core.words import points
from crusade_manager.games.iten.profiles import Profile
from crusade_manager.games.iten.retinue_rules import SELF_REPAIR_STANDS_ON

Harm = Literal["miss", "unharmed", "knocked-down", "out"]
HARMS: tuple[Harm, ...] = ("miss", "unharmed", "knocked-down", "out")
"""From the least to the worst."""
TerrorResult = Literal["steady", "balks", "executed"]
Survival = Literal["ready", "misses-next-game", "dead"]


@cache
def reaching(needed: int) -> Reading[bool]:
    """Whether one die shows `needed` or more."""
    return Reading(f"{needed} or more", False, lambda _, __, face: face >= needed)


@cache
def _against(needed: int) -> Reading[int]:
    """Reads a die as 1 above the needed face, 0 on it and -1 below it."""
    label = f"above, at or below {needed}"
    return Reading(label, 0, lambda _, __, face: max(-1, min(face - needed, 1)))


def margin(dice: Source, grit: int, modifier: int, purpose: str) -> int:
    """Roll Grit, and return 1, 0 or −1 as the modified die is above, equal to or below it."""
    found = dice.roll((D6,), purpose, _against(grit - modifier))
    if dice.narrating:
        face = dice.shown[0]
        change = f" {'+' if modifier > 0 else '−'} {abs(modifier)} = {points(face + modifier)}"
        place = ("equals", "is above", "is below")[found]
        dice.explain("{}{} {} Grit {}.", face, change if modifier else "", place, grit)
    return found


def grit_roll(dice: Source, grit: int, modifier: int = 0, reroll: bool = False) -> Harm:
    """What a hit does. With `reroll`, a roll that would take the figure out is made again."""
    found = margin(dice, grit, modifier, "Grit roll")
    if found < 0 and reroll:
        found = margin(dice, grit, modifier, "Grit roll, again")
    return "unharmed" if found > 0 else "out" if found else "knocked-down"


def passes(dice: Source, figure: Profile, purpose: str, reroll: bool = False) -> bool:
    """Whether a figure passes a Grit roll that is only passed or failed. Equal is enough."""
    if margin(dice, figure.grit, figure.grit_bonus, purpose) >= 0:
        return True
    return reroll and margin(dice, figure.grit, figure.grit_bonus, f"{purpose}, again") >= 0


class Hazard(Struct, frozen=True):
    """A Grit roll that is passed, or else failed at the cost of some harm."""

    purpose: str
    at_stake: Harm

    def roll(self, dice: Source, figure: Profile) -> Harm:
        """The harm to a figure that faces it. With nothing at stake there is no roll."""
        safe = self.at_stake == "unharmed" or passes(dice, figure, self.purpose)
        return "unharmed" if safe else self.at_stake


JUMP_IN_COVER = Hazard("Grit roll for the jump", "knocked-down")
EXPLOSION = Hazard("Grit roll to escape the blast", "out")
DECOMPRESSION = Hazard("Grit roll to hold on", "out")
"""A figure in a vacuum rolls in each activation until a hatch is shut."""


def needed_to_stand(figure: Profile, medic: bool = False) -> int:
    """The lowest face that stands it up. A 1 never does and a 6 always does."""
    score = figure.grit if "equal-stands" in figure.effects else figure.grit + 1
    bonus = figure.grit_bonus - figure.standing_penalty + (1 if medic else 0)
    worst = SELF_REPAIR_STANDS_ON if figure.rule == "self-repair" else 6
    return min(max(score - bonus, 2), worst)


def stands_up(dice: Source, figure: Profile, medic: bool = False) -> bool:
    """Whether a knocked-down figure rises. `medic` is whether a Medic is in base contact."""
    return dice.roll((D6,), "To stand up", reaching(needed_to_stand(figure, medic)))


def rerolls_terror(figure: Profile, daemon: bool, example_made: bool) -> bool:
    """Whether it gets a second try at a Terror test. The flags are those of `terror_test`."""
    effects = figure.effects
    return example_made or "stalwart" in effects or (daemon and "untouchable" in effects)


def terror_test(
    dice: Source,
    figure: Profile,
    *,
    daemon: bool = False,
    faith: bool = False,
    commissar: bool = False,
    example_made: bool = False,
) -> TerrorResult:
    """Test a figure that faces a Terrifying foe, which may be a `daemon`.

    `faith` is whether Invoke Faith reaches it. `commissar` is whether it is a Guardsman who charges
    in reach of Iron Discipline; `example_made`, whether it is one whose fellow was shot this turn.
    """
    if faith or "immune-to-terror" in figure.effects:
        dice.explain("It is immune to Terror.")
        return "steady"
    if passes(dice, figure, "Terror test", rerolls_terror(figure, daemon, example_made)):
        return "steady"
    return "executed" if commissar and not example_made else "balks"


def flee_distance(dice: Source) -> int:
    """How many inches a terrified figure falls back."""
    return dice.die(D6, "Inches fled")


def survival_test(
    dice: Source,
    figure: Profile,
    medic: bool = False,
    possessed: bool = False,
    infirmary: bool = False,
) -> Survival:
    """Roll a lost figure's fate: one die, and a second if Hard to Kill rerolls a death.

    `medic` is whether a Medic gives this figure its +1. `possessed` is whether a daemon left
    it for dead, which a figure of Chaos survives without a roll. An `infirmary` on a league's map
    adds 1 more.
    """
    if possessed and "chaos" in figure.effects:
        dice.say("The daemon spares a servant of Chaos.")
        return "ready"
    bonus = figure.grit_bonus + (1 if medic else 0) + (1 if infirmary else 0)
    found = margin(dice, figure.grit, bonus, "Survival test")
    if found < 0 and "hard-to-kill" in figure.effects:
        found = margin(dice, figure.grit, bonus, "Hard to Kill")
    return "ready" if found > 0 else "dead" if found else "misses-next-game"
