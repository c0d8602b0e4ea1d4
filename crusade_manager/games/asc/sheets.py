"""The force roster and the squad cards."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.prices import PricedList
from crusade_manager.core.sheet_parts import (
    NO_OMISSIONS,
    Omissions,
    in_lines,
    unbroken,
)
from crusade_manager.core.sheets import (
    Block,
    Boxes,
    Card,
    Cards,
    Cell,
    Column,
    Definitions,
    Heading,
    Paragraph,
    Sheet,
    Span,
    Table,
    Text,
)
from crusade_manager.core.words import counted, first_problems, listed, times
from crusade_manager.games.asc import wording
from crusade_manager.games.asc.assault.engagement import Condition
from crusade_manager.games.asc.forces import Force, Squad, assault_size, force_of, side_of
from crusade_manager.games.asc.pricing import price
from crusade_manager.games.asc.profiles import Profile

_PROFILE_COLUMNS = (
    Column("Speed", 0.85, "centre"),
    Column("React", 0.8, "centre"),
    Column("Armour / cover", 1.1, "centre"),
    Column("Close combat", 1.35, "centre"),
    Column("Weapon", 2.6),
    Column("Snap (range)", 1.7),
    Column("Aimed (range)", 2.05),
    Column("Ammo", 1.1, "right"),
)
_LONGEST_UNBROKEN = 16
ROSTER_COLUMNS = (Column("", 0.55, "centre"), Column("Model", 5.2), *_PROFILE_COLUMNS)
CARD_COLUMNS = (Column("Model", 4.6), *_PROFILE_COLUMNS[:-1], Column("Ammo", 1.5, "right"))
_LETTERS = f"Speed and range are in squares. {wording.CARD_KEY}"
KEY = ("Key", f"{_LETTERS} Mark the box until it is reloaded.")


class RosterMarks(Struct, frozen=True):
    """What an assault has done to one model."""

    condition: Condition = Condition()
    note: str = ""
    """Such as "blinded" or "carries the Teleporter"."""


SquadMarks = Mapping[str, Sequence[RosterMarks]]
"""By a squad's id, the marks of its models in their order. What is left out is unmarked."""


def roster(catalogue: Catalogue, army: ArmyList, omitted: Omissions = NO_OMISSIONS) -> Sheet:
    """The force roster: what was bought, and a row for each model."""
    priced = price(catalogue, army)
    size = assault_size(catalogue, side_of(catalogue, army), army.limit)
    faction = catalogue[army.faction].name
    force = _force_shown(catalogue, army, omitted)
    blocks = (*_purchases(army, priced, omitted), *roster_blocks(force, {}))
    level = f"Victory Level {size.victory_level}"
    about = ("Advanced Space Crusade", faction, size.name, level, *omitted.remark(army))
    corner = f"{priced.total} / {army.limit} points"
    return Sheet(
        title=army.name, subtitle=" · ".join(about), corner=corner, blocks=blocks, fills_page=True
    )


def _force_shown(catalogue: Catalogue, army: ArmyList, omitted: Omissions) -> Force:
    """The force without the omitted units. Each counter keeps its letter.

    The Tyranid blips belong to no one unit, and stay while a unit that buys them does.
    """
    force = force_of(catalogue, army)
    buyers = _blip_buyers(army, force)
    has_blips = not omitted.units or any(unit.key not in omitted.units for unit in buyers)
    return replace(
        force,
        squads=tuple(squad for squad in force.squads if squad.unit not in omitted.units),
        slaves=tuple(squad for squad in force.slaves if squad.unit not in omitted.units),
        blips=force.blips if has_blips else (),
    )


def _blip_buyers(army: ArmyList, force: Force) -> list[Unit]:
    """The units that buy Tyranid blips, and so have no counter of their own."""
    with_counters = {squad.unit for squad in force.counters}
    return [unit for unit in army.units if unit.key not in with_counters]


def _cost(points: int, estimate: bool) -> str:
    return f"{points} points (estimate)" if estimate else f"{points} points"


def _purchases(army: ArmyList, priced: PricedList, omitted: Omissions) -> Iterator[Block]:
    for message in first_problems([problem.message for problem in priced.problems]):
        yield Paragraph((Text("Not legal:", "bold"), Text(message)))
    bought = (f"{times(u.count, u.name)}, {_cost(u.total, u.estimate)}" for u in priced.units)
    if priced.units:
        yield Paragraph((Text("Bought:", "bold"), Text(" · ".join(bought))))
    if army.notes:
        yield Paragraph(army.notes)
    for unit, priced_unit in zip(army.units, priced.units, strict=True):
        if unit.notes and unit.key not in omitted.units:
            yield Paragraph((Text(f"{priced_unit.name}:", "bold"), Text(unit.notes)))


def roster_blocks(force: Force, marks: SquadMarks) -> tuple[Block, ...]:
    """Every counter of the force with a row for each model, and the rules that they bring."""
    drawn = f"Tyranid blips: {force.bought_blips} drawn at the start, the rest reinforce"
    sections = (
        ("Squads and heroes", force.squads),
        (drawn, force.blips),
        ("Mind slave blips", force.slaves),
    )
    blocks: list[Block] = []
    for title, squads in sections:
        if squads:
            groups = tuple(_roster_rows(squad, marks.get(squad.id, ())) for squad in squads)
            blocks += (
                Heading(title),
                Table(ROSTER_COLUMNS, tuple(group for group in groups if group)),
            )
    profiles = [profile for squad in force.counters for profile in squad.models]
    terms = (KEY, *_grenade_definitions(profiles, True), *wording.reminders(profiles, True).items())
    return (*blocks, Heading("Reminders"), Definitions(terms))


def _roster_rows(squad: Squad, marks: Sequence[RosterMarks]) -> tuple[tuple[Cell, ...], ...]:
    padded = [*marks, *[RosterMarks()] * len(squad.models)]
    rows = [
        (row[0], *map(_unwrapped, row[1:]))
        for place, profile in enumerate(squad.models)
        for row in _model_rows(profile, 1, padded[place], squad.member(place))
    ]
    if squad.name != squad.type_name or (squad.counter != "blip" and len(squad.models) > 1):
        kind = () if squad.name == squad.type_name else (Text(squad.type_name, "quiet"),)
        rows.insert(0, ((Text(squad.name, "bold"), *kind),))
    if squad.item_names:
        rows.append(((Text(squad.named_weapons, "quiet"),),))
    letter: Cell = (Text(squad.letter, "bold"),)
    return tuple(("" if number else letter, *row) for number, row in enumerate(rows))


def _model_rows(
    profile: Profile, number: int, marks: RosterMarks, member: str
) -> tuple[tuple[Cell, ...], ...]:
    """The profile, with boxes for `number` models and any note, then a row for any points."""
    condition = marks.condition
    name = Text(times(number, wording.model_title(profile)), "quiet" if condition.lost else "plain")
    names = (Text(member, "quiet" if condition.lost else "bold"), name) if member else (name,)
    note = (Text(f"({marks.note})", "bold"),) if marks.note else ()
    row = (
        (Boxes(number, crossed=int(condition.lost)), *names, *note),
        *_profile_cells(profile, number),
    )
    fate = Boxes(profile.fate, "Fate", condition.fate_spent)
    psi = Boxes(profile.psi, "Psi", condition.psi_spent)
    below: list[Span] = [boxes for boxes in (fate, psi) if boxes.count]
    return (row, (tuple(below),)) if below else (row,)


def _profile_cells(profile: Profile, number: int) -> tuple[Cell, ...]:
    """Each weapon takes a line, and each magazine has a box for each of `number` models."""
    unboxed = set(profile.magazines)
    ammo: list[Span] = []
    for weapon in profile.weapons:
        if weapon.supply == "unlimited":
            ammo.append(Text(wording.ammo_text(weapon)))
        elif weapon.magazine in unboxed:
            ammo.append(Boxes(number, wording.ammo_text(weapon)))
            unboxed.remove(weapon.magazine)
        else:
            ammo.append(Text("shared", "quiet"))
    texts = (wording.weapon_title, wording.snap_text, wording.aimed_text)
    weapons = (_lines(Text(text_of(weapon)) for weapon in profile.weapons) for text_of in texts)
    return (*wording.stat_cells(profile), *weapons, _lines(ammo))


def _unwrapped(cell: Cell) -> Cell:
    """A cell whose short texts stay on one line, so that larger type keeps its weapons level."""

    def kept(text: str) -> str:
        return unbroken(text) if len(text) <= _LONGEST_UNBROKEN else text

    if isinstance(cell, str):
        return kept(cell)
    return tuple(replace(s, text=kept(s.text)) if isinstance(s, Text) else s for s in cell)


def _lines(spans: Iterable[Span]) -> Cell:
    return in_lines((span,) for span in spans) or wording.NOTHING


def _grenade_definitions(
    profiles: Sequence[Profile], always_who: bool = False
) -> Iterator[tuple[str, str]]:
    for grenade in dict.fromkeys(g for profile in profiles for g in profile.grenades):
        bearing = [profile for profile in profiles if grenade in profile.grenades]
        who = wording.bearers_remark(profiles, bearing, always_who)
        yield grenade.title, wording.explosive_text(grenade) + who


def cards(catalogue: Catalogue, army: ArmyList, omitted: Omissions = NO_OMISSIONS) -> Sheet:
    """A card for each squad, and one for each brood, which lists its blips."""
    force, priced = _force_shown(catalogue, army, omitted), price(catalogue, army)
    costs = {unit.key: _cost(unit.each, unit.estimate) for unit in priced.units}
    broods: dict[str, list[Squad]] = {}
    for blip in force.blips:
        broods.setdefault(blip.card, []).append(blip)
    notes = {unit.key: _note(unit) for unit in army.units}
    made = [_card([s], costs[s.unit], notes[s.unit]) for s in (*force.squads, *force.slaves)]
    buyers = {unit.key for unit in _blip_buyers(army, force) if unit.notes} - {*omitted.units}
    made += (
        Card(
            title=times(unit.count, unit.name),
            subtitle="Drawn at random from the blips on the next cards",
            corner=_cost(unit.total, unit.estimate),
            blocks=notes[unit.key],
            unit=unit.key,
        )
        for unit in priced.units
        if unit.key in buyers
    )
    made += (_card(blips, counted(len(blips), "blip")) for blips in broods.values())
    ammo = Paragraph("Mark a weapon's Ammo box until it is reloaded.")
    blocks = (Definitions((("Key", _LETTERS),), columns=1), ammo, Cards(tuple(made), "squad"))
    return Sheet(
        title=army.name, subtitle=" · ".join(["Squad cards", *omitted.remark(army)]), blocks=blocks
    )


def _note(unit: Unit) -> tuple[Paragraph, ...]:
    return (Paragraph((Text(unit.notes, "quiet"),)),) if unit.notes else ()


def _card(squads: list[Squad], corner: str, note: tuple[Paragraph, ...] = ()) -> Card:
    squad = squads[0]
    alike = Counter((profile, squad.member(place)) for place, profile in enumerate(squad.models))
    groups = tuple(_model_rows(p, n, RosterMarks(), member) for (p, member), n in alike.items())
    if squads[1:]:
        groups = tuple(_brood_rows(p, n, len(squads)) for (p, _), n in alike.items())
    terms = wording.reminders(squad.models) | dict(_grenade_definitions(squad.models))
    counters = f"Blips {listed(blip.letter for blip in squads)}" if squads[1:] else squad.label
    named = [Paragraph(squad.named_weapons)] if squad.item_names else []
    return Card(
        title=squad.name,
        subtitle=counters if squad.name == squad.type_name else f"{counters} · {squad.type_name}",
        corner=corner,
        blocks=(Table(CARD_COLUMNS, groups), *named, Definitions(tuple(terms.items())), *note),
        in_words=tuple(_in_words(alike)),
        footer=_blip_boxes(squads) if squads[1:] else "",
        unit=squad.unit,
    )


def _brood_rows(profile: Profile, number: int, blips: int) -> tuple[tuple[Cell, ...], ...]:
    """The rows of a model that each of several blips has. Its own boxes are in the footer."""
    _, *below = _model_rows(profile, number, RosterMarks(), "")
    name = times(number, wording.model_title(profile))
    return (name, *_profile_cells(profile, number * blips)), *(below * blips)


def _blip_boxes(blips: list[Squad]) -> Cell:
    """A box for each model of each blip, after the blip's letter."""
    return tuple(Boxes(len(blip.models), blip.label) for blip in blips)


def _in_words(alike: Mapping[tuple[Profile, str], int]) -> Iterator[tuple[str, str]]:
    """Each kind of model with what it carries, and then each weapon once."""
    for (profile, member), number in alike.items():
        title = times(number, wording.model_title(profile))
        arms = ", ".join(weapon.title for weapon in profile.weapons)
        words = " · ".join(filter(None, (wording.model_in_words(profile), arms)))
        yield f"{member} ({title})" if member else title, words
    for weapon in dict.fromkeys(weapon for profile, _ in alike for weapon in profile.weapons):
        yield weapon.title, wording.weapon_line(weapon)
