"""Models set against each other: a duel to the death, and the numbers of a match-up grid."""

from collections.abc import Set
from fractions import Fraction
from functools import lru_cache, partial

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.dice import Source
from crusade_manager.core.duels import Duel, Ending, fight
from crusade_manager.core.situations import CellAttack, Measure
from crusade_manager.games.asc.combat.close_combat import (
    USUAL_PSI,
    Fighter,
    close_combat,
    with_modifiers,
)
from crusade_manager.games.asc.combat.odds import fight_odds, shot_odds
from crusade_manager.games.asc.combat.shooting import (
    Shot,
    Stance,
    Target,
    face_needed,
    shot_of,
    target_of,
)
from crusade_manager.games.asc.combat.shot_forms import shots_of
from crusade_manager.games.asc.hit_roll import SIDES, parse_hit_roll
from crusade_manager.games.asc.profiles import Profile

DUEL_POLICY = (
    "They stand face to face and take turns to attack. Each parries when behind and spends Fate"
    f" only to survive. A Librarian puts {USUAL_PSI} psi points into each fight while they last."
    " A Grabber-Slasher leaps, and nobody detonates a thunder hammer."
)

DuelState = tuple[Fighter, Fighter, bool]
"""The attacker, the defender, and whether the attacker is the one who charged. A fighter's `psi`
is all that it has left."""


def _exchange(dice: Source, state: DuelState) -> DuelState | Ending:
    """One attack of a duel: how the duel ends, or the state in which the other attacks."""
    attacker, defender, first_attacks = state
    striking, guarding = (replace(f, psi=min(f.psi, USUAL_PSI)) for f in (attacker, defender))
    clash = dice.step(close_combat, striking, guarding, "front", False)
    if clash.verdict != "draw":
        first_wins = (clash.verdict == "attacker-wins") == first_attacks
        return Ending.FIRST_WINS if first_wins else Ending.SECOND_WINS
    attacker = _after(attacker, striking.psi, clash.attacker_fate)
    defender = _after(defender, guarding.psi, clash.defender_fate)
    return defender, attacker, not first_attacks


def _after(fighter: Fighter, psi: int, fate: int) -> Fighter:
    return replace(fighter, psi=fighter.psi - psi, fate=fighter.fate - fate)


def _duellist(profile: Profile) -> Fighter:
    leaps = "leap" in profile.traits
    return Fighter(profile.close_combat, profile.parry, profile.psi, profile.fate, leaps=leaps)


def duel(first: Profile, second: Profile) -> Duel:
    """The odds of a fight to the death in which `first` charges."""
    return _duel((_duellist(first), _duellist(second), True))


@lru_cache(maxsize=1024)
def _duel(state: DuelState) -> Duel:
    return fight(_exchange, state)


def edited(_: Catalogue, profile: Profile, form: Struct, keys: Set[str]) -> Profile:
    """The model with those of a form's `keys` that count in a duel."""
    for key in keys:
        value, name = getattr(form, key), key.rpartition("_")[2]
        if key in ("attacker", "defender"):
            profile = replace(profile, close_combat=parse_hit_roll(value))
        elif name == "parries":
            profile = replace(profile, parry=value)
        elif name == "fate" or key in ("attacker_psi", "defender_psi"):
            profile = replace(profile, **{name: value})
    return profile


def _best_shot(aimed: bool, target: Target, mine: Profile) -> Shot | None:
    shots = filter(None, (shot_of(weapon, aimed) for weapon in mine.weapons))
    return max(shots, key=lambda shot: shot_odds(shot, target)[0], default=None)


def _shot_chance(aimed: bool, stance: Stance, mine: Profile, theirs: Profile) -> Fraction | None:
    target = replace(target_of(theirs, stance), fate=0)
    shot = _best_shot(aimed, target, mine)
    return shot_odds(shot, target)[0] if shot else None


def _shot_needs(aimed: bool, stance: Stance, mine: Profile, theirs: Profile) -> str:
    target = replace(target_of(theirs, stance), fate=0)
    shot = _best_shot(aimed, target, mine)
    if shot is None or (face := face_needed(shot, target)) > SIDES:
        return "No hit"
    return f"{max(face, 1)}+" + (f" on {shot.roll.dice}D" if shot.roll.dice > 1 else "")


def _shot_attack(aimed: bool, stance: Stance, mine: Profile, theirs: Profile) -> CellAttack:
    best = _best_shot(aimed, replace(target_of(theirs, stance), fate=0), mine)
    way = next(label for label, shot in shots_of(mine.weapons) if shot == best)
    return CellAttack("shoot", way, {"stance": stance, "fate": 0, "target_fate": 0})


def _fight_attack(mine: Profile, theirs: Profile) -> CellAttack:
    unspent = ("attacker_psi", "defender_psi", "attacker_fate", "defender_fate")
    return CellAttack("melee", values=dict.fromkeys(unspent, 0))


def _fight_needs(mine: Profile, theirs: Profile) -> str:
    ours, others = with_modifiers(*_plain_pair(mine, theirs), "front", False)
    return f"{ours.roll} v {others.roll}"


def _one_attack(mine: Profile, theirs: Profile) -> Fraction:
    return fight_odds(*_plain_pair(mine, theirs), "front", False)[0]


def _plain_pair(mine: Profile, theirs: Profile) -> tuple[Fighter, Fighter]:
    return replace(_duellist(mine), psi=0, fate=0), replace(_duellist(theirs), psi=0, fate=0)


def _shot_measure(key: str, name: str, aimed: bool, stance: Stance) -> Measure:
    shot = "aimed shot" if aimed else "snap shot"
    target = "an exposed target" if stance == "exposed" else "a target in cover"
    chance = f"The chance that one {shot} with the best weapon kills {target}"
    help_text = f"{chance}, facing the firer, before any Fate."
    needs = (
        partial(_shot_needs, aimed, stance),
        "Each cell has the roll that kills, on any one D12.",
    )
    attack = partial(_shot_attack, aimed, stance)
    return Measure(key, name, help_text, partial(_shot_chance, aimed, stance), *needs, attack)


MEASURES = (
    _shot_measure("aimed", "Aimed shot", True, "exposed"),
    _shot_measure("aimed-cover", "Aimed shot into cover", True, "cover"),
    _shot_measure("snap", "Snap shot", False, "exposed"),
    Measure(
        "melee",
        "Close combat",
        "The chance that one attack from the front kills, with parries but no psi or Fate.",
        _one_attack,
        _fight_needs,
        "Each cell has my roll and theirs: the better best die wins.",
        _fight_attack,
    ),
    Measure(
        "duel",
        "Duel",
        f"The chance of winning a fight to the death. {DUEL_POLICY}",
        lambda mine, theirs: duel(mine, theirs).first_wins,
    ),
)
