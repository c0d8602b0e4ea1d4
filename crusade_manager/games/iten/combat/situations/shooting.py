"""Shots at figures: guns, flames, grenades and Warpfire."""

from functools import partial
from typing import Annotated, Literal

from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.dice import Source
from crusade_manager.core.errors import Refusal
from crusade_manager.core.situations import (
    Modifier,
    Outcome,
    PreparedRule,
    Preset,
    Role,
    RuleResult,
    result,
)
from crusade_manager.games.iten.combat import attacks
from crusade_manager.games.iten.combat.situations import forms, wording
from crusade_manager.games.iten.combat.strikes import WARPFIRE, Strike, sees_through_cover, shot
from crusade_manager.games.iten.profiles import Attack, Profile, UnitProfile, has_blast

_Targets = Annotated[int, forms.of_target("Targets", "All alike.", low=1, high=forms.MOST_TARGETS)]


class RangedForm(forms.AttackForm, frozen=True, kw_only=True):
    """The fields that the forms of all shots share."""

    value: forms.SV
    shield: Annotated[bool, forms.of_target("Suppression Shield", "+1 armour.")] = False
    target_speed: Annotated[
        int, forms.of_target("Speed, if it moved", "A bonus adds to its armour.", low=-20, high=40)
    ] = 0


class CoverForm(RangedForm, frozen=True, kw_only=True):
    """The fields of a shot that cover can stop."""

    cover: forms.InCover = "none"
    half_seen: Annotated[
        bool, forms.of_circumstance("Only half is seen", "+1 armour, on top of cover.")
    ] = False
    zone_of_shadows: Annotated[
        bool, forms.of_power("Zone of Shadows", "The target has soft cover at least.")
    ] = False


class ShotForm(CoverForm, frozen=True, kw_only=True):
    """The form for one shot, or a Torrent of Fire."""

    weapon: forms.Gun
    helpers: Annotated[
        int, forms.of_circumstance("Others in a Torrent of Fire", "+1 to hit for each.", low=0)
    ] = 0
    sniper: Annotated[bool, forms.of_attacker("Sniper", "Ignores cover unless it has moved.")] = (
        False
    )
    gun_kata: Annotated[
        bool, forms.of_attacker("Gun Kata", "Felling the target earns a second shot.")
    ] = False
    moved: forms.HasMoved = False
    desperate: Annotated[
        bool, forms.of_circumstance("Desperate Shot", "+2 to hit; on a 1 the gun explodes.")
    ] = False
    own_grit: Annotated[
        int, forms.of_attacker("Grit", "The shooter's, for a Desperate Shot.", low=2, high=6)
    ] = 4
    own_grit_bonus: forms.OwnGritBonus = 0
    warpstare: Annotated[bool, forms.of_power("Warpstare", "Ignores cover.")] = False


class FlameForm(RangedForm, frozen=True, kw_only=True):
    """The form for a flamethrower's chain of targets."""

    weapon: forms.Gun = "flamethrower"
    moved: forms.HasMoved = False
    targets: _Targets = 1
    hulk: Annotated[
        bool, forms.of_circumstance("Aboard a hulk", "Hits all in reach without a roll.")
    ] = False


class GrenadeForm(CoverForm, frozen=True, kw_only=True):
    """The form for a grenade and those in its blast."""

    weapon: forms.Gun = "grenade"
    moved: forms.HasMoved = False
    targets: _Targets = 1
    hulk: Annotated[
        Literal["no", "open", "tight"],
        forms.of_circumstance(
            "Aboard a hulk",
            "Tight is two squares across or less.",
            labels=("No", "In the open: one hit each", "In a tight space: two hits each"),
        ),
    ] = "no"


class WarpfireForm(CoverForm, frozen=True, kw_only=True):
    """The form for a psyker's Warpfire."""

    puritan: forms.Puritan = False


_SHOT_EVENTS = (
    Outcome("second-shot", "Earns a second shot", "Gun Kata gives a second shot."),
    Outcome("explodes", "The gun explodes", "The gun explodes."),
    Outcome("shooter-down", "Shooter knocked down", "The shooter is knocked down.", harm=-1),
    Outcome("shooter-out", "Shooter out", "The shooter is taken out.", harm=-2),
)
_CHAIN = 'Count the targets that are in clear sight, each within 3" of the one before.'
_SCATTER_EVENTS = (
    Outcome("on-target", "Lands on target", "The grenade landed on target."),
    Outcome("wide", "Lands too far away", "The grenade landed too far away."),
)


def _strike(form: RangedForm, gun: Attack) -> tuple[Strike, list[Modifier]]:
    """The shot that a form describes, and why any cover counts for nothing."""
    parts = forms.attacker_of(form), gun, forms.target_of(form), forms.circumstances_of(form)
    seeing = sees_through_cover(*parts)
    return shot(*parts), [Modifier(seeing, "ignores cover")] if seeing else []


@forms.situation(
    "shoot",
    "Shoot",
    "One shot, or a Torrent of Fire, at one figure.",
    ShotForm(value=2, weapon="lasgun", armour=7, grit=4),
    attacker=forms.armed("Shooter", lambda attack: attack.range),
    target=forms.shot_figure("Target"),
)
def shoot(catalogue: Catalogue, form: ShotForm) -> PreparedRule:
    """One shot at one figure. A desperate shot may also harm the shooter."""
    gun = forms.gun_of(catalogue, form.weapon)
    strike, modifiers = _strike(form, gun)
    shooter = forms.attacker_of(form)

    def rule(dice: Source) -> RuleResult:
        if form.desperate:
            harm, own = attacks.desperate_shot(dice, strike, shooter)
        else:
            harm, own = attacks.resolve(dice, strike), "miss"
        return result(
            harm,
            second_shot=form.gun_kata and attacks.felled(harm),
            explodes=own != "miss",
            shooter_down=own == "knocked-down",
            shooter_out=own == "out",
        )

    manual = ["Range and line of sight are for the players to check."]
    if form.desperate:
        manual.append("Hit or miss, the gun cannot be fired again.")
        if form.gun_kata:
            manual.append("A second shot therefore needs another weapon.")
    if has_blast(gun):
        manual.append(
            "This is the attack on one figure in the blast; Grenade rolls the scatter too."
        )
    if "flame" in gun.traits:
        manual.append("This is the first target only; Flamethrower rolls the whole chain.")
    return wording.strike_setup(
        strike, gun, rule, events=_SHOT_EVENTS, modifiers=modifiers, manual=manual
    )


@forms.situation(
    "flame",
    "Flamethrower",
    "A jet of flame that leaps from target to target until it misses.",
    FlameForm(value=2, armour=6, grit=4, targets=3),
    attacker=forms.armed("Shooter", lambda attack: "flame" in attack.traits),
    target=forms.shot_figure("Targets"),
)
def flame(catalogue: Catalogue, form: FlameForm) -> PreparedRule:
    """A flamethrower's attack on several like figures."""
    gun = forms.gun_of(catalogue, form.weapon)
    if "flame" not in gun.traits:
        raise Refusal(f"{gun.name} is not a flamethrower", "weapon")
    aimed, modifiers = _strike(form, gun)
    strike = replace(aimed, sure_hits=int(form.hulk))
    strikes = [strike] * form.targets
    reach = "Count every figure in its reach." if form.hulk else _CHAIN
    return wording.strike_setup(
        strike,
        gun,
        lambda dice: wording.crowd_result(attacks.volley(dice, strikes, chain=True)),
        outcomes=wording.crowd_outcomes(form.targets),
        events=wording.CROWD_EVENTS,
        modifiers=modifiers,
        manual=[reach],
    )


@forms.situation(
    "grenade",
    "Grenade",
    "A grenade scatters (1 is a Hit, 2 an arrow) and attacks everyone in its blast.",
    GrenadeForm(value=2, armour=6, grit=4, targets=2),
    attacker=forms.armed("Thrower", has_blast),
    target=forms.shot_figure("Targets"),
)
def grenade(catalogue: Catalogue, form: GrenadeForm) -> PreparedRule:
    """A blast's scatter, and then its attack on several like figures."""
    gun = forms.gun_of(catalogue, form.weapon)
    if not has_blast(gun):
        raise Refusal(f"{gun.name} has no blast", "weapon")
    strike = replace(_strike(form, gun)[0], sure_hits=("no", "open", "tight").index(form.hulk))
    blast = partial(attacks.volley, strikes=[strike] * form.targets)

    def rule(dice: Source) -> RuleResult:
        inches = attacks.scatter(dice)
        wide = inches > attacks.BLAST_RADIUS
        harms = () if wide else dice.step(blast)
        return wording.crowd_result(harms, on_target=not inches, wide=wide)

    return wording.strike_setup(
        strike,
        gun,
        rule,
        outcomes=wording.crowd_outcomes(form.targets),
        events=(*_SCATTER_EVENTS, *wording.CROWD_EVENTS),
        manual=[
            'The targets are taken to stand at the aiming point, so a scatter of up to 3" still'
            " catches them. Use Shoot for anyone else who ends up in the blast."
        ],
    )


def _warpfire_users(unit: UnitProfile) -> forms.Presets:
    if isinstance(unit, Profile) and any(power.effect == "warpfire" for power in unit.powers):
        return (Preset("Warpfire", forms.attacking(unit, value=unit.sv)),)
    return ()


@forms.situation(
    "warpfire",
    "Warpfire",
    "The shot of a psyker whose Warpfire has worked.",
    WarpfireForm(value=4, armour=7, grit=4),
    attacker=Role("Psyker", _warpfire_users),
    target=forms.shot_figure("Target"),
    unused=("own_rule",),
)
def warpfire(_: Catalogue, form: WarpfireForm) -> PreparedRule:
    if form.untouchable:
        immune = Outcome("immune", "No effect", "No power can touch the target.")
        return PreparedRule(rule=lambda _: result(immune.key), needed="No roll", outcomes=(immune,))
    manual = ["The psyker must first pass the test in Psyker power."]
    return wording.strike_setup(_strike(form, WARPFIRE)[0], WARPFIRE, manual=manual)
