"""What the builder offers for an Advanced Space Crusade force."""

from collections import Counter
from functools import partial
from random import Random

from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue, Entry
from crusade_manager.core.game import Layout, ListRules
from crusade_manager.core.lists import ArmyList, Unit, change_unit, split_unit
from crusade_manager.core.options import Action, EntryOption, ListForm, Offer, OptionGroup, UnitForm
from crusade_manager.games.asc import blank_sheets, recruiting, reference, sheets, wording
from crusade_manager.games.asc.catalogue import KINDS, describe_brood, describe_card
from crusade_manager.games.asc.entries import AssaultSize, Brood, Faction, ForceCard, Model, Role
from crusade_manager.games.asc.forces import COUNTERS, broods_of, side_of
from crusade_manager.games.asc.loadout import Choice, loadout_of
from crusade_manager.games.asc.pricing import price, wrong_side
from crusade_manager.games.asc.profiles import profile_from

_SECTIONS: dict[Role, str] = {
    "squad": "Squads",
    "hero": "Heroes",
    "random-blip": "Tyranids",
    "mind-slaves": "Mind slaves",
    "hybrid": "Hybrids",
}
_USUAL_ASSAULT = "assault-600"


def new_list(catalogue: Catalogue, name: str, faction: str) -> ArmyList:
    side = catalogue.get(faction, Faction).side
    limit = catalogue.get(_USUAL_ASSAULT, AssaultSize).limit(side)
    army = ArmyList(game="asc", name=name, faction=faction, limit=limit)
    return _with_usual_broods(catalogue, army) if side == "tyranids" else army


def offers(catalogue: Catalogue, army: ArmyList) -> tuple[Offer, ...]:
    """The faction's own cards, then the rest of its side's, then the other side's, barred."""
    side, order = side_of(catalogue, army), list(_SECTIONS)
    cards = list(catalogue.all(ForceCard))
    has_cards = any(card.faction == army.faction for card in cards)

    def lender(card: ForceCard) -> str:
        """The name of the other faction that a card is from, if the list's has its own."""
        borrowed = has_cards and card.faction not in ("", army.faction)
        return catalogue[card.faction].name if borrowed else ""

    cards.sort(key=lambda card: (card.side != side, lender(card), order.index(card.role)))
    return tuple(
        Offer(
            unit=Unit(type=card.id),
            name=card.name,
            aliases=card.aliases,
            section=(lender(card) or _SECTIONS[card.role])
            if card.side == side
            else "The other side",
            price=card.cost,
            detail=describe_card(catalogue, card),
            estimate=card.is_estimate("cost"),
            barred=wrong_side(card, side),
        )
        for card in cards
    )


def list_form(catalogue: Catalogue, army: ArmyList) -> ListForm:
    """The options of a whole force: the assault sizes, and the Tyranids' broods."""
    side = side_of(catalogue, army)
    limits = tuple(
        (size.limit(side), f"{size.name}, Victory Level {size.victory_level}")
        for size in sorted(catalogue.all(AssaultSize), key=lambda size: size.limit(side))
    )
    if side != "tyranids" and not army.options:
        return ListForm(limits=limits)
    actions = (
        Action(
            "Use the usual mix",
            lambda army, _: _with_usual_broods(catalogue, army),
            "Fills all the blips with our suggested mix of broods.",
        ),
        Action(
            "Shuffle the letters",
            partial(_shuffle_broods, catalogue),
            "Deals the same broods to new letters, so that a letter gives nothing away.",
        ),
    )
    return ListForm(groups=(_brood_group(catalogue, army),), limits=limits, actions=actions)


def _with_usual_broods(catalogue: Catalogue, army: ArmyList) -> ArmyList:
    broods = broods_of(catalogue, replace(army, options=()))
    return replace(army, options=tuple(brood.id for brood in broods))


def _shuffle_broods(catalogue: Catalogue, army: ArmyList, random: Random) -> ArmyList:
    broods = [brood.id for brood in broods_of(catalogue, army)]
    random.shuffle(broods)
    return replace(army, options=tuple(broods))


def _brood_group(catalogue: Catalogue, army: ArmyList) -> OptionGroup:
    """The broods that the list names. Any that the usual mix adds cannot be lowered here."""
    named = Counter(army.options)
    made_up = Counter(brood.id for brood in broods_of(catalogue, army)) - named
    options = tuple(
        EntryOption(
            id=brood.id,
            name=brood.name
            + (f" ({made_up[brood.id]} more from the usual mix)" if made_up[brood.id] else ""),
            detail=describe_brood(catalogue, brood),
            count=named[brood.id],
        )
        for brood in catalogue.all(Brood)
    )
    note = f"{named.total()} of the {COUNTERS['blip']} blips filled"
    title = "Broods hidden under the blips"
    return OptionGroup(title=title, slot="options", pick="many", options=options, note=note)


def unit_form(catalogue: Catalogue, _: ArmyList, unit: Unit) -> UnitForm:
    """The weapon choices of one unit, and any weapons that it cannot carry."""
    card = catalogue.get(unit.type, ForceCard)
    loadout = loadout_of(catalogue, card, unit.gear)
    title = "Weapon" if len(loadout.models) == 1 else "Special weapon"
    groups = [_choice_group(catalogue, choice, title) for choice in loadout.choices]
    shown = {option.id for group in groups for option in group.options}
    if strays := [i for i in (*loadout.foreign, *loadout.surplus) if i not in shown]:
        options = tuple(
            EntryOption(id=i, name=catalogue[i].name, barred="No model can carry it.", count=1)
            for i in strays
        )
        groups.append(
            OptionGroup(title="Weapons left over", slot="gear", pick="any", options=options)
        )
    taken = sum(
        (Counter({o.id: o.count for o in group.options}) for group in groups), Counter[str]()
    )
    standard = tuple(
        EntryOption(id=i, name=catalogue[i].name, detail=catalogue[i].reminder, count=count)
        for i, count in (Counter(loadout.arms) - taken).items()
    )
    roll = Action(
        "Roll for weapons",
        partial(_roll_weapons, catalogue, unit.key),
        "Rolls a D12 for each model's weapon. A group is split up.",
    )
    return UnitForm(
        groups=tuple(group for group in groups if group.options),
        standard=standard,
        actions=(roll,) if card.rolled else (),
    )


def _choice_group(catalogue: Catalogue, choice: Choice, title: str) -> OptionGroup:
    """The options of one choice. Where several models choose, the rest take the default.

    `title` serves where one model chooses.
    """
    several, default = len(choice.chosen) > 1, choice.default
    options = tuple(
        EntryOption(
            id=armament,
            name=catalogue[armament].name,
            detail=wording.attacks_line(profile_from(catalogue, model)).removeprefix(
                f"{catalogue[armament].name}: "
            ),
            estimate=bool(model.estimate),
            count=choice.chosen.count(model),
        )
        for armament, model in choice.options.items()
        if not (several and model is default)
    )
    note = ""
    if several:
        usual = catalogue[default.arms[0]].name if default.arms else "usual weapons"
        title, note = f"In place of {usual}", f"for up to {len(choice.chosen)} models"
    return OptionGroup(
        title=title, slot="gear", pick="many" if several else "one", options=options, note=note
    )


def _roll_weapons(catalogue: Catalogue, key: int, army: ArmyList, random: Random) -> ArmyList:
    card = catalogue.get(army.unit(key).type, ForceCard)
    table, models = catalogue.among(card.rolled, Model), len(loadout_of(catalogue, card).models)
    keys = [key]
    while army.unit(key).count > 1:
        keys.append(army.next_key())
        army = split_unit(army, key, models)
    for each in keys:
        army = change_unit(army, each, gear=random.choice(table).arms[:1])
    return army


def _factions_of(entry: Entry) -> tuple[str, ...]:
    return (entry.faction,) if isinstance(entry, ForceCard) else ()


RULES = ListRules(
    kinds=KINDS,
    noun="force",
    new_list=new_list,
    price=price,
    offers=offers,
    list_form=list_form,
    unit_form=unit_form,
    profile_fields=lambda _: (),
    factions_of=_factions_of,
    list_starts=recruiting.list_starts,
    layouts={
        "roster": Layout("Roster", sheets.roster, omitting=sheets.roster),
        "cards": Layout("Cards", sheets.cards, omitting=sheets.cards),
        "reference": Layout("Quick reference", reference.quick_reference, same_for_all=True),
        "blank-roster": Layout("Blank roster", lambda *_: blank_sheets.ROSTER, same_for_all=True),
        "blank-cards": Layout("Blank cards", lambda *_: blank_sheets.CARDS, same_for_all=True),
    },
)
