"""Using a psyker power, resisting one, and possession."""

from typing import Literal

from msgspec.structs import replace

from crusade_manager.core.dice import D6, Source
from crusade_manager.games.iten.combat.grit import passes
from crusade_manager.games.iten.combat.strikes import is_immune_to_powers
from crusade_manager.games.iten.profiles import Profile

PowerResult = Literal["works", "fails", "possessed"]


def needed_for_power(psyker: Profile) -> int:
    """The lowest face that makes a power work. A 1 never does."""
    return max(psyker.grit - psyker.grit_bonus, 2)


def power_test(dice: Source, psyker: Profile) -> PowerResult:
    """The test to use a power. A 1 risks possession, unless the psyker is a daemon already."""
    face = dice.die(D6, "Psyker's Grit roll")
    dice.explain("The power needs {} or more.", needed_for_power(psyker))
    if face >= needed_for_power(psyker):
        return "works"
    if face > 1 or "daemon" in psyker.effects:
        return "fails"
    dice.say("The power fails so badly that it draws a daemon.")
    if not passes(dice, psyker, "Grit roll against possession"):
        return "possessed"
    dice.say("The daemon is fought off.")
    return "fails"


def resists(dice: Source, target: Profile) -> bool:
    """Whether a target shrugs off a power that allows a Grit roll."""
    reroll = "rerolls-resistance" in target.effects
    return is_immune_to_powers(target) or passes(dice, target, "Grit roll to resist", reroll)


def possession_turns(dice: Source) -> int:
    """How long the daemon stays before it leaves its host for dead."""
    return dice.die(D6, "Turns of possession")


def possessed(psyker: Profile) -> Profile:
    """The host, with its own armour and weapons. The daemon's values are an estimate."""
    fv, sv = 3, 0
    return replace(
        psyker,
        grit=3,
        grit_bonus=0,
        fv=fv,
        sv=sv,
        speed=1,
        attacks=tuple(replace(a, to_hit=a.bonus + (sv if a.range else fv)) for a in psyker.attacks),
        powers=(),
        effects=psyker.effects | {"terror", "daemon"},
        stats=(),
    )
