"""How a Dice Crusade force is shown, checked and built."""

from collections.abc import Iterator

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.prices import Problem, Stat
from crusade_manager.core.sheets import Dice, Text
from crusade_manager.core.troop_grid import Column
from crusade_manager.core.words import counted
from crusade_manager.games.crusade.designer import design
from crusade_manager.games.crusade.designer.builder import list_rules
from crusade_manager.games.crusade.designer.design import AttackLine, ShownDice, ShownProfile
from crusade_manager.games.crusade.designer.loadout import Loadout
from crusade_manager.games.crusade.dice.catalogue import Ability, Effect, Troop, Weapon
from crusade_manager.games.crusade.dice.pricing import TARIFF
from crusade_manager.games.crusade.dice.profiles import equipped


def _roll(dice: int) -> ShownDice:
    text = counted(dice, "die", "dice")
    drawn = Dice(dice, "plain") if 0 < dice <= design.MOST_DICE_DRAWN else Text(text)
    return ShownDice(text, (drawn,), empty=not dice)


def _weapon_line(weapon: Weapon) -> AttackLine:
    fails = {"double": weapon.fail, "triple": weapon.triple}
    if weapon.triple == weapon.fail:
        del fails["triple"]
    results = {f"{roll}: {fail}": fail for roll, fail in fails.items() if fail != "none"}
    return AttackLine(weapon.name, _roll(weapon.dice), tuple(results), tuple(results.values()))


def _show(catalogue: Catalogue, loadout: Loadout[Troop, Weapon]) -> ShownProfile:
    profile = equipped(catalogue, loadout)
    held = catalogue.among((arm.id for arm in profile.held), Weapon)
    fails = [_weapon_line(weapon) for weapon in held]
    results = dict.fromkeys(result for line in fails for result in line.results)
    melee = AttackLine(
        design.melee_name(held),
        _roll(profile.melee_dice),
        (*results, *(["may parry"] if profile.parries else [])),
        tuple(term for line in fails for term in line.terms),
        effects=design.melee_effects(loadout.troop, held),
    )
    mount = [("Mount", 1)] if "mount" in profile.abilities else []
    parts = [*((arm.name, arm.dice) for arm in profile.melee_arms), *mount]
    move = '2D6"' if "shamble" in profile.abilities else f'{profile.move}"'
    mounted = design.dice_working([("Profile", profile.defence), *mount])
    levels = (("CMD", profile.cmd), ("Psy", profile.psy))
    return ShownProfile(
        stats=(
            Stat("Move", move, "One move a turn." if "slow" in profile.abilities else ""),
            Stat("Defence", str(profile.defence_dice), mounted),
            Stat("Hits", str(profile.hits)),
            Stat("Melee", str(profile.melee_dice), design.dice_working(parts)),
        ),
        protection=_roll(profile.defence_dice).drawn,
        badges=tuple(f"{label} {level}" for label, level in levels if level),
        legend="CMD is the dice that it rolls for command points" if profile.cmd else "",
        hits=profile.hits,
        melee=(melee,),
    )


def _check(loadout: Loadout[Troop, Weapon]) -> Iterator[Problem]:
    rules = loadout.rules
    if "mount" in rules and rules & {"heavy", "big", "armoured"}:
        yield Problem("too-heavy", "cannot ride a mount: it is Heavy or Armoured.")
    if {"trot", "climb"} <= rules:
        yield Problem("idle-ability", "cannot use Climb, since it has Trot.", note=True)


DESIGN = design.Design(
    game="dice-crusade",
    name="Dice Crusade",
    tariff=TARIFF,
    ability=Ability,
    effect=Effect,
    weapon_line=_weapon_line,
    show=_show,
    check=_check,
    protection="Defence",
    cards="For each level, draw two at random or choose one.",
    key=(Dice(1, "plain"), Text(" Every die is a D6. Dice are compared, never added up.")),
    markers={"Wounded": 21, "CMD": 7},
)
RULES = list_rules(
    DESIGN,
    Column("defence", "Defence", "stat", ("Defense", "Def", "Defence dice")),
    Column("hits", "Hits", "stat", ("Wounds",)),
    Column("melee", "Melee", "stat", ("Melee dice",)),
    Column("cmd", "CMD", "value", ("Command",)),
)
