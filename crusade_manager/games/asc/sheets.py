"""The force roster and the squad cards."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.prices import PricedList
from crusade_manager.core.sheets import (
    Block,
    Boxes,
    Break,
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
_MODEL_COLUMN = Column("Model", 5.2)
_KEY = ("Key", f"{wording.CARD_KEY} Mark the box until it is reloaded.")


class RosterMarks(Struct, frozen=True):
    """What an assault has done to one model."""

    condition: Condition = Condition()
    note: str = ""
    """Such as "blinded" or "carries the Teleporter"."""


SquadMarks = Mapping[str, Sequence[RosterMarks]]
"""By a squad's id, the marks of its models in their order. What is left out is unmarked."""


def roster(catalogue: Catalogue, army: ArmyList) -> Sheet:
    """The force roster: what was bought, and a row for each model."""
    priced = price(catalogue, army)
    size = assault_size(catalogue, side_of(catalogue, army), army.limit)
    faction = catalogue[army.faction].name
    blocks = (*_purchases(army, priced), *roster_blocks(force_of(catalogue, army), {}))
    subtitle = f"{faction} · {size.name} · Victory Level {size.victory_level}"
    corner = f"{priced.total} / {army.limit} points"
    return Sheet(title=army.name, subtitle=subtitle, corner=corner, blocks=blocks)


def _cost(points: int, estimate: bool) -> str:
    return f"{points} points (estimate)" if estimate else f"{points} points"


def _purchases(army: ArmyList, priced: PricedList) -> Iterator[Block]:
    for message in first_problems([problem.message for problem in priced.problems]):
        yield Paragraph((Text("Not legal:", "bold"), Text(message)))
    bought = (f"{times(u.count, u.name)}, {_cost(u.total, u.estimate)}" for u in priced.units)
    if priced.units:
        yield Paragraph((Text("Bought:", "bold"), Text(" · ".join(bought))))
    if army.notes:
        yield Paragraph(army.notes)
    for unit, priced_unit in zip(army.units, priced.units, strict=True):
        if unit.notes:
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
            columns = (Column("", 0.55, "centre"), _MODEL_COLUMN, *_PROFILE_COLUMNS)
            groups = tuple(_roster_rows(squad, marks.get(squad.id, ())) for squad in squads)
            blocks += Heading(title), Table(columns, tuple(group for group in groups if group))
    profiles = [profile for squad in force.counters for profile in squad.models]
    terms = (_KEY, *_grenade_definitions(profiles), *wording.reminders(profiles).items())
    return (*blocks, Heading("Reminders"), Definitions(terms))


def _roster_rows(squad: Squad, marks: Sequence[RosterMarks]) -> tuple[tuple[Cell, ...], ...]:
    padded = [*marks, *[RosterMarks()] * len(squad.models)]
    rows = [
        row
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
    """The profile, with boxes for `number` models, then a row for any points and note."""
    condition = marks.condition
    name = Text(wording.model_title(profile), "quiet" if condition.lost else "plain")
    names = (Text(member, "quiet" if condition.lost else "bold"), name) if member else (name,)
    row = ((Boxes(number, crossed=int(condition.lost)), *names), *_profile_cells(profile, number))
    fate = Boxes(profile.fate, "Fate", condition.fate_spent)
    psi = Boxes(profile.psi, "Psi", condition.psi_spent)
    below: list[Span] = [boxes for boxes in (fate, psi) if boxes.count]
    if marks.note:
        below.append(Text(marks.note, "quiet"))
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


def _lines(spans: Iterable[Span]) -> Cell:
    return tuple(part for span in spans for part in (Break(), span))[1:] or wording.NOTHING


def _grenade_definitions(profiles: Sequence[Profile]) -> Iterator[tuple[str, str]]:
    for grenade in dict.fromkeys(g for profile in profiles for g in profile.grenades):
        who = wording.bearers_remark(profiles, [p for p in profiles if grenade in p.grenades])
        yield grenade.title, wording.explosive_text(grenade) + who


def cards(catalogue: Catalogue, army: ArmyList) -> Sheet:
    """A card for each squad, and one for each brood, which lists its blips."""
    force, priced = force_of(catalogue, army), price(catalogue, army)
    costs = {unit.key: _cost(unit.each, unit.estimate) for unit in priced.units}
    broods: dict[str, list[Squad]] = {}
    for blip in force.blips:
        broods.setdefault(blip.card, []).append(blip)
    made = [_card([squad], costs[squad.unit]) for squad in (*force.squads, *force.slaves)]
    made += (_card(blips, counted(len(blips), "blip")) for blips in broods.values())
    blocks = (Definitions((_KEY,), columns=1), Cards(tuple(made), "squad"))
    return Sheet(title=army.name, subtitle="Squad cards", blocks=blocks)


def _card(squads: list[Squad], corner: str) -> Card:
    squad = squads[0]
    alike = Counter((profile, squad.member(place)) for place, profile in enumerate(squad.models))
    groups = tuple(_model_rows(p, n, RosterMarks(), member) for (p, member), n in alike.items())
    notes = wording.reminders(squad.models) | dict(_grenade_definitions(squad.models))
    counters = f"Blips {listed(blip.letter for blip in squads)}" if squads[1:] else squad.label
    columns = (Column("Model", 4.6), *_PROFILE_COLUMNS[:-1], Column("Ammo", 1.5, "right"))
    named = [Paragraph(squad.named_weapons)] if squad.item_names else []
    return Card(
        title=squad.name,
        subtitle=counters if squad.name == squad.type_name else f"{counters} · {squad.type_name}",
        corner=corner,
        blocks=(Table(columns, groups), *named, Definitions(tuple(notes.items()))),
        unit=squad.unit,
    )
