"""The roster sheet and the figure cards."""

from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from crusade_manager.core import career_sheet
from crusade_manager.core.careers import NO_CAREER
from crusade_manager.core.catalogue import Catalogue, Entry
from crusade_manager.core.game import Layout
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
from crusade_manager.core.words import counted, first_problems, listed, points, signed, times
from crusade_manager.games.iten import reference
from crusade_manager.games.iten.catalogue import HouseRule, TroopType
from crusade_manager.games.iten.priced_list import PricedMember, price, priced_members
from crusade_manager.games.iten.profiles import (
    NATURE_RULES,
    TRAIT_REMINDERS,
    Attack,
    Profile,
    Reminder,
    VehicleProfile,
    reminder_of,
    rule_text,
)
from crusade_manager.games.iten.retinue import retinue_of
from crusade_manager.games.iten.retinue_rules import RULE_WORDING

_Rows = tuple[tuple[Cell, ...], ...]

_ESTIMATE = "*"
_CROWDED = 12
"""With more rows than this, a unit that is just like the one above does not repeat its details."""
_BOXES_ACROSS = 3
_WEAPON_COLUMNS = (
    Column("Weapon", 4.6),
    Column("To hit", 1.35, "centre"),
    Column("Range", 1.3, "centre"),
    Column("Grit roll", 1.1, "centre"),
)


def roster(catalogue: Catalogue, army: ArmyList, excused: Collection[str] = ()) -> Sheet:
    """The sheet that shows a whole retinue in one table, with the rules that it uses."""
    priced = price(catalogue, army)
    members = priced_members(catalogue, army, priced)
    figures = [member for member in members if isinstance(member.profile, Profile)]
    vehicles = [member for member in members if isinstance(member.profile, VehicleProfile)]
    blocks: list[Block] = []
    if messages := first_problems([p.message for p in priced.problems if p.code not in excused]):
        blocks.append(Paragraph((Text("Not legal:", "bold"), *map(Text, messages))))
    for noun, states, group in (
        ("Figure", ("Down", "Out"), figures),
        ("Vehicle", ("Out",), vehicles),
    ):
        if group:
            blocks.append(_table(noun, states, group, members))
    for line in priced.lines:
        cost = _starred(counted(line.points, "point"), line.estimate)
        blocks.append(Paragraph((Text(f"{line.label}:", "bold"), Text(cost))))
    if members:
        blocks.append(Paragraph((Text(" ".join(_key(members, priced)), "quiet"),)))
    if rules := _definitions(_rules_used(catalogue, army, members)):
        blocks += Heading("Rules in this retinue"), Definitions(rules)
    if vehicles:
        blocks += reference.VEHICLE_DAMAGE
    if notes := "\n".join([army.notes, *(note.message for note in priced.notes)]).strip():
        blocks += Heading("Notes"), Paragraph(notes)
    return _sheet(catalogue, army, priced, blocks)


def cards(catalogue: Catalogue, army: ArmyList) -> Sheet:
    """A card for each figure, group or vehicle."""
    priced = price(catalogue, army)
    members = priced_members(catalogue, army, priced)
    return _sheet(catalogue, army, priced, [Cards(tuple(_card(m, members) for m in members))])


def _starred(text: str, estimate: bool) -> str:
    return text + _ESTIMATE if estimate else text


def _sheet(catalogue: Catalogue, army: ArmyList, priced: PricedList, blocks: list[Block]) -> Sheet:
    retinue = retinue_of(catalogue, army)
    about = [retinue.faction.name, *(creed.name for creed in retinue.creeds)]
    return Sheet(
        title=army.name,
        subtitle=" · ".join([*about, counted(priced.figures, "figure")]),
        corner=f"{priced.total} / {army.limit} points",
        blocks=tuple(blocks),
    )


def _table(
    noun: str, states: tuple[str, ...], group: list[PricedMember], every: list[PricedMember]
) -> Table:
    columns = (
        Column(noun, 4.9),
        Column("Points", 1.3, "centre"),
        *(Column(stat.label, 1.1, "centre") for stat in group[0].profile.stats),
        *_WEAPON_COLUMNS,
        *(Column(state, 2.1, "centre") for state in states),
    )
    groups = []
    above = None
    for member in group:
        extras = dict.fromkeys(entry.name for entry in _extras(member))
        details = " · ".join([*_armour(member.profile), *extras, *_riding(member, every)])
        likeness = (member.kit, details, member.priced.badges)
        repeats = len(group) > _CROWDED and likeness == above
        groups.append(_rows(member, states, None if repeats else details))
        above = likeness
    return Table(columns, tuple(groups))


def _rows(member: PricedMember, states: tuple[str, ...], details: str | None) -> _Rows:
    """A row for each weapon, then one for `details`. With None, its type is left out too."""
    profile, priced = member.profile, member.priced
    name: tuple[Span, ...] = (Text(times(profile.count, profile.name), "bold"),)
    if details is not None and (role := _role(profile)):
        name += Break(), Text(role, "quiet")
    cost: tuple[Span, ...] = (Text(_starred(points(priced.total), priced.estimate)),)
    if priced.count > 1:
        cost += Break(), Text(f"{priced.each}\xa0each", "quiet")
    stats = [(Text(stat.value, "bold"),) for stat in profile.stats]
    named = member.unit.named_members()
    boxes = [_narrow_boxes(profile.count - len(named))] * len(states)
    first, *others = _weapon_rows(profile) or [("",) * len(_WEAPON_COLUMNS)]
    rows = [(name, cost, *stats, *first, *boxes)]
    rows += (("", "", *[""] * len(stats), *weapon, *[""] * len(states)) for weapon in others)
    rows += (("", "", (Text(text, "quiet"),)) for text in (details, member.unit.notes) if text)
    rows += (("", "", _named_boxes(name, states)) for name in named)
    rows += (("", "", line) for line in career_sheet.career_lines(member.unit.career))
    return tuple(rows)


def _named_boxes(name: str, states: Iterable[str]) -> tuple[Span, ...]:
    return (*(Boxes(1, state) for state in states), Text(name, "bold"))


def _narrow_boxes(count: int) -> Cell:
    lines = (Boxes(min(left, _BOXES_ACROSS)) for left in range(count, 0, -_BOXES_ACROSS))
    return tuple(span for line in lines for span in (line, Break()))


def _role(profile: Profile | VehicleProfile) -> str:
    kind = [profile.type_name] if profile.name != profile.type_name else []
    leads = isinstance(profile, Profile) and profile.leads and profile.count == 1
    return " · ".join([*kind, "Leader"] if leads else kind)


def _weapon_rows(profile: Profile | VehicleProfile) -> _Rows:
    return tuple(_weapon_row(attack, profile) for attack in profile.attacks)


def _weapon_row(attack: Attack, profile: Profile | VehicleProfile) -> tuple[Cell, ...]:
    name = Text(_starred(times(attack.count, attack.name), attack.estimate))
    gunner = "SV" if attack.range and isinstance(profile, VehicleProfile) else ""
    return (
        (name, Boxes(attack.uses * profile.count)) if attack.uses else (name,),
        (Text(gunner + signed(attack.to_hit), "bold"),),
        f'{attack.range}"' if attack.range else (Text("melee", "quiet"),),
        signed(-attack.grit_penalty) if attack.grit_penalty else (Text("–", "quiet"),),
    )


def _armour(profile: Profile | VehicleProfile) -> list[str]:
    if isinstance(profile, VehicleProfile):
        return ["Skimmer"] if profile.chassis == "skimmer" else []
    weight = f" ({signed(-profile.standing_penalty)} to stand)" if profile.standing_penalty else ""
    return [profile.armour_name + weight]


def _extras(member: PricedMember) -> list[Entry]:
    """All that it has besides armour and weapons, whether or not that has a reminder."""
    kit = member.kit
    own = kit.type.abilities if isinstance(kit.type, TroopType) else ()
    named = [*kit.retinue.with_included(own), *kit.abilities]
    return kit.named(*dict.fromkeys((*named, *kit.powers, *kit.equipment)))


def _riding(member: PricedMember, every: list[PricedMember]) -> Iterator[str]:
    """What a unit rides in, or who rides in it."""
    unit = member.unit
    for other in every:
        if other.unit.key == unit.aboard:
            yield f"{'Crews' if unit.crew else 'Rides in'} {other.profile.name}"
    riders = [other for other in every if other.unit.aboard == unit.key]
    for label, crew in (("Crew", True), ("Carries", False)):
        if names := [times(r.unit.count, r.profile.name) for r in riders if r.unit.crew == crew]:
            yield f"{label}: {listed(names)}"


def _has_estimated_stats(member: PricedMember) -> bool:
    troop = member.kit.type
    stats = ("grit", "fv", "sv", "speed")
    return isinstance(troop, TroopType) and any(map(troop.is_estimate, stats))


def _key(members: list[PricedMember], priced: PricedList) -> Iterator[str]:
    """The sentences that explain the roster's columns and marks."""
    profiles = [member.profile for member in members]
    yield "To hit includes FV or SV: with 1D6 it must reach the Armour."
    yield "Grit roll is added to the victim's die."
    if any(isinstance(profile, Profile) and profile.grit_bonus for profile in profiles):
        yield "A bracket under Grit is added to the figure's own Grit dice."
    if any("suppression-shield" in profile.effects for profile in profiles):
        yield "A bracket under Armour applies against shots."
    if types := [m.kit.type.name for m in members if _has_estimated_stats(m)]:
        whose = "every troop type" if len(types) == len(members) else listed(dict.fromkeys(types))
        yield f"The stats of {whose} are estimates."
    if any(member.unit.career != NO_CAREER for member in members):
        yield career_sheet.ESTIMATES
    estimated = [unit.estimate for unit in priced.units] + [line.estimate for line in priced.lines]
    if any(estimated) or any(attack.estimate for p in profiles for attack in p.attacks):
        yield f"{_ESTIMATE}\xa0An estimate: the rulebook gives no value."


def _rules_used(
    catalogue: Catalogue, army: ArmyList, members: list[PricedMember]
) -> Iterator[Reminder]:
    options = (*retinue_of(catalogue, army).creeds, *catalogue.among(army.options, HouseRule))
    yield from (Reminder(o.name, rule_text(o), bool(o.estimate)) for o in options if o.reminder)
    profiles = [member.profile for member in members]
    reminders = dict.fromkeys(reminder for profile in profiles for reminder in profile.reminders)
    yield from (_with_bearers(r, profiles) for r in sorted(reminders, key=lambda r: r.name))
    if any(isinstance(profile, Profile) and profile.powers for profile in profiles):
        yield reference.USING_POWERS


def _with_bearers(reminder: Reminder, profiles: list[Profile | VehicleProfile]) -> Reminder:
    """A rule that no row of the roster names, with the weapons or the types that have it."""
    bearers = [profile for profile in profiles if reminder in profile.reminders]
    traits = {trait for trait, rule in TRAIT_REMINDERS.items() if rule == reminder}
    if traits:
        names = [a.name for p in bearers for a in p.attacks if traits.intersection(a.traits)]
        if all(reminder.name in name for name in names):
            return reminder
    elif (
        reminder in NATURE_RULES.values() or (reminder.name, reminder.text) in RULE_WORDING.values()
    ):
        is_all = len(bearers) == sum(isinstance(profile, Profile) for profile in profiles)
        names = ["every figure"] if is_all else [profile.type_name for profile in bearers]
    else:
        return reminder
    return replace(reminder, text=f"({', '.join(dict.fromkeys(names))}) {reminder.text}")


def _definitions(reminders: Iterable[Reminder]) -> tuple[tuple[str, str], ...]:
    return tuple(reminder.definition for reminder in dict.fromkeys(reminders))


def _creed_reminders(member: PricedMember) -> Iterator[Reminder]:
    """The creeds that give a figure something that its FV, SV and Speed do not show."""
    troop = member.kit.type
    for creed in member.kit.retinue.creeds if isinstance(troop, TroopType) else ():
        own = creed.patron_effects if creed.patron == troop.id else ()
        unseen = creed.grit_bonus or creed.effects or own
        if unseen and creed.reminder and troop.id not in creed.exempt:
            yield Reminder(creed.name, rule_text(creed), bool(creed.estimate))


def _card(member: PricedMember, every: list[PricedMember]) -> Card:
    profile, priced = member.profile, member.priced
    blocks: list[Paragraph | Table | Definitions] = []
    if profile.attacks:
        numbers = (Column(column.title, 1.4, "centre") for column in _WEAPON_COLUMNS[1:])
        blocks.append(Table((_WEAPON_COLUMNS[0], *numbers), (_weapon_rows(profile),)))
    unexplained = (e.name for e in _extras(member) if reminder_of(e) not in profile.reminders)
    if rest := " · ".join([*unexplained, *_riding(member, every)]):
        blocks.append(Paragraph(rest))
    blocks.append(
        Definitions(_definitions((*_creed_reminders(member), *profile.reminders)), columns=1)
    )
    blocks += career_sheet.career_blocks(member.unit.career)
    if member.unit.notes:
        blocks.append(Paragraph((Text(member.unit.notes, "quiet"),)))
    states = ("Knocked down", "Out") if isinstance(profile, Profile) else ("Out",)
    named = member.unit.named_members()
    lines = [_named_boxes(name, states) for name in named]
    if unnamed := profile.count - len(named):
        lines.append(tuple(Boxes(unnamed, state) for state in states))
    footer: list[Span] = [span for line in lines for span in (Break(), *line)][1:]
    if _has_estimated_stats(member):
        footer.append(Text(f"\xa0{_ESTIMATE}\xa0estimate, like its stats", "quiet"))
    elif priced.estimate or any(attack.estimate for attack in profile.attacks):
        footer.append(Text(f"\xa0{_ESTIMATE}\xa0estimate", "quiet"))
    each = " each" if priced.count > 1 else ""
    return Card(
        title=times(profile.count, profile.name),
        subtitle=" · ".join(filter(None, [_role(profile), *_armour(profile)])),
        corner=f"{_starred(points(priced.each), priced.estimate)} pts{each}",
        stats=tuple((stat.label, stat.value) for stat in profile.stats),
        blocks=tuple(blocks),
        footer=tuple(footer),
        unit=profile.key,
    )


LAYOUTS = {
    "roster": Layout("Roster sheet", roster, excusing=roster),
    "cards": Layout("Figure cards", cards),
    "reference": Layout("Quick reference", lambda *_: reference.SHEET, same_for_all=True),
}
