"""What a shot or a blow needs, with the reason for each part. No dice are rolled here."""

from typing import Literal

from msgspec import Struct

from crusade_manager.games.iten.profiles import UNARMED, Attack, Profile, UnitProfile, has_blast

Cover = Literal["none", "soft", "hard", "fortified"]
COVER: dict[Cover, int] = {"none": 0, "soft": 1, "hard": 2, "fortified": 3}
"""On a hulk, "hard" is the appendix's moderate cover and "fortified" its hard cover."""
Parts = tuple[tuple[str, int], ...]
"""What goes into a total, by name."""
WARPFIRE = Attack(name="Warpfire", bonus=2, range=999)
VEHICLE_BLOW = Attack(name="Vehicle", bonus=3)


class Circumstances(Struct, frozen=True, kw_only=True):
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


class Save(Struct, frozen=True):
    """The Grit roll against a hit."""

    grit: int
    parts: Parts = ()
    reroll: bool = False

    @property
    def modifier(self) -> int:
        return total(self.parts)


class Aim(Struct, frozen=True):
    """The roll to hit."""

    to_hit: Parts
    armour: Parts
    shortfall: int
    """The armour less all that is added to the die."""

    @property
    def needed(self) -> int:
        """The lowest face that hits. A 1 always misses; above 6, nothing hits."""
        return max(self.shortfall, 2)


class Strike(Struct, frozen=True):
    """One attack on one figure."""

    aim: Aim
    save: Save
    sure_hits: int = 0
    """Hits that need no roll, as from flames and grenades on a hulk."""


def total(parts: Parts) -> int:
    return sum([amount for _, amount in parts])


def aim_of(to_hit: list[tuple[str, int]], armour: list[tuple[str, int]]) -> Aim:
    added, needed = (tuple([part for part in parts if part[1]]) for parts in (to_hit, armour))
    return Aim(added, needed, total(needed) - total(added))


def is_blank(unit: UnitProfile) -> bool:
    """Whether psyker powers, good or bad, have no effect on it."""
    return "untouchable" in unit.effects or "immune-to-powers" in unit.effects


def _edges(attacker: UnitProfile, target: UnitProfile, how: Circumstances) -> list[tuple[str, int]]:
    lore = how.daemon_lore or "daemon-lore" in attacker.effects
    return [
        ("Bounty Hunter", how.quarry),
        ("Daemon Lore", lore and "daemon" in target.effects),
        ("Blessed weapon", how.blessed_weapon and not is_blank(attacker)),
    ]


def _worn(target: UnitProfile, how: Circumstances) -> list[tuple[str, int]]:
    return [
        ("Armour", target.armour),
        ("Blessed armour", how.blessed_armour and not is_blank(target)),
    ]


def sees_through_cover(
    shooter: UnitProfile, attack: Attack, target: UnitProfile, how: Circumstances
) -> str:
    """The name of what makes cover useless against this shot, if anything does."""
    if "flame" in attack.traits:
        return attack.name
    if has_blast(attack):
        return ""
    if how.warpstare and not is_blank(target):
        return "Warpstare"
    return "Sniper" if "sniper" in shooter.effects and not how.moved else ""


def shot_aim(
    shooter: Profile, attack: Attack, target: UnitProfile, how: Circumstances = IN_THE_OPEN
) -> Aim:
    """A shot at a figure or a vehicle. For a mounted gun the shooter is the gunner."""
    to_hit = [
        ("SV", shooter.sv),
        (attack.name, attack.bonus),
        ("Torrent of Fire", how.helpers),
        ("Desperate Shot", 2 * how.desperate),
        ("Target knocked down", 2 * how.down),
        *_edges(shooter, target, how),
    ]
    armour = _worn(target, how)
    if not sees_through_cover(shooter, attack, target, how):
        armour += (
            (f"{how.cover.capitalize()} cover", COVER[how.cover]),
            (
                "Zone of Shadows",
                how.zone_of_shadows and how.cover == "none" and not is_blank(target),
            ),
            ("Half seen", how.half_seen),
        )
    if how.target_moved and isinstance(target, Profile):
        armour.append(("Speed", max(target.speed, 0)))
    armour.append(("Suppression Shield", "suppression-shield" in target.effects))
    return aim_of(to_hit, armour)


def blow_aim(
    attacker: Profile,
    attack: Attack,
    target: UnitProfile,
    how: Circumstances = IN_THE_OPEN,
    share: int | None = None,
) -> Aim:
    """A blow in melee, with all the attacker's FV or a `share` of it."""
    to_hit = [
        ("FV", attacker.fv if share is None else share),
        (attack.name, 0 if attack.range else attack.bonus),
        ("Outnumbering", how.outnumber),
        ("Ganging up", how.helpers),
        ("Target knocked down", 2 * (how.down and "ground-fighter" not in target.effects)),
        *_edges(attacker, target, how),
    ]
    return aim_of(to_hit, _worn(target, how))


def save_against(attack: Attack, target: Profile, how: Circumstances = IN_THE_OPEN) -> Save:
    """A knocked-down figure's die is never modified, for better or worse."""
    touched = not is_blank(target)
    parts = (
        (attack.name, -attack.grit_penalty),
        ("Venom", -2 * (how.venom and touched)),
        ("Grit bonus", target.grit_bonus),
    )
    return Save(
        2 if how.true_grit and touched else target.grit,
        () if how.down else tuple([part for part in parts if part[1]]),
        attack == WARPFIRE and "rerolls-resistance" in target.effects,
    )


def shot(
    shooter: Profile, attack: Attack, target: Profile, how: Circumstances = IN_THE_OPEN
) -> Strike:
    return Strike(shot_aim(shooter, attack, target, how), save_against(attack, target, how))


def blow(
    attacker: Profile,
    attack: Attack,
    target: Profile,
    how: Circumstances = IN_THE_OPEN,
    share: int | None = None,
) -> Strike:
    """A weapon with a range adds nothing in melee."""
    save = save_against(UNARMED if attack.range else attack, target, how)
    return Strike(blow_aim(attacker, attack, target, how, share), save)


def even_shares(fv: int, foes: int) -> tuple[int, ...]:
    """FV split as evenly as it goes."""
    return tuple(fv // foes + (foe < fv % foes) for foe in range(foes))


def can_split(fv: int, shares: tuple[int, ...]) -> bool:
    """Whether a figure may strike once with each of these shares of its FV."""
    return sum(shares) == fv and (len(shares) == 1 or min(shares) >= 1)


def takes_free_attack(leaver: Profile, foe_engaged: bool) -> bool:
    """Whether leaving a melee draws a blow. `foe_engaged`: others still fight that foe."""
    return not foe_engaged and "defensive-master" not in leaver.effects
