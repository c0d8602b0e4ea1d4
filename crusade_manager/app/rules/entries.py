"""Making and changing one entry of any kind, knowing only its fields."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import asdict, replace

from crusade_manager.app.workspace import new_id
from crusade_manager.core.catalogue import Catalogue, Entry, Kind, references
from crusade_manager.core.editions import Edition
from crusade_manager.core.fields import Field, Value, fields_of
from crusade_manager.core.names import spelled_alike
from crusade_manager.core.packs import read_entry
from crusade_manager.core.words import counted, times

COST = "cost"
WORDING = ("name", "aliases", "reminder")


def form_fields(record: type[Entry]) -> tuple[Field, ...]:
    """The fields that a player fills in."""
    return tuple(field for field in fields_of(record) if field.key not in ("id", "estimate"))


def faction_fields(catalogue: Catalogue, kind: Kind) -> list[Field]:
    """The fields by which an entry of this kind belongs to a faction."""
    factions = tuple(each.key for each in catalogue.kinds if each.slot == "faction")
    return [field for field in fields_of(kind.record) if field.about.refers == factions]


def factions_named(catalogue: Catalogue, entry: Entry) -> list[str]:
    """The ids of the factions that an entry says it belongs to."""
    fields = faction_fields(catalogue, catalogue.kind_of(entry))
    return [target for field, target in references(entry) if field in fields]


def faction_of(edition: Edition, entry: Entry) -> str:
    """The id of the faction that an entry is, or that it is a troop type of, if there is one."""
    if edition.catalogue.kind_of(entry).slot == "faction":
        return entry.id
    return next(iter(edition.rules.factions_of(entry)), "")


def new_entry(catalogue: Catalogue, kind: Kind, faction: str = "") -> Entry:
    """An entry with its kind's defaults and a suggested price, belonging to `faction` if it can."""
    values: dict[str, object] = {
        field.key: catalogue.choices(field)[0][0]
        for field in fields_of(kind.record)
        if field.required and field.shape == "choice"
    }
    if faction in catalogue:
        values |= {field.key: faction for field in faction_fields(catalogue, kind)}
    name = _unused_name(catalogue, f"New {kind.label.lower()}")
    return at_suggested_cost(catalogue, read_entry(kind, values | {"id": _id(kind), "name": name}))


def copy_entry(catalogue: Catalogue, entry: Entry) -> Entry:
    """A copy with an id and a name of its own."""
    name = _unused_name(catalogue, f"{entry.name} copy")
    return replace(entry, id=_id(catalogue.kind_of(entry)), name=name, aliases=())


def _id(kind: Kind) -> str:
    # Random, so that neither another player's pack nor a later release has the same one.
    return f"{kind.key}-{new_id()[:10]}"


def _unused_name(catalogue: Catalogue, stem: str) -> str:
    taken = {entry.name for entry in catalogue}
    names = (stem if number == 1 else f"{stem} {number}" for number in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)


def estimated_fields(entry: Entry) -> list[Field]:
    """The fields whose values no rulebook gives."""
    return [
        field
        for field in form_fields(type(entry))
        if field.key in entry.estimate
        or (field.key not in WORDING and entry.is_estimate(field.key))
    ]


def is_all_estimate(entry: Entry) -> bool:
    """Whether no rulebook gives any of an entry's values."""
    return all(entry.is_estimate(f.key) for f in form_fields(type(entry)) if f.key not in WORDING)


def edited(
    edition: Edition, entry: Entry, key: str, value: Value, follow_price: bool = False
) -> Entry:
    """The entry with one value changed and, with `follow_price`, at its suggested price.

    A value that the player gives is no longer an estimate, and one that is set back to the game's
    own estimate is one again.
    """
    if follow_price:
        return at_suggested_cost(edition.catalogue, edited(edition, entry, key, value))
    entry = replace(entry, **{key: value})
    marks = {field.key for field in estimated_fields(entry)} - {key}
    if entry.id in edition.built_in:
        shipped = edition.built_in[entry.id]
        shipped_marks = {field.key for field in estimated_fields(shipped)}
        if getattr(shipped, key) == value:
            marks |= shipped_marks & {key}
        if marks == shipped_marks:
            return replace(entry, estimate=shipped.estimate)
    if marks != {field.key for field in estimated_fields(entry)}:
        entry = replace(entry, estimate=tuple(sorted(marks)))
    return read_entry(edition.catalogue.kind_of(entry), asdict(entry))


def suggested_cost(catalogue: Catalogue, entry: Entry) -> int | None:
    """The price that the game's formula gives, or None for a kind that has no formula."""
    suggest = catalogue.kind_of(entry).suggest_cost
    cost = next((field for field in fields_of(type(entry)) if field.key == COST), None)
    if suggest is None or cost is None:
        return None
    if entry.id not in catalogue or catalogue[entry.id] != entry:
        catalogue = catalogue.extended([entry])
    return min(max(suggest(catalogue, entry), cost.about.low), cost.about.high)


def cost_of(catalogue: Catalogue, entry: Entry) -> int | None:
    """Its price, also where it follows a formula. None for a kind that has no price."""
    cost: int | None = getattr(entry, COST, None)
    return suggested_cost(catalogue, entry) if cost is None else cost


def at_suggested_cost(catalogue: Catalogue, entry: Entry) -> Entry:
    """The entry at its suggested price, marked as an estimate. A blank price stays blank: it
    follows the game's formula by itself."""
    cost = suggested_cost(catalogue, entry)
    if cost is None or getattr(entry, COST) is None:
        return entry
    marks = entry.estimate if entry.is_estimate(COST) else (*entry.estimate, COST)
    return replace(entry, estimate=marks, **{COST: cost})


@lru_cache(maxsize=4096)
def described(catalogue: Catalogue, entry: Entry) -> str:
    """An entry's main values in a line, if its kind has a way to give them."""
    describe = catalogue.kind_of(entry).describe
    return describe(catalogue, entry) if describe else ""


def arrival_price(edition: Edition, entry: Entry) -> int | None:
    """What a troop type costs as it joins a list of its own faction. None for anything else."""
    catalogue, rules = edition.catalogue, edition.rules
    if catalogue.kind_of(entry).slot != "type":
        return None
    faction = faction_of(edition, entry) or catalogue.in_slot("faction")[0].id
    offers = rules.offers(catalogue, rules.new_list(catalogue, "", faction))
    return next((offer.price for offer in offers if offer.unit.type == entry.id), None)


def preview(edition: Edition, entry: Entry) -> str:
    """The price and the main values of an entry that has yet to be stored, on one line."""
    edition = edition.extended([entry])
    price = arrival_price(edition, entry)
    price = cost_of(edition.catalogue, entry) if price is None else price
    parts = ("" if price is None else counted(price, "point"), described(edition.catalogue, entry))
    return " · ".join(filter(None, parts))


def value_text(catalogue: Catalogue, field: Field, value: Value) -> str:
    """A value in words."""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, tuple) and value:
        return ", ".join(
            times(value.count(item), value_text(catalogue, field, item))
            for item in dict.fromkeys(value)
        )
    if value is None or value in ("", ()):
        return field.about.blank or "None"
    if field.about.refers and str(value) in catalogue:
        return catalogue[str(value)].name
    text = dict(field.choices).get(str(value), str(value))
    return text.replace("-", "−") if isinstance(value, int) else text


def users_of(catalogue: Catalogue, entry: Entry) -> Iterator[Entry]:
    """The entries that refer to this one."""
    return (e for e in catalogue if any(target == entry.id for _, target in references(e)))


def namesake(catalogue: Catalogue, entry: Entry) -> Entry | None:
    """Another entry that a typed list could mean by this one's name. Extra ones give way."""
    slot = catalogue.kind_of(entry).slot
    rivals = [e for e in catalogue.in_slot(slot) if e.is_extra == entry.is_extra] if slot else ()
    return next((e for e in rivals if e.id != entry.id and spelled_alike(e.name, entry.name)), None)
