"""What a shot or a blow needs, with the reason for each part. No dice are rolled here."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from crusade_manager.games.iten.profiles import UNARMED, Attack, Profile, UnitProfile, has_blast
from crusade_manager.games.iten.retinue_rules import RetinueRule, rule_name

Cover = Literal["none", "soft", "hard", "fortified"]
COVER: dict[Cover, int] = {"none": 0, "soft": 1, "hard": 2, "fortified": 3}
"""On a hulk, "hard" is the appendix's moderate cover and "fortified" its hard cover."""
Part = tuple[str, int]
"""One amount that goes into a total, with the name that is shown for it."""
Parts = tuple[Part, ...]
TRUE_GRIT = 2
WARPFIRE = Attack(name="Warpfire", bonus=2, range=999)
VEHICLE_BLOW = Attack(name="Vehicle", bonus=3)


class Circumstances(Struct, frozen=True, kw_only=True, cache_hash=True):
    """Everything about an attack that is not in the two profiles."""

    cover: Cover = "none"
    half_seen: bool = False
    moved: bool = False
    """The attacker has moved this turn."""
    target_moved: bool = False
    down: bool = False
    helpers: int = 0
    """The other figures in a Torrent of Fire or a Gang Up."""
    outnumber: bool = False
    quarry: bool = False
    """The attacker is a Bounty Hunter and the target its quarry."""
    daemon_lore: bool = False
    """A friend within 3" has Daemon Lore."""
    desperate: bool = False
    blessed_weapon: bool = False
    blessed_armour: bool = False
    venom: bool = False
    true_grit: bool = False
    warpstare: bool = False
    zone_of_shadows: bool = False


IN_THE_OPEN = Circumstances()


class Save(Struct, frozen=True, gc=False):
    """The Grit roll against a hit."""

    grit: int
    parts: Parts = ()
    reroll: bool = False
    ignored: Parts = ()
    """What would modify the die if the figure were not knocked down."""

    @property
    def modifier(self) -> int:
        return total(self.parts)


class HitRoll(Struct, frozen=True, gc=False):
    """The roll to hit."""

    shortfall: int
    """The armour and its protection, less the bonuses."""
    bonuses: Parts = ()
    """What is added to the die."""
    armour: int = 0
    protection: Parts = ()
    """What is added to the armour, such as cover."""

    @property
    def needed(self) -> int:
        """The lowest face that hits. A 1 always misses; above 6, nothing hits."""
        return max(self.shortfall, 2)


class Strike(Struct, frozen=True, gc=False):
    """One attack on one figure."""

    hit_roll: HitRoll
    save: Save
    sure_hits: int = 0
    """Hits that need no roll, as from flames and grenades on a hulk."""


def total(parts: Parts) -> int:
    return sum([amount for _, amount in parts])


def hit_roll_of(bonuses: Sequence[Part], armour: int, protection: Sequence[Part] = ()) -> HitRoll:
    """The roll that hits this armour and protection with these bonuses."""
    added, extra = _counting(bonuses), _counting(protection)
    return HitRoll(armour + total(extra) - total(added), added, armour, extra)


def _counting(parts: Sequence[Part]) -> Parts:
    """The parts that are not 0. A condition that holds counts as 1."""
    return tuple([(name, int(amount)) for name, amount in parts if amount])


def is_immune_to_powers(unit: UnitProfile) -> bool:
    """Whether psyker powers, good or bad, have no effect on it."""
    return "untouchable" in unit.effects or "immune-to-powers" in unit.effects


def lore_would_help(attacker: UnitProfile, target: UnitProfile) -> bool:
    """Whether a friend's Daemon Lore would add to this attack."""
    return _daemon_lore(attacker, target, True) and not _daemon_lore(attacker, target, False)


def _daemon_lore(attacker: UnitProfile, target: UnitProfile, friend_near: bool) -> bool:
    """Whether Daemon Lore, the attacker's own or a friend's, gives +1 to hit."""
    return "daemon" in target.effects and (friend_near or "daemon-lore" in attacker.effects)


def _shared_bonuses(attacker: UnitProfile, target: UnitProfile, how: Circumstances) -> list[Part]:
    """The bonuses to hit that apply to shots and blows alike."""
    return [
        ("Bounty Hunter", how.quarry),
        ("Daemon Lore", _daemon_lore(attacker, target, how.daemon_lore)),
        ("Blessed weapon", how.blessed_weapon and not is_immune_to_powers(attacker)),
    ]


def _by_rule(unit: UnitProfile, rule: RetinueRule, applies: object, amount: int = 1) -> Part:
    """What a retinue's special rule adds, if the unit has it and it applies."""
    return (rule_name(rule), amount) if unit.rule == rule and applies else ("", 0)


def _blessing(target: UnitProfile, how: Circumstances) -> Part:
    return "Blessed armour", how.blessed_armour and not is_immune_to_powers(target)


def sees_through_cover(
    shooter: UnitProfile, attack: Attack, target: UnitProfile, how: Circumstances
) -> str:
    """The name of what makes cover useless against this shot, if anything does."""
    if "flame" in attack.traits:
        return attack.name
    if has_blast(attack):
        return ""
    if how.warpstare and not is_immune_to_powers(target):
        return "Warpstare"
    return "Sniper" if "sniper" in shooter.effects and not how.moved else ""


def gains_by_standing(shooter: UnitProfile) -> bool:
    """Whether `Circumstances.moved` can bear on its shots."""
    return "sniper" in shooter.effects or shooter.rule == "steady-aim"


def shot_roll(
    shooter: Profile, attack: Attack, target: UnitProfile, how: Circumstances = IN_THE_OPEN
) -> HitRoll:
    """The roll to hit for a shot. For a mounted gun the shooter is the gunner."""
    bonuses = [
        ("SV", shooter.sv),
        (attack.name, attack.bonus),
        ("Torrent of Fire", how.helpers),
        ("Desperate Shot", 2 if how.desperate else 0),
        ("Target knocked down", 2 if how.down else 0),
        *_shared_bonuses(shooter, target, how),
        _by_rule(shooter, "massed-fire", how.helpers),
        _by_rule(shooter, "steady-aim", attack.weapon and not how.moved),
        _by_rule(shooter, "fine-pistols", "pistol" in attack.traits),
    ]
    protection = [_blessing(target, how)]
    if not sees_through_cover(shooter, attack, target, how):
        shadowed = how.zone_of_shadows and how.cover == "none" and not is_immune_to_powers(target)
        protection += (
            (f"{how.cover.capitalize()} cover", COVER[how.cover]),
            ("Zone of Shadows", shadowed),
            ("Half seen", how.half_seen),
            _by_rule(target, "dug-in", how.cover != "none" or shadowed or how.half_seen),
        )
    if how.target_moved and isinstance(target, Profile):
        protection.append(("Speed", max(target.speed, 0)))
        protection.append(_by_rule(target, "evasive", target.speed > 0))
    protection.append(("Suppression Shield", "suppression-shield" in target.effects))
    return hit_roll_of(bonuses, target.armour, protection)


def blow_roll(
    attacker: Profile,
    attack: Attack,
    target: UnitProfile,
    how: Circumstances = IN_THE_OPEN,
    share: int | None = None,
) -> HitRoll:
    """The roll to hit for a blow, with all the attacker's FV or a `share` of it."""
    bonuses = [
        ("FV", attacker.fv if share is None else share),
        (attack.name, 0 if attack.range else attack.bonus),
        ("Outnumbering", how.outnumber),
        ("Ganging up", how.helpers),
        ("Target knocked down", 2 if how.down and "ground-fighter" not in target.effects else 0),
        *_shared_bonuses(attacker, target, how),
        _by_rule(attacker, "mob", how.outnumber),
    ]
    return hit_roll_of(bonuses, target.armour, [_blessing(target, how)])


def save_against(
    attacker: Profile, attack: Attack, target: Profile, how: Circumstances = IN_THE_OPEN
) -> Save:
    """The Grit roll against a hit. A knocked-down figure's die is never modified."""
    affectable = not is_immune_to_powers(target)
    poison = _by_rule(attacker, "poison", attack.weapon and not attack.grit_penalty, -1)
    parts = (
        (attack.name, -attack.grit_penalty),
        poison,
        _by_rule(target, "resilient", attack.grit_penalty or poison[1]),
        ("Venom", -2 if how.venom and affectable else 0),
        ("Grit bonus", target.grit_bonus),
    )
    return Save(
        TRUE_GRIT if how.true_grit and affectable else target.grit,
        () if how.down else _counting(parts),
        attack == WARPFIRE and "rerolls-resistance" in target.effects,
        _counting(parts) if how.down else (),
    )


def shot(
    shooter: Profile, attack: Attack, target: Profile, how: Circumstances = IN_THE_OPEN
) -> Strike:
    """The rolls of one shot at a figure."""
    save = save_against(shooter, attack, target, how)
    return Strike(shot_roll(shooter, attack, target, how), save)


def blow(
    attacker: Profile,
    attack: Attack,
    target: Profile,
    how: Circumstances = IN_THE_OPEN,
    share: int | None = None,
) -> Strike:
    """The rolls of one blow at a figure. A weapon with a range adds nothing in melee."""
    save = save_against(attacker, UNARMED if attack.range else attack, target, how)
    return Strike(blow_roll(attacker, attack, target, how, share), save)


def even_shares(fv: int, foes: int) -> tuple[int, ...]:
    """FV split as evenly as it goes."""
    share, spare = divmod(fv, foes)
    return tuple(share + 1 if foe < spare else share for foe in range(foes))


def can_split(fv: int, shares: tuple[int, ...]) -> bool:
    """Whether a figure may strike once with each of these shares of its FV."""
    return sum(shares) == fv and (len(shares) == 1 or min(shares) >= 1)


def takes_free_attack(leaver: Profile, foe_engaged: bool) -> bool:
    """Whether leaving a melee draws a blow. `foe_engaged`: others still fight that foe."""
    return not foe_engaged and "defensive-master" not in leaver.effects
