"""A roster's line without what the importer's own guesses would make illegal."""

from msgspec.structs import replace

from crusade_manager.core.catalogue import Entry
from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import MAX_ITEMS, ArmyList, Unit, add_unit
from crusade_manager.exchange.own_files.list_file import equipped
from crusade_manager.exchange.review.draft_lines import DraftLine, Match


def with_guesses_fitted(line: DraftLine, edition: Edition, faction: str) -> DraftLine:
    """The line with each guessed item "barred" if it would break a rule.

    A guess is a weapon that only resembles its entry, or anything on a vehicle that only resembles
    its type. What the player has chosen is never one. A figure that is a stand-in keeps everything,
    since its gear says more of it than its type does.
    """
    catalogue = edition.catalogue
    held = [item for item in line.items if item.entry]
    if not line.type.entry or sum(item.count for item in held) > MAX_ITEMS:
        return line
    is_vehicle = catalogue.kind_of(catalogue[line.type.entry]).key == "vehicle"
    if line.stands_in and not is_vehicle:
        return line
    is_loose = is_vehicle and line.type.how == "closest"
    weapons = [i for i in held if catalogue.kind_of(catalogue[i.entry]).key == "weapon"]
    guesses = [
        i
        for i in (held if is_loose else weapons)
        if i.how == "closest" or (is_loose and i.how != "chosen")
    ]
    blank = ArmyList(game=edition.game.id, name="", faction=faction, limit=0)

    def faults(entries: list[Entry]) -> set[str]:
        unit = edition.rules.fitted(
            catalogue, equipped(Unit(type=line.type.entry), entries, catalogue)
        )
        return {p.message for p in edition.price(add_unit(blank, unit)).problems if p.unit}

    def entries_of(items: list[Match]) -> list[Entry]:
        return [catalogue[item.entry] for item in items for _ in range(item.count)]

    kept = entries_of([item for item in held if item not in guesses])
    if not guesses or faults(entries_of(held)) <= (allowed := faults(kept)):
        return line
    items = []
    for item in line.items:
        count = 0 if item in guesses else item.count
        while count < item.count and faults([*kept, catalogue[item.entry]]) <= allowed:
            kept.append(catalogue[item.entry])
            count += 1
        if count or not item.count:
            items.append(replace(item, count=count))
        if count < item.count:
            items.append(replace(item, count=item.count - count, how="barred", entry=""))
    return replace(line, items=tuple(items))


def without_barred_lead(line: DraftLine, edition: Edition, faction: str) -> DraftLine:
    """The line without a warlord's mark, if the type that it only resembles may not lead."""
    if not line.row.leader or line.type.how != "closest":
        return line
    blank = ArmyList(game=edition.game.id, name="", faction=faction, limit=0)
    army = add_unit(blank, Unit(type=line.type.entry))
    if edition.rules.unit_form(edition.catalogue, army, army.units[0]).leads is not None:
        return line
    doubt = f"The roster has {line.type.text} as its leader, but this type may not lead."
    return replace(line, row=replace(line.row, leader=False).with_doubt(doubt))
