"""The kinds of entry that both games have, each with its one-line description and fair price."""

from functools import lru_cache, partial

from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue, Kind
from crusade_manager.core.lists import Unit
from crusade_manager.core.words import counted, listed
from crusade_manager.games.crusade.designer import entries
from crusade_manager.games.crusade.designer.loadout import as_carried, with_draft
from crusade_manager.games.crusade.designer.models import AnyDesign


def kinds_of(design: AnyDesign) -> tuple[Kind, ...]:
    """The kinds of entry in one game's catalogue, with how each is priced and described."""
    tariff = design.tariff
    troop = Kind("type", "Troop type", "Troop types", tariff.troop, "type")
    weapon = Kind("weapon", "Weapon", "Weapons", tariff.weapon, "gear")
    equipment = Kind("equipment", "Equipment", "Equipment", entries.Equipment, "gear")
    ability = Kind("ability", "Ability", "Abilities", design.ability, "abilities")
    return (
        Kind("faction", "Faction", "Factions", entries.Faction, "faction"),
        replace(troop, suggest_cost=tariff.troop_price, describe=partial(describe_troop, design)),
        replace(
            weapon, suggest_cost=tariff.weapon_price, describe=partial(describe_weapon, design)
        ),
        replace(equipment, suggest_cost=tariff.equipment_price, describe=describe_equipment),
        replace(ability, suggest_cost=_ability_price),
        Kind("effect", "Weapon effect", "Weapon effects", design.effect, describe=_describe_effect),
        Kind("card", "Psy card", "Psy cards", entries.PsyCard, "powers"),
        Kind("term", "Rule", "Rules in brief", entries.Term),
        Kind("formula", "Price formula", "Price formula", tariff.formula, always=True),
    )


def describe_troop(design: AnyDesign, catalogue: Catalogue, troop: entries.BaseTroop) -> str:
    catalogue = with_draft(catalogue, troop)
    loadout = design.tariff.loadout(catalogue, Unit(type=troop.id))
    shown = design.show(catalogue, loadout)
    return ", ".join((shown.stat_line, *shown.badges, *(ability.name for ability in loadout.own)))


@lru_cache(maxsize=512)
def describe_weapon(design: AnyDesign, catalogue: Catalogue, weapon: entries.BaseWeapon) -> str:
    line = design.whole_line(weapon)
    dice = line.roll.text
    if weapon.use == "melee":
        dice = "Parries" if line.roll.empty else f"Adds {dice} in melee"
    hands = _hands(as_carried(catalogue, weapon).hands)
    return ", ".join(filter(None, (dice, hands, line.remarks(catalogue))))


def describe_equipment(catalogue: Catalogue, item: entries.Equipment) -> str:
    gives = listed(catalogue[ability].name for ability in item.grants)
    return f"Gives {gives}, {_hands(item.hands)}" if gives else _hands(item.hands).capitalize()


def _hands(hands: int) -> str:
    return f"takes {counted(hands, 'hand') if hands else 'no hands'}"


def _describe_effect(catalogue: Catalogue, effect: entries.BaseEffect) -> str:
    if not effect.percent:
        return "Free"
    return f"Makes a weapon {abs(effect.percent)}% {'dearer' if effect.percent > 0 else 'cheaper'}"


def _ability_price(catalogue: Catalogue, ability: entries.BaseAbility) -> int:
    """The price of the ability that acts most like this one. A mere reminder is free."""
    alike = (a for a in catalogue.all(type(ability)) if a.rule == ability.rule != "none")
    nearest = min(alike, key=lambda a: abs(a.number - ability.number), default=None)
    return nearest.cost if nearest else 0
