"""What the builder offers for a game of designed models."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from msgspec.structs import replace

from crusade_manager.core import troop_grid
from crusade_manager.core.careers import NO_CAREER
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.game import Layout, ListRules
from crusade_manager.core.lists import ArmyList, Unit, UnitSlot
from crusade_manager.core.options import EntryOption, ListForm, Offer, OptionGroup, UnitForm
from crusade_manager.core.troop_grid import Column, TroopGrid
from crusade_manager.games.crusade.designer import (
    blank_sheets,
    checks,
    entries,
    kinds,
    recruiting,
    sheets,
)
from crusade_manager.games.crusade.designer.checks import AnyLoadout
from crusade_manager.games.crusade.designer.design import reminder_of
from crusade_manager.games.crusade.designer.loadout import as_carried
from crusade_manager.games.crusade.designer.models import AnyDesign, model_of, price

_OptionPrice = Callable[[UnitSlot, str], int]

LIMITS = ((100, "Patrol"), (200, "Skirmish"), (300, "Raid"), (500, "Battle"))
USUAL_LIMIT = 200
_CORRECTED = (
    "A drawback now refunds points only where it can apply, and no design costs less than a"
    " worse one."
)
_WEAPON_GROUPS = {
    "Melee weapons": ("melee",),
    "Pistols": ("pistol",),
    "Guns": ("basic", "special"),
    "Heavy weapons": ("heavy",),
    "Grenades": ("grenade",),
}


def list_rules(design: AnyDesign, *stats: Column) -> ListRules:
    """How a game's forces are priced, built and printed. `stats` are the game's own columns."""
    columns = (
        troop_grid.NAME,
        Column("move", "Move", "stat", ("M", "Mv", "Movement"), shown='{}"'),
        *stats,
        Column("psy", "Psy", "value", ("Psy level",)),
        Column("size", "Size", "value"),
        Column("gear", "Usual gear", "gear", troop_grid.GEAR_TITLES),
        Column("abilities", "Abilities", "abilities", troop_grid.ABILITY_TITLES),
        troop_grid.NOTES,
    )
    roster, cards = partial(sheets.roster, design), partial(sheets.cards, design)
    return ListRules(
        kinds=kinds.kinds_of(design),
        noun="force",
        new_list=lambda _, name, faction: ArmyList(
            game=design.game, name=name, faction=faction, limit=USUAL_LIMIT
        ),
        price=partial(price, design),
        offers=lambda catalogue, army: _offers(design, catalogue, army.faction),
        list_form=lambda catalogue, army: ListForm(limits=LIMITS),
        unit_form=partial(_unit_form, design),
        profile_fields=lambda _: design.profile_fields,
        factions_of=lambda entry: entry.factions if isinstance(entry, entries.BaseTroop) else (),
        list_starts=partial(recruiting.list_starts, design),
        troop_grid=TroopGrid(columns),
        implied=design.tariff.implied,
        corrected=lambda _, army: _CORRECTED if army.units else "",
        layouts={
            "roster": Layout("Roster", roster, omitting=roster),
            "cards": Layout("Cards", cards, omitting=cards),
            "reference": Layout("Quick reference", partial(sheets.reference, design), True),
            "glossary": Layout("Glossary", partial(sheets.glossary, design), True),
            "markers": Layout("Markers", partial(sheets.markers, design), True),
            "blank-roster": Layout("Blank roster", partial(blank_sheets.roster, design), True),
            "blank-cards": Layout("Blank cards", partial(blank_sheets.cards, design), True),
        },
    )


@lru_cache(maxsize=32)
def _offers(design: AnyDesign, catalogue: Catalogue, faction_id: str) -> tuple[Offer, ...]:
    """The types that can be added: the faction's own, those open to all, and then the rest."""
    faction = catalogue.get(faction_id, entries.Faction)
    ranked = []
    for troop in catalogue.all(design.tariff.troop):
        unit = Unit(type=troop.id, gear=troop.gear)
        model = model_of(design, catalogue, faction_id, unit)
        if troop.summoned:
            rank, section = 3, "Summoned"
        elif faction_id in troop.factions:
            rank, section = 0, faction.name
        elif troop.factions:
            rank, section = 2, catalogue[troop.factions[0]].name
        else:
            rank, section = 1, "Design your own" if troop.id == "custom-model" else "Any faction"
        problem = checks.troop_problem(faction, troop)
        offer = Offer(
            unit=unit,
            name=troop.name,
            aliases=troop.aliases,
            section=section,
            price=model.price,
            detail=". ".join(filter(None, (model.summary, model.shown.stat_line))),
            estimate=model.is_estimate,
            barred=f"{troop.name} {problem.message}" if problem else "",
        )
        ranked.append((rank, offer))
    return tuple(offer for _, offer in sorted(ranked, key=lambda r: (r[0], r[1].section)))


def _unit_form(design: AnyDesign, catalogue: Catalogue, army: ArmyList, unit: Unit) -> UnitForm:
    loadout = model_of(design, catalogue, army.faction, unit).loadout
    faction = catalogue.get(army.faction, entries.Faction)
    price_of = _option_prices(design, catalogue, unit)
    groups = (
        *_gear_groups(design, catalogue, faction, unit, loadout, price_of),
        *_ability_groups(design, catalogue, unit, loadout, price_of),
        _card_group(catalogue, unit, loadout),
    )
    own = model_of(design, catalogue, army.faction, replace(unit, career=NO_CAREER)).loadout
    values = {
        field.key: own.price if field.key == "price" else getattr(own.troop, field.key)
        for field in design.profile_fields
    }
    taken = {*unit.abilities, *unit.career.abilities}
    standard = tuple(
        EntryOption(id=ability.id, name=ability.name, detail=reminder_of(ability), count=1)
        for ability in catalogue.among((a.id for a in loadout.own), design.ability)
        if ability.id not in taken
    )
    offered = tuple(group for group in groups if group.options)
    return UnitForm(groups=offered, standard=standard, profile=values)


def _option_prices(design: AnyDesign, catalogue: Catalogue, unit: Unit) -> _OptionPrice:
    """What an entry adds to this model's price: the last of it if it has some, or else a first."""
    now = design.tariff.formula_price(catalogue, unit)

    def price_of(slot: UnitSlot, entry_id: str) -> int:
        ids = [*unit.slot(slot)]
        has = entry_id in ids
        if has:
            ids.remove(entry_id)
        else:
            ids.append(entry_id)
        other = design.tariff.formula_price(catalogue, replace(unit, **{slot: tuple(ids)}))
        return now - other if has else other - now

    return price_of


def _gear_groups(
    design: AnyDesign,
    catalogue: Catalogue,
    faction: entries.Faction,
    unit: Unit,
    loadout: AnyLoadout,
    price_of: _OptionPrice,
) -> Iterator[OptionGroup]:
    """The gear on a model's form. Another faction's is left out, unless the model has it."""
    counts = Counter(unit.gear)

    def option(item: entries.Gear, detail: str) -> EntryOption:
        by_formula = item.cost is None and bool(design.tariff.rates(catalogue).estimate)
        problem = checks.gear_problem(faction, loadout, item)
        return EntryOption(
            id=item.id,
            name=item.name,
            price=price_of("gear", item.id),
            detail=detail,
            estimate=by_formula or bool(item.estimate),
            barred=f"This model {problem.message}" if problem else "",
            count=counts[item.id],
        )

    def shown(item: entries.Gear) -> bool:
        return item.id in counts or not checks.is_foreign(faction, item)

    weapons = [as_carried(catalogue, w) for w in catalogue.all(design.tariff.weapon) if shown(w)]
    for title, uses in _WEAPON_GROUPS.items():
        options = (
            option(w, kinds.describe_weapon(design, catalogue, w)) for w in weapons if w.use in uses
        )
        yield OptionGroup(title=title, slot="gear", pick="many", options=tuple(options))
    equipment = (
        option(item, f"{kinds.describe_equipment(catalogue, item)}. {item.reminder}".strip())
        for item in catalogue.all(entries.Equipment)
        if shown(item)
    )
    yield OptionGroup(title="Equipment", slot="gear", pick="any", options=tuple(equipment))


def _ability_groups(
    design: AnyDesign, catalogue: Catalogue, unit: Unit, loadout: AnyLoadout, price_of: _OptionPrice
) -> Iterator[OptionGroup]:
    """The abilities and drawbacks on a model's form, without its type's own or the sizes."""
    fixed = {*loadout.troop.abilities, *entries.SIZES} - {*unit.abilities}
    abilities = sorted(catalogue.all(design.ability), key=lambda ability: ability.name.casefold())
    for title, drawbacks in (("Abilities", False), ("Drawbacks", True)):
        options = tuple(
            EntryOption(
                id=ability.id,
                name=ability.name,
                price=price_of("abilities", ability.id),
                detail=reminder_of(ability),
                estimate=ability.is_estimate("cost"),
                count=int(ability.id in unit.abilities),
            )
            for ability in abilities
            if ability.id not in fixed and (ability.cost < 0) == drawbacks
        )
        yield OptionGroup(title=title, slot="abilities", pick="any", options=options)


def _card_group(catalogue: Catalogue, unit: Unit, loadout: AnyLoadout) -> OptionGroup:
    options = tuple(
        EntryOption(
            id=card.id, name=card.name, detail=card.reminder, count=int(card.id in unit.powers)
        )
        for card in catalogue.all(entries.PsyCard)
        if loadout.troop.psy or card.id in unit.powers
    )
    note = "reminders only: the app does not apply them"
    return OptionGroup(title="Psy cards", slot="powers", pick="any", options=options, note=note)
