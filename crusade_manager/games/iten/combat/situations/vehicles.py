"""Attacks on and by vehicles, and leaving them in a hurry."""

from typing import Annotated

from msgspec import Struct

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.dice import Source
from crusade_manager.core.situations import Outcome, PreparedRule, RuleResult, result
from crusade_manager.games.iten.combat import strikes, vehicles
from crusade_manager.games.iten.combat.attacks import resolve
from crusade_manager.games.iten.combat.grit import EXPLOSION
from crusade_manager.games.iten.combat.situations import forms, wording
from crusade_manager.games.iten.combat.strikes import VEHICLE_BLOW, HitRoll
from crusade_manager.games.iten.profiles import Profile, VehicleProfile

_Inches = Annotated[int, forms.of_circumstance("Inches moved", "This turn.", low=0, high=48)]
_Ram = Annotated[bool, forms.of_attacker("Ram or dozer blade", '+2 for each 3".')]

_DAMAGE = (
    Outcome("miss", "No damage", "The vehicle is not damaged."),
    Outcome("armour", "Armour", "A plate is torn off: its armour drops by 1.", 1),
    Outcome("crew", "Crew", "Roll to hit someone aboard, picked at random.", 2),
    Outcome("weapon", "Weapon", "One of its weapons, picked at random, is disabled.", 3),
    Outcome("steering", "Steering", "It can no longer turn one way, picked at random.", 4),
    Outcome("gearbox", "Gearbox", "It loses forward or reverse, picked at random.", 5),
    Outcome("brakes", "Brakes", "It cannot slow down until it hits something.", 6),
    Outcome("engine", "Engine", "It is immobilised.", 7),
    Outcome("fire", "Fire", "It catches fire: all aboard must get out at once.", 8),
    Outcome("explodes", "Explodes", "It explodes: all aboard make a Grit roll or are lost.", 9),
)
_OWN_DAMAGE = tuple(
    Outcome(
        f"rammer-{o.key}", f"Rammer: {o.label}", f"The rammer suffers too. {o.sentence}", -o.harm
    )
    for o in _DAMAGE[1:]
)
_AFTERMATH = (
    "The players pick the occupant, weapon or direction that is hit. Use Shoot for an occupant,"
    " and Explosion for each figure in a wreck."
)
_RUINED = "The gun cannot be fired again. If the die to hit is a 1, use Grit roll for the shooter."


def _damage_setup(hit_roll: HitRoll, *manual: str) -> PreparedRule:
    table = "" if hit_roll.needed > 6 else "; then a die, plus the margin of the hit, for damage"
    return PreparedRule(
        rule=lambda dice: result(vehicles.damage(dice, hit_roll)),
        needed=wording.to_hit(hit_roll) + table,
        outcomes=_DAMAGE,
        modifiers=wording.hit_modifiers(hit_roll),
        manual=(_AFTERMATH, *manual),
    )


class VehicleForm(Struct, frozen=True, kw_only=True):
    """The form for a shot or a blow at a vehicle."""

    value: Annotated[int, forms.about_value("SV for a gun, else FV")]
    weapon: forms.MeleeWeapon = ""
    sniper: Annotated[bool, forms.of_attacker("Sniper", "Ignores cover unless it has moved.")] = (
        False
    )
    own_rule: forms.OwnRule = "none"
    moved: forms.HasMoved = False
    armour: forms.TargetArmour
    cover: forms.InCover = "none"
    half_seen: Annotated[bool, forms.of_circumstance("Only half is seen")] = False
    helpers: Annotated[
        int, forms.of_circumstance("Others joining in", "+1 to hit for each.", low=0)
    ] = 0
    desperate: Annotated[bool, forms.of_circumstance("Desperate Shot", "+2 to hit with a gun.")] = (
        False
    )
    blessed_weapon: Annotated[bool, forms.of_power("Blessed weapon", "+1 to hit.")] = False
    warpstare: Annotated[bool, forms.of_power("Warpstare", "Ignores cover.")] = False
    zone_of_shadows: Annotated[
        bool, forms.of_power("Zone of Shadows", "The vehicle has soft cover at least.")
    ] = False


@forms.situation(
    "vehicle",
    "Attack a vehicle",
    "A shot or a blow at a vehicle, and the damage table.",
    VehicleForm(value=2, weapon="meltagun", armour=9),
    attacker=forms.armed("Attacker", lambda _: True),
    target=forms.only(VehicleProfile, "Vehicle", forms.targeted),
)
def attack(catalogue: Catalogue, form: VehicleForm) -> PreparedRule:
    """A shot or a blow at a vehicle."""
    weapon = forms.weapon_of(catalogue, form.weapon)
    target = VehicleProfile(armour=form.armour)
    parts = forms.attacker_of(form), weapon, target, forms.circumstances_of(form)
    hit_roll = strikes.shot_roll(*parts) if weapon.range else strikes.blow_roll(*parts)
    ruined = [_RUINED] if form.desperate and weapon.range else []
    return _damage_setup(hit_roll, *ruined, *wording.estimated(weapon))


class CrashForm(Struct, frozen=True, kw_only=True):
    """The form for a vehicle that drives into something solid."""

    own_armour: forms.OwnArmour
    ram: _Ram = False
    inches: _Inches


class RamForm(CrashForm, frozen=True, kw_only=True):
    """The form for one vehicle that rams another."""

    armour: forms.TargetArmour


def _rammer(form: CrashForm) -> VehicleProfile:
    return VehicleProfile(armour=form.own_armour, effects=forms.attacker_of(form).effects)


@forms.situation(
    "crash",
    "Crash",
    "A vehicle drives into something that will not move.",
    CrashForm(own_armour=8, inches=12),
    attacker=forms.only(VehicleProfile, "Vehicle", forms.attacking),
    target=None,
)
def crash(_: Catalogue, form: CrashForm) -> PreparedRule:
    return _damage_setup(vehicles.ram_roll(_rammer(form), form.inches, _rammer(form)))


@forms.situation(
    "ram",
    "Ram",
    "One vehicle drives into another, and both may be damaged.",
    RamForm(own_armour=8, armour=7, inches=12),
    attacker=forms.only(VehicleProfile, "Rammer", forms.attacking),
    target=forms.only(VehicleProfile, "Rammed", forms.targeted),
)
def ram(_: Catalogue, form: RamForm) -> PreparedRule:
    """One vehicle's ramming of another, with the damage to both."""
    rammer, target = _rammer(form), VehicleProfile(armour=form.armour)
    hit_roll = vehicles.ram_roll(rammer, form.inches, target)

    def rule(dice: Source) -> RuleResult:
        dealt, taken = vehicles.collision(dice, rammer, form.inches, target)
        return RuleResult(dealt, () if taken == "miss" else (f"rammer-{taken}",))

    back = wording.to_hit(vehicles.rebound_roll(rammer))
    return PreparedRule(
        rule=rule,
        needed=f"{wording.to_hit(hit_roll)}. In return, at +2: {back}",
        outcomes=_DAMAGE,
        events=_OWN_DAMAGE,
        modifiers=wording.hit_modifiers(hit_roll),
        manual=("Both vehicles come to a halt.", _AFTERMATH),
    )


@forms.situation(
    "run-over",
    "Run over",
    "A driver uses the vehicle as a +3 weapon against a figure.",
    forms.AttackForm(value=1, armour=7, grit=4),
    attacker=forms.only(Profile, "Driver", lambda unit: forms.attacking(unit, value=unit.fv)),
    target=forms.figure("Target"),
    unused=("own_rule", "rule"),
)
def run_over(_: Catalogue, form: forms.AttackForm) -> PreparedRule:
    """A vehicle's blow at a figure in its path."""
    driver, target = forms.attacker_of(form), forms.target_of(form)
    strike = strikes.blow(driver, VEHICLE_BLOW, target, forms.circumstances_of(form))

    def rule(dice: Source) -> RuleResult:
        harm = resolve(dice, strike)
        return result(harm, strikes_back=harm == "miss" and not form.down)

    back = Outcome("strikes-back", "It may strike back", "It may strike the vehicle as it passes.")
    manual = ["Roll any blow back with Attack a vehicle."]
    return wording.strike_setup(strike, VEHICLE_BLOW, rule, events=(back,), manual=manual)


class BailOutForm(forms.GritForm, frozen=True, kw_only=True):
    """The form for a figure that leaves a moving vehicle."""

    inches: _Inches = 6
    skimmer: Annotated[bool, forms.of_circumstance("From a skimmer")] = False


@forms.situation("bail-out", "Bail out", "Leaving a moving vehicle.", BailOutForm(grit=4))
def bail_out(_: Catalogue, form: BailOutForm) -> PreparedRule:
    return wording.hazard_setup(form, vehicles.bailing_out(form.inches, form.skimmer))


@forms.situation(
    "explosion", "Explosion", "Escaping a vehicle that blows up.", forms.GritForm(grit=4)
)
def explosion(_: Catalogue, form: forms.GritForm) -> PreparedRule:
    return wording.hazard_setup(form, EXPLOSION)
