"""In the Emperor's Name leagues: Leaders, Medics, Strange Allies and the survival test."""

from crusade_manager.core.catalogue import Catalogue, Entry
from crusade_manager.core.dice import Source
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.words import signed
from crusade_manager.games.iten.builder import FIRST_GAME_LIMIT
from crusade_manager.games.iten.catalogue import Ability, Armour, HouseRule, TroopType, Weapon
from crusade_manager.games.iten.combat.grit import survival_test
from crusade_manager.games.iten.pricing import creed_lines
from crusade_manager.games.iten.profiles import Profile, UnitProfile, profile_of, profiles_of
from crusade_manager.games.iten.retinue import Kit, leader_of, retinue_of
from crusade_manager.league.facts import AgreedTerms, Fate, Loss
from crusade_manager.league.options import FigureTraits, LeagueOptions
from crusade_manager.league.rules import league_rules


def _traits(catalogue: Catalogue, army: ArmyList) -> dict[int, FigureTraits]:
    retinue = retinue_of(catalogue, army)
    members = retinue.members_of(army)
    creeds = creed_lines(retinue, members, leader_of(members))
    traits = {}
    for (unit, kit), profile in zip(members, profiles_of(catalogue, army), strict=True):
        shared = sum(line.points for line in creeds.get(unit.key, ()))
        traits[unit.key] = _traits_of(profile, kit, shared)
    return traits


def _traits_of(figure: UnitProfile, kit: Kit, shared: int) -> FigureTraits:
    if not isinstance(figure, Profile) or not isinstance(kit.type, TroopType):
        return FigureTraits()
    named = [*kit.type.abilities, *(ability.id for ability in kit.abilities)]
    bonus = f", {signed(figure.grit_bonus)} to the roll" if figure.grit_bonus else ""
    tough = ", Hard to Kill" if "hard-to-kill" in figure.effects else ""
    return FigureTraits(
        leads=figure.leads,
        may_lead=kit.may_lead,
        stats={
            "grit": f"{figure.grit}+",
            "fv": signed(figure.fv),
            "sv": signed(figure.sv),
            "speed": signed(figure.speed),
        },
        abilities=frozenset(ability.id for ability in kit.retinue.with_included(named)),
        shared=shared,
        medic="medic" in figure.effects,
        ally="strange-ally" in figure.effects,
        possessable=bool(figure.powers) and "daemon" not in figure.effects,
        test=f"Grit {figure.grit}{bonus}{tough}",
    )


def _survive(
    dice: Source, terms: AgreedTerms, catalogue: Catalogue, army: ArmyList, unit: Unit, loss: Loss
) -> Fate:
    """The fate of a unit that was lost in a game."""
    profile = profile_of(catalogue, army, unit)
    if not isinstance(profile, Profile):
        dice.say("A wreck takes one game to repair (our estimate).")
        return "misses-next-game"
    return survival_test(dice, profile, bool(loss.medic), loss.possessed, bool(loss.infirmary))


def _gear_role(entry: Entry) -> str:
    if isinstance(entry, Armour):
        return "armour"
    if not isinstance(entry, Weapon) or entry.uses or {"crewed", "breaching"} & {*entry.traits}:
        return ""
    if not entry.range:
        return "melee"
    return "pistol" if "pistol" in entry.traits else "gun"


RULES = league_rules(
    LeagueOptions(
        game="iten",
        traits=_traits,
        stats={"grit": "Grit", "fv": "FV", "sv": "SV", "speed": "Speed"},
        derived_stats=("Armour",),
        better_when_lower=frozenset({"grit"}),
        abilities=lambda catalogue: tuple(
            ability for ability in catalogue.all(Ability) if ability.effect != "strange-ally"
        ),
        gear_role=_gear_role,
        bionics="bionics",
        survive=_survive,
        survival=(),
        survival_rule=(
            "Roll a D6 for each figure that was lost. Above its Grit, it is back for the next "
            "game. Equal to it, it misses the next game. Below it, it is dead. A Medic who was "
            "not lost gives one figure +1, and Hard to Kill rerolls a death once."
        ),
        house_rules=lambda catalogue: catalogue.all(HouseRule),
        excused=frozenset({"no-leader", "cannot-lead", "not-for-leader"}),
        excused_absences=frozenset({"no-patron"}),
        any_scenario=False,
    ),
    FIRST_GAME_LIMIT,
)
