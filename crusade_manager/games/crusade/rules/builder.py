"""How a Rules Crusade force is shown, checked and built."""

from collections.abc import Iterator

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.prices import Problem, Stat
from crusade_manager.core.sheets import Dice, Span, Text
from crusade_manager.core.troop_grid import Column
from crusade_manager.core.words import signed
from crusade_manager.games.crusade.designer import design
from crusade_manager.games.crusade.designer.builder import list_rules
from crusade_manager.games.crusade.designer.design import AttackLine, ShownDice, ShownProfile
from crusade_manager.games.crusade.designer.loadout import Loadout
from crusade_manager.games.crusade.rules.catalogue import Ability, Effect, Troop, Weapon
from crusade_manager.games.crusade.rules.pool import Pool
from crusade_manager.games.crusade.rules.pricing import TARIFF
from crusade_manager.games.crusade.rules.profiles import Profile, dice_of, equipped

_SHOOTING_ONLY = frozenset(
    {"armour-piercing", "ignore-front-cover", "ignore-range", "ignores-armour", "rapid-fire"}
    | {"scope", "split-fire"}
)


def _roll(pool: Pool) -> ShownDice:
    if not 0 < pool.dice <= design.MOST_DICE_DRAWN:
        return ShownDice(str(pool), (Text(str(pool)),), empty=not (pool.dice or pool.bonus))
    drawn: list[Span] = [dice for dice in (Dice(pool.red, "red"), Dice(pool.white)) if dice.count]
    return ShownDice(
        str(pool), (*drawn, *([Text(signed(pool.bonus), "bold")] if pool.bonus else []))
    )


def _results(name: str, pool: Pool, grazes: list[str], fails: list[str]) -> AttackLine:
    grazes, fails = [*dict.fromkeys(grazes)], [f for f in dict.fromkeys(fails) if f != "none"]
    results = [f"graze: {' or '.join(grazes).replace('ko', 'KO')}"]
    if fails:
        results.append(f"fail: {' or '.join(fails)}")
    return AttackLine(name, _roll(pool), tuple(results), (*grazes, *fails))


def _weapon_line(weapon: Weapon) -> AttackLine:
    return _results(weapon.name, dice_of(weapon.dice), [weapon.graze], [weapon.fail])


def _melee(catalogue: Catalogue, troop: Troop, profile: Profile, defending: bool) -> AttackLine:
    held = catalogue.among((arm.id for arm in profile.melee_arms(defending)[1:]), Weapon)
    grazes: list[str] = [weapon.graze for weapon in held]
    if not held or troop.graze != "stun":
        grazes.append(troop.graze)
    name = "Defending" if defending else design.melee_name(held)
    own = _results(name, profile.melee(defending), grazes, [weapon.fail for weapon in held])
    effects = catalogue.among(design.melee_effects(troop, held), Effect)
    parry = (f"parry {signed(profile.parry)}",) if profile.parry else ()
    ids = tuple(effect.id for effect in effects if effect.rule not in _SHOOTING_ONLY)
    return AttackLine(name, own.roll, (*own.results, *parry), own.terms, effects=ids)


def _show(catalogue: Catalogue, loadout: Loadout[Troop, Weapon]) -> ShownProfile:
    profile = equipped(catalogue, loadout)
    spiky = profile.melee_arms(defending=True) != profile.melee_arms()
    stances = (False, True) if spiky else (False,)
    charge = f'Charges {profile.charge}" more.' if profile.charge else "It cannot charge."
    arms = profile.melee_arms()
    working = design.dice_working([(arm.name, arm.dice) for arm in arms])
    shambles = "shamble" in profile.abilities
    return ShownProfile(
        stats=(
            Stat("Move", '2R+4"' if shambles else f'{profile.move}"', charge),
            Stat("Armour", str(profile.armour)),
            Stat("Hits", str(profile.hits)),
            Stat("Melee", str(profile.melee()), working),
        ),
        badges=(f"Psy {profile.psy}",) if profile.psy else (),
        legend="W and R are white and red dice",
        hits=profile.hits,
        melee=tuple(_melee(catalogue, loadout.troop, profile, stance) for stance in stances),
    )


def _check(loadout: Loadout[Troop, Weapon]) -> Iterator[Problem]:
    if loadout.troop.size in ("heavy", "big") and "jump-pack" in loadout.rules:
        yield Problem("too-heavy", "is too heavy for a jump pack.")
    if loadout.cards and loadout.troop.psy:
        message = "names its psy cards, which the rulebook draws at random: the players must agree."
        yield Problem("cards-named", message, note=True)


DESIGN = design.Design(
    game="rules-crusade",
    name="Rules Crusade",
    tariff=TARIFF,
    ability=Ability,
    effect=Effect,
    weapon_line=_weapon_line,
    show=_show,
    check=_check,
    protection="Armour",
    cards="Draw one at random for each level, or agree on named ones.",
    key=(
        Dice(1, "red"),
        Text(" Red (R): 0, 0, 0, 1, 2, 3."),
        Dice(1),
        Text(" White (W): 0, 0, 0, 0, 1, 2. Add up the dice and any bonus."),
    ),
    markers={"Wounded": 14, "KO": 7, "Entry": 7},
)
RULES = list_rules(
    DESIGN,
    Column("armour", "Armour", "stat", ("Arm", "AV")),
    Column("hits", "Hits", "stat", ("Wounds",)),
    Column("melee", "Melee", "stat", ("Melee dice",)),
)
