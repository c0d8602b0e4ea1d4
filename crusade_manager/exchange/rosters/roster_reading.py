"""Another game's roster as a reading: each model and weapon with the entry that it resembles."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from crusade_manager.core.catalogue import COPIED, Entry
from crusade_manager.core.editions import Edition, Editions
from crusade_manager.core.words import counted
from crusade_manager.exchange.naming import find_item
from crusade_manager.exchange.readings import ImportSource, ListReading, Mention, Remark, UnitRow
from crusade_manager.exchange.rosters.armies import Army, army_of, faction_of
from crusade_manager.exchange.rosters.battlescribe import read_roster
from crusade_manager.exchange.rosters.gear_likenesses import gear_like
from crusade_manager.exchange.rosters.models import RosterModel, Upgrade
from crusade_manager.exchange.rosters.roster_text import read_roster_text
from crusade_manager.exchange.rosters.selections import Roster
from crusade_manager.exchange.rosters.text_layouts import is_builders_text
from crusade_manager.exchange.rosters.type_likenesses import stand_in_for, type_like
from crusade_manager.exchange.rosters.words import names_gear, split_count, without_loadout

_LEADS = ("warlord", "leader", "seigneur de guerre")
_LOADOUT = re.compile(r" (?:w/ ?|with )(.+)", re.IGNORECASE)
_WEARING = re.compile(r" in (.+ armou?r)\b", re.IGNORECASE)
_BRACKETS = re.compile(r" [(\[].*?[)\]]")
_XML = re.compile(r"\s*+<(?:\?xml|roster\b|!DOCTYPE|!--)")
_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"[^"\n]*+"\s*+:')
_PAIRING = re.compile(r" ?(?<!\bw)[/+&] ?| and |, ", re.IGNORECASE)


def is_roster(text: str) -> bool:
    """Whether another builder wrote this text: as XML, as JSON or in one of its layouts."""
    return bool(_XML.match(text) or _JSON.match(text)) or is_builders_text(text)


def roster_source(text: str, editions: Editions, untitled: str) -> ImportSource:
    """A roster, for the first game unless the player picks another."""
    is_text = not (_XML.match(text) or _JSON.match(text)) and is_builders_text(text)
    read = partial(_read, read_roster_text(text) if is_text else read_roster(text))
    game = next(iter(editions.games))
    return ImportSource(read=read, read_within=read, untitled=untitled, game=game)


def _read(roster: Roster, edition: Edition, chosen: str = "") -> ListReading:
    """The roster as a list of the faction that has most of its models, or of the `chosen` one.

    The models of an allied force are matched within their own faction.
    """
    homes = [faction_of(model, edition.catalogue) for model in roster.models]
    sizes: Counter[str] = Counter()
    for model, home in zip(roster.models, homes, strict=True):
        sizes[home] += model.count
    main = max(filter(None, sizes), key=lambda home: sizes[home], default="")
    rival, named = _players_army(roster, edition, main)
    is_theirs = 2 * named > sizes.total()
    reading = ListReading(
        name=roster.name or None, faction=chosen or (rival if is_theirs else main)
    )
    if rival and not chosen:
        name = edition.catalogue[rival].name
        outcome = "so that is the faction" if is_theirs else "so pick that faction to use them"
        message = f"You have types of your own in {name} for {counted(named, 'model')}, {outcome}."
        reading.remarks.append(Remark("faction", message))
    if main and reading.faction == main:
        army = roster.models[homes.index(main)].army or edition.catalogue[main].name
        message = (
            f'The roster\'s army is "{army}", so the faction is {edition.catalogue[main].name}.'
        )
        reading.remarks.append(Remark("faction", message))
    reading.remarks += (Remark("wording", doubt) for doubt in roster.doubts)
    for model, home in zip(roster.models, homes, strict=True):
        faction = reading.faction if home in ("", main) else home
        row = _row(model, army_of(edition, faction), at_home=home in ("", faction))
        marks = [item for item in row.items if item.text.lower() in _LEADS]
        if marks and model.count == 1 and not any(other.leader for other in reading.rows):
            row = replace(row, leader=True, items=tuple(i for i in row.items if i not in marks))
        reading.rows.append(row)
    if roster.settings:
        message = f"Left out, as they hold no models: {', '.join(roster.settings)}."
        reading.remarks.append(Remark("not-gear", message))
    return reading


def _players_army(roster: Roster, edition: Edition, main: str) -> tuple[str, int]:
    """The faction besides `main` where the player's own types name most models, and how many.

    The types of a copied faction do not count, since they have every name of the original's.
    """
    votes: Counter[str] = Counter()
    for model in roster.models if main else ():
        troop = edition.catalogue.find(without_loadout(model.name), "type")
        if troop and troop.id not in edition.built_in and not troop.id.startswith(COPIED):
            votes.update(dict.fromkeys(edition.rules.factions_of(troop), model.count))
    del votes[main]
    return votes.most_common(1)[0] if votes else ("", 0)


def _row(model: RosterModel, army: Army, at_home: bool) -> UnitRow:
    """A model as a row, with the type and the gear that it resembles."""
    like = type_like(model, army, at_home)
    troop = like or stand_in_for(model, army)
    items, shared, doubts = [], [], list(model.doubts)
    for upgrade in (*model.upgrades, *_named_weapons(model), *_named_armour(model, army)):
        mentions = list(_mentions(upgrade, army, troop))
        items += mentions
        if upgrade.shared and any(mention.closest for mention in mentions):
            shared.append(upgrade.text)
    if shared:
        doubts.append(f"Gave each figure what the roster has once for all: {', '.join(shared)}.")
    name = without_loadout(model.name)
    is_plain = like is not None and like is army.type_named(name)
    return UnitRow(
        place=model.name if model.unit == model.name else f"{model.unit}, {model.name}",
        source=model.name,
        type=Mention(name, model.count, troop.id),
        name=model.own_name or ("" if is_plain else name),
        items=tuple(items),
        notes=model.notes,
        doubts=tuple(doubts),
        stands_in=like is None,
    )


def _named_weapons(model: RosterModel) -> list[Upgrade]:
    """The weapon in the name of a "Marine w/ flamer" that is given no other."""
    loadout = _LOADOUT.search(model.name)
    if loadout and names_gear(loadout[1]) and all(u.kind != "weapon" for u in model.upgrades):
        return [Upgrade(loadout[1], 1, "gear")]
    return []


def _named_armour(model: RosterModel, army: Army) -> list[Upgrade]:
    """The armour in the name of a "Captain in Terminator Armour", unless it is an upgrade too."""
    worn = _WEARING.search(model.name)
    armour = army.catalogue.find(worn[1], "gear") if worn else None
    if armour is None or any(army.catalogue.find(u.text, "gear") is armour for u in model.upgrades):
        return []
    return [Upgrade(armour.name, 1, "gear")]


def _parts(upgrade: Upgrade, army: Army, bearer: Entry) -> list[str]:
    """The names in a pair such as "Pistol and Sword", or else the upgrade's one name."""
    parts = [part for part in _PAIRING.split(_BRACKETS.sub("", upgrade.text)) if part]
    if len(parts) < 2 or army.catalogue.find(upgrade.text, "gear"):
        return [upgrade.text]
    if upgrade.kind == "other":
        is_pair = all(gear_like(part, "other", army, bearer) for part in parts)
    else:
        is_pair = any(gear_like(split_count(p)[1], upgrade.kind, army, bearer) for p in parts)
    return parts if is_pair else [upgrade.text]


def _mentions(upgrade: Upgrade, army: Army, bearer: Entry) -> Iterator[Mention]:
    """What an upgrade stands for: both of "Pistol/Sword", and two for "Two Heavy Bolters"."""
    kind, catalogue = upgrade.kind, army.catalogue
    for part in _parts(upgrade, army, bearer):
        each, name = (1, part) if catalogue.find(part, "gear") else split_count(part)
        if entry := gear_like(name, kind, army, bearer):
            yield Mention(name, upgrade.count * each, entry.id)
        elif kind == "weapon" and find_item(catalogue, part):
            # Under its bare name, it would be taken for the armour or the power of that name.
            yield Mention(f"{part} (weapon)", upgrade.count)
        elif kind == "other":
            yield Mention(part, upgrade.count, gear=False)
        else:
            yield Mention(name, upgrade.count * each)
