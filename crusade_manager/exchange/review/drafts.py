"""An import before it is accepted: each name with how it was matched, and the list so far."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core import fields
from crusade_manager.core.bench import bench_units, priced_bench
from crusade_manager.core.catalogue import EXTRA, Catalogue
from crusade_manager.core.editions import Edition, Editions
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.lists import MAX_COUNT, MAX_ITEMS, MAX_LIMIT, ArmyList, Unit, set_leader
from crusade_manager.core.names import unknown
from crusade_manager.core.words import counted, first_few, listed, times
from crusade_manager.exchange.naming import is_added, look_up, naming_catalogue, without_extra_names
from crusade_manager.exchange.own_files.list_file import (
    equipped,
    find_carrier,
    read_profile,
    with_item_names,
)
from crusade_manager.exchange.readings import ImportSource, RefusalInAnyGame, Remark
from crusade_manager.exchange.review.draft_lines import (
    DraftLine,
    Match,
    ReviewChoices,
    line_remarks,
    matched_lines,
    with_prices_checked,
    with_usual_kit,
)
from crusade_manager.exchange.review.fitting import with_guesses_fitted, without_barred_lead


class Draft(Struct, frozen=True):
    """A list as far as it has been matched, with its lines and the remarks on them."""

    army: ArmyList
    """The lines that have a type, with the items that have an entry."""
    lines: tuple[DraftLine, ...] = ()
    remarks: tuple[Remark, ...] = ()

    @property
    def figures(self) -> int:
        return sum(unit.count for unit in self.army.every_unit)

    @property
    def painted(self) -> set[int]:
        """The keys of the units whose miniatures are said to be painted."""
        return {key for key, line in enumerate(self.lines, 1) if line.row.painted}

    @property
    def stand_ins(self) -> set[int]:
        """The keys of the units whose type is a stand-in."""
        return {key for key, line in enumerate(self.lines, 1) if line.stands_in}

    @property
    def unresolved(self) -> list[tuple[DraftLine, Match]]:
        """Each name that is neither matched nor skipped, with its line."""
        return [(line, m) for line in self.lines for m in line.matches if m.how == "unknown"]


def draft_of(
    source: ImportSource | ArmyList, editions: Editions, choices: ReviewChoices | None = None
) -> Draft:
    """The source as a list for the chosen game, or else for the one that it names or fits best.

    A list that the rulebooks' and the player's own names account for is read with those alone, so
    "Space Marine Sergeant" stays a Space Marine called Sergeant unless an extra army is named.
    """
    if isinstance(source, ArmyList):
        return Draft(source)
    choices = choices or ReviewChoices()
    if source.roster or choices.faction.startswith(EXTRA):
        return _best_draft(source, editions, choices)
    by_the_book = Editions(editions.games, lambda game: without_extra_names(editions[game.id]))
    try:
        plain = _best_draft(source, by_the_book, choices)
    except RefusalInAnyGame:
        raise
    except Refusal:
        return _best_draft(source, editions, choices)
    if plain.figures and not plain.unresolved and not plain.army.faction.startswith(EXTRA):
        return plain
    try:
        full = _best_draft(source, editions, choices)
    except Refusal:
        return plain
    if _borrows_by_alias(full):
        return plain
    return min(plain, full, key=lambda draft: _misfit(draft, editions))


def _borrows_by_alias(draft: Draft) -> bool:
    """Whether a rulebook's faction is given an extra type on a word as loose as "Sergeant"."""
    loose = (line.type.entry for line in draft.lines if line.type.how == "alias")
    return not draft.army.faction.startswith(EXTRA) and any(i.startswith(EXTRA) for i in loose)


def _best_draft(source: ImportSource, editions: Editions, choices: ReviewChoices) -> Draft:
    """The draft for the game that is chosen or named, or else for the one that fits best."""
    if game := choices.game or source.game:
        return _draft(source, editions[game], choices)
    drafts, refusals = [], []
    for edition in editions:
        try:
            drafts.append(_draft(source, edition, choices))
        except RefusalInAnyGame:
            raise
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        if not any(_misfit(drafts[-1], editions)):
            break
    if not any(draft.figures for draft in drafts) and refusals:
        raise refusals[0]
    best = min(drafts, key=lambda draft: _misfit(draft, editions))
    name = editions.games[best.army.game].name
    remark = Remark("game", f"No game is named. The types fit {name} best.")
    return replace(best, remarks=(remark, *best.remarks))


def _misfit(draft: Draft, editions: Editions) -> tuple[int, ...]:
    """How badly a draft fits its game: unknown types, unknown items, then foreign types."""
    edition = editions[draft.army.game]
    catalogue = edition.catalogue_for(draft.army)
    homes = [edition.rules.factions_of(catalogue[unit.type]) for unit in draft.army.every_unit]
    return (
        not draft.figures,
        sum(match.is_type for _, match in draft.unresolved),
        len(draft.unresolved),
        sum(draft.army.faction not in factions for factions in homes if factions),
    )


def refuse_unresolved(draft: Draft, editions: Editions) -> None:
    """Refuse the first unknown name, with the nearest matches and the places of the others."""
    if unresolved := draft.unresolved:
        line, match = unresolved[0]
        spellings = editions[draft.army.game].catalogue_for(draft.army).spellings(*match.slots)
        cause = unknown("type" if match.is_type else "item", match.text, spellings)
        others = [f'"{m.text[:40]}" ({other.row.place})' for other, m in unresolved[1:]]
        also = f" Also unknown: {listed(first_few(others, 5))}." if others else ""
        raise Refusal(cause + also, line.row.place)


def _draft(source: ImportSource, edition: Edition, choices: ReviewChoices) -> Draft:
    """The source as a list for one game."""
    reading = source.read(edition)
    if not reading.rows and not reading.faction:
        raise Refusal("there is no list here: no unit was found")
    catalogue = naming_catalogue(edition, reading.carried)
    lines = list(matched_lines(reading.rows, edition, catalogue, choices))
    faction = choices.faction if choices.faction in catalogue else reading.faction
    guesses = []
    if not faction:
        faction, message = _likeliest_faction(lines, edition, catalogue)
        guesses.append(Remark("faction", message))
    if source.read_within and faction != reading.faction:
        reading = source.read_within(edition, faction)
    remarks = [*source.remarks, *reading.remarks, *guesses]
    if source.roster or is_added(edition, faction):
        catalogue = naming_catalogue(edition, reading.carried, faction)
        lines = list(matched_lines(reading.rows, edition, catalogue, choices))
    if source.roster:
        lines = [with_guesses_fitted(line, edition, faction) for line in lines]
        lines = [without_barred_lead(line, edition, faction) for line in lines]
    lines = [with_usual_kit(line, source.roster, choices, edition, catalogue) for line in lines]
    units = _units(lines, edition, catalogue)
    if source.roster:
        units = tuple(edition.rules.fitted(catalogue, unit) for unit in units)
    beside = (look_up(catalogue, name, "options") for row in reading.rows for name in row.options)
    army = ArmyList(
        game=edition.game.id,
        name=source.untitled if reading.name is None else reading.name,
        faction=faction,
        limit=reading.limit or 0,
        options=catalogue.as_options([*reading.options, *(entry.id for entry in beside if entry)]),
        notes=reading.notes,
        units=units,
        carried=reading.carried,
    )
    army = bench_units(army, {key for key, line in enumerate(lines, 1) if line.row.benched})
    army = _with_default_leader(army, lines, edition)
    priced = edition.price(army)
    if reading.limit is None:
        size = priced.total if source.roster else reading.stated or 0
        army = replace(army, limit=_usual_limit(army, size, edition, catalogue))
        remarks.append(Remark("limit", f"No limit is given, so it is {army.limit} points."))
    prices = {unit.key: unit.each for unit in (*priced.units, *priced_bench(edition, army))}
    lines = [
        replace(line, price=prices[key]) if key in prices else line
        for key, line in enumerate(lines, 1)
    ]
    lines = list(with_prices_checked(lines))
    remarks += (remark for line in lines for remark in line_remarks(line, catalogue))
    draft = Draft(edition.unpacked(army), tuple(lines))
    if reading.stated not in (None, priced.total) and not draft.unresolved:
        message = f"The stated total is {reading.stated}, but it comes to {priced.total}."
        remarks.append(Remark("total-differs", message))
    return replace(draft, remarks=tuple(sorted(remarks, key=lambda remark: remark.line_number)))


def _with_default_leader(army: ArmyList, lines: Sequence[DraftLine], edition: Edition) -> ArmyList:
    """The list with a mark on whoever led by default, if a sort has put another first."""
    keys = [unit.key for unit in army.units if lines[unit.key - 1].row.leads_by_default]
    if not keys or any(unit.leader for unit in army.units):
        return army
    leads = edition.price(army).units[army.position(keys[0])].leads
    return army if leads else set_leader(army, keys[0], True)


def _units(lines: Sequence[DraftLine], edition: Edition, catalogue: Catalogue) -> tuple[Unit, ...]:
    """The units of the lines that have a type. A unit's key is its line's number."""
    units = []
    for key, line in enumerate(lines, 1):
        if line.type.entry:
            with at(line.row.place):
                units.append(_unit(key, line, edition, catalogue))
    for position, unit in enumerate(units):
        row = lines[unit.key - 1].row
        try:
            with at(row.place), at("aboard"):
                if row.aboard != "":
                    carrier = find_carrier(row.aboard, unit, units, catalogue)
                    units[position] = replace(unit, aboard=carrier)
        except Refusal:
            # Its carrier may be on a line that is skipped or has yet to be fixed.
            if len(units) == len(lines):
                raise
    return tuple(units)


def _unit(key: int, line: DraftLine, edition: Edition, catalogue: Catalogue) -> Unit:
    """A line's unit. Its notes say if it is a stand-in, and which items were not matched."""
    row, troop = line.row, catalogue[line.type.entry]
    with at("count"):
        count = fields.whole_number(line.type.count, 1, MAX_COUNT)
    entries = list(line.kit) if line.has_kit else []
    for item in line.items:
        if item.entry:
            with at(item.text):
                entries += [catalogue[item.entry]] * fields.whole_number(item.count, 1, MAX_ITEMS)
    with at("profile"):
        profile = read_profile(row.profile, edition.rules.profile_fields(troop), catalogue)
    left_out = [item.text for item in line.items if item.how in ("skipped", "unknown")]
    notes = [row.notes] if row.notes else []
    if line.stands_in:
        notes.append(f"Stand-in: no type resembles {line.type.text}.")
    if left_out:
        notes.append(f"Not matched: {', '.join(left_out)}")
    if barred := [times(item.count, item.text) for item in line.items if item.how == "barred"]:
        notes.append(f"Its type cannot carry: {', '.join(barred)}")
    unit = Unit(
        key=key,
        type=troop.id,
        name=fields.text(row.name),
        count=count,
        members=row.members,
        leader=row.leader,
        profile=profile,
        crew=row.crew,
        notes="\n".join(notes)[: fields.MAX_TEXT],
        miniature=row.miniature,
    )
    with at("item names"):
        unit = with_item_names(unit, row.item_names, catalogue)
    return equipped(unit, entries, catalogue)


def _likeliest_faction(
    lines: Sequence[DraftLine], edition: Edition, catalogue: Catalogue
) -> tuple[str, str]:
    """The faction with the most of these types, and a sentence that says how it was chosen.

    In a tie it is a rulebook's, and then the one that comes up first. Stand-ins count only if
    nothing else does.
    """
    typed = [line for line in lines if line.type.entry]
    real = [line for line in typed if not line.stands_in]

    def homes(match: Match) -> list[str]:
        """The factions of a type and, unless it is the player's, of extra types by its name."""
        types = [catalogue[match.entry]]
        if match.how in ("exact", "alias") and match.entry in edition.built_in:
            types += (troop for troop in catalogue.find_all(match.text, "type") if troop.is_extra)
        return list(dict.fromkeys(f for troop in types for f in edition.rules.factions_of(troop)))

    def votes(voters: list[DraftLine]) -> Counter[str]:
        return Counter(faction for line in voters for faction in homes(line.type))

    tally = votes(real) or votes(typed)
    best = min(tally, key=lambda f: (-tally[f], f.startswith(EXTRA)), default="")
    faction = catalogue[best] if best else catalogue.in_slot("faction")[0]
    figures = sum(line.type.count for line in typed)
    stand_ins = figures - sum(line.type.count for line in real)
    if stand_ins * 2 > figures:
        why = f"With stand-ins for {stand_ins} of {counted(figures, 'figure')}"
        return faction.id, f"No faction is named. {why}, {faction.name} is only a guess."
    if not best:
        return faction.id, f"No faction is named, and no type has one. Took {faction.name}."
    return faction.id, f"No faction is named. The types fit {faction.name} best."


def _usual_limit(army: ArmyList, size: int, edition: Edition, catalogue: Catalogue) -> int:
    """The game's default limit or, for a list too large for that, the next usual one."""
    default = edition.rules.new_list(catalogue, army.name, army.faction).limit
    usual = sorted(limit for limit, _ in edition.rules.list_form(catalogue, army).limits)
    return next((limit for limit in (default, *usual) if limit >= size), min(size, MAX_LIMIT))
