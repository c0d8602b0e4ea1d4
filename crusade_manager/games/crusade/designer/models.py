"""A list's models, priced, checked and ready to show."""

from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.careers import Career, Mark
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.fields import Value
from crusade_manager.core.item_names import as_named
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.prices import (
    PricedList,
    PricedUnit,
    PriceLine,
    Problem,
    TextGrid,
    summary_of,
)
from crusade_manager.games.crusade.designer.checks import AnyLoadout, findings
from crusade_manager.games.crusade.designer.design import AttackLine, Design, ShownProfile
from crusade_manager.games.crusade.designer.entries import Faction

AnyDesign = Design[Any, Any]


class DesignedModel(Struct, frozen=True, kw_only=True):
    """All that follows from a unit's choices, apart from its name and number."""

    loadout: AnyLoadout
    shown: ShownProfile
    attack_lines: tuple[AttackLine, ...]
    lines: tuple[PriceLine, ...]
    findings: tuple[Problem, ...]
    summary: str
    attacks: TextGrid

    @property
    def price(self) -> int:
        return sum(line.points for line in self.lines)

    @property
    def is_estimate(self) -> bool:
        return bool(self.loadout.troop.estimate) or any(line.estimate for line in self.lines)


def model_of(design: AnyDesign, catalogue: Catalogue, faction: str, unit: Unit) -> DesignedModel:
    """What a unit's choices come to. It is cached, so an edit works out only the changed unit."""
    own = tuple((k, tuple(v) if isinstance(v, list) else v) for k, v in unit.profile.items())
    choices = (unit.gear, unit.powers, unit.abilities)
    if unit.item_names:
        catalogue = _renamed(catalogue, tuple(unit.item_names.items()))
    return _model(design, catalogue, faction, unit.type, choices, own, unit.career.marks)


@lru_cache(maxsize=256)
def _renamed(catalogue: Catalogue, item_names: tuple[tuple[str, str], ...]) -> Catalogue:
    """The catalogue with a player's names for some items beside their own."""
    names = dict(item_names)
    return Catalogue(catalogue.kinds, (as_named(entry, names) for entry in catalogue))


@lru_cache(maxsize=2048)
def _model(
    design: AnyDesign,
    catalogue: Catalogue,
    faction: str,
    troop: str,
    choices: tuple[tuple[str, ...], ...],
    own: tuple[tuple[str, Value], ...],
    marks: tuple[Mark, ...],
) -> DesignedModel:
    gear, powers, abilities = choices
    unit = Unit(type=troop, gear=gear, powers=powers, abilities=abilities, profile=dict(own))
    loadout = design.tariff.loadout(catalogue, replace(unit, career=Career(marks=marks)))
    shown = design.show(catalogue, loadout)
    ranged = dict.fromkeys(weapon for weapon in loadout.weapons if weapon.use != "melee")
    attack_lines = (*shown.melee, *map(design.whole_line, ranged))
    rows = tuple((s.name, s.roll.text, s.remarks(catalogue)) for s in attack_lines)
    return DesignedModel(
        loadout=loadout,
        shown=shown,
        attack_lines=attack_lines,
        lines=design.tariff.lines(catalogue, loadout),
        findings=(*findings(catalogue.get(faction, Faction), loadout), *design.check(loadout)),
        summary=summary_of((*loadout.gear, *loadout.own, *loadout.cards)),
        attacks=TextGrid(("Attack", "Dice", "Effects"), rows),
    )


def price(design: AnyDesign, catalogue: Catalogue, army: ArmyList) -> PricedList:
    """A force with each unit's price and problems."""
    units = []
    found = [] if army.units else [Problem("empty", "A force needs at least one model.")]
    for unit in army.units:
        model = model_of(design, catalogue, army.faction, unit)
        troop = model.loadout.troop
        name = unit.name or troop.name
        found += (Problem(p.code, f"{name} {p.message}", unit.key, p.note) for p in model.findings)
        units.append(
            PricedUnit(
                key=unit.key,
                name=name,
                type_name=troop.name,
                count=unit.count,
                lines=model.lines,
                summary=model.summary,
                badges=model.shown.badges,
                stats=model.shown.stats,
                legend=model.shown.legend,
                grids=(model.attacks,),
            )
        )
    return PricedList(limit=army.limit, units=tuple(units), findings=tuple(found))
