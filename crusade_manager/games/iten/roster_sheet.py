"""The roster sheet."""

from collections.abc import Iterator

from msgspec.structs import replace

from crusade_manager.core import career_sheet
from crusade_manager.core.careers import NO_CAREER
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.prices import PricedList
from crusade_manager.core.sheet_parts import NO_OMISSIONS, Omissions, in_lines, who_has
from crusade_manager.core.sheets import (
    Block,
    Boxes,
    Break,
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
from crusade_manager.core.words import counted, first_problems, listed, points, times
from crusade_manager.games.iten import reference
from crusade_manager.games.iten.catalogue import Creed, HouseRule
from crusade_manager.games.iten.priced_list import PricedMember, price, priced_members
from crusade_manager.games.iten.profiles import (
    TRAIT_REMINDERS,
    Profile,
    Reminder,
    VehicleProfile,
    rule_text,
)
from crusade_manager.games.iten.retinue import retinue_of
from crusade_manager.games.iten.sheet_rows import (
    ESTIMATE,
    WEAPON_COLUMNS,
    Rows,
    armour_words,
    extras_of,
    has_estimated_stats,
    named_figures,
    retinue_sheet,
    riding_words,
    role_of,
    starred,
    stats_of,
    tracking_lines,
    weapon_rows,
)

_CROWDED = 12
"""With more rows than this, a unit that is just like the one above does not repeat its details."""


def roster(catalogue: Catalogue, army: ArmyList, omitted: Omissions = NO_OMISSIONS) -> Sheet:
    """The sheet that shows a whole retinue in one table, with the rules that it uses."""
    priced = price(catalogue, army)
    every = priced_members(catalogue, army, priced)
    members = [member for member in every if member.unit.key not in omitted.units]
    figures = [member for member in members if isinstance(member.profile, Profile)]
    vehicles = [member for member in members if isinstance(member.profile, VehicleProfile)]
    blocks: list[Block] = []
    problems = [p.message for p in priced.problems if p.code not in omitted.problems]
    if messages := first_problems(problems):
        blocks.append(Paragraph((Text("Not legal:", "bold"), *map(Text, messages))))
    for noun, states, group in (
        ("Figure", ("Down", "Out"), figures),
        ("Vehicle", ("Out",), vehicles),
    ):
        if group:
            blocks.append(_table(noun, states, group, every))
    for line in priced.lines:
        cost = starred(counted(line.points, "point"), line.estimate)
        blocks.append(Paragraph((Text(f"{line.label}:", "bold"), Text(cost))))
    if members:
        blocks.append(Paragraph((Text(" ".join(_key(members, priced)), "quiet"),)))
    if rules := _rules_used(catalogue, army, members):
        blocks += Heading("Rules in this retinue"), Definitions(rules)
    if vehicles:
        blocks += reference.VEHICLE_DAMAGE
    # Who crews a vehicle is settled at the table, so only the builder reminds of it.
    remarks = (note.message for note in priced.notes if note.code != "no-crew")
    if notes := "\n".join([army.notes, *remarks]).strip():
        blocks += Heading("Notes"), Paragraph(notes)
    return replace(retinue_sheet(catalogue, army, priced, omitted, blocks), fills_page=True)


def _table(
    noun: str, states: tuple[str, ...], group: list[PricedMember], every: list[PricedMember]
) -> Table:
    columns = (
        Column(noun, 4.9),
        Column("Points", 1.2, "centre"),
        *(Column(label, 1, "centre") for label, _ in stats_of(group[0].profile)),
        *WEAPON_COLUMNS,
        *(Column(state, 1.4, "centre") for state in states),
    )
    groups = []
    above = None
    for member in group:
        extras = dict.fromkeys(entry.name for entry in extras_of(member))
        details = " · ".join([*armour_words(member.profile), *extras, *riding_words(member, every)])
        likeness = (member.kit, details, member.priced.badges)
        repeats = len(group) > _CROWDED and likeness == above
        groups.append(_rows(member, states, None if repeats else details))
        groups += _member_rows(member, len(states))
        above = likeness
    return Table(columns, tuple(groups))


def _rows(member: PricedMember, states: tuple[str, ...], details: str | None) -> Rows:
    """A row for each weapon, then one for `details`. With None, its type is left out too."""
    profile, priced = member.profile, member.priced
    name: tuple[Span, ...] = (Text(times(profile.count, profile.name), "bold"),)
    if details is not None and (role := role_of(profile)):
        name += Break(), Text(role, "quiet")
    cost: tuple[Span, ...] = (Text(starred(points(priced.total), priced.estimate)),)
    if priced.count > 1:
        cost += Break(), Text(f"{priced.each}\xa0each", "quiet")
    stats = [(Text(value, "bold"),) for _, value in stats_of(profile)]
    boxes = ["" if member.unit.named_members() else _narrow_boxes(profile.count)] * len(states)
    first, *others = weapon_rows(profile) or [("",) * len(WEAPON_COLUMNS)]
    rows = [(name, cost, *stats, *first, *boxes)]
    rows += (("", "", *[""] * len(stats), *weapon, *[""] * len(states)) for weapon in others)
    rows += (("", "", (Text(text, "quiet"),)) for text in (details, member.unit.notes) if text)
    rows += (("", "", line) for line in tracking_lines(member))
    rows += (("", "", line) for line in career_sheet.career_lines(member.unit.career))
    return tuple(rows)


def _member_rows(member: PricedMember, states: int) -> Iterator[Rows]:
    """A ruled row for each named figure of a group, so that the eye finds its boxes."""
    before = ("",) * (1 + len(stats_of(member.profile)))
    after = ("",) * (len(WEAPON_COLUMNS) - 1)
    for title, count, grenades in named_figures(member):
        boxes = [_narrow_boxes(count)] * states
        yield ((f"– {title.text}", *before, grenades, *after, *boxes),)


def _narrow_boxes(count: int) -> Cell:
    """A box for each figure, in a block that leaves the width to the other columns."""
    across = 2 if count <= 4 else 3
    return in_lines((Boxes(min(left, across)),) for left in range(count, 0, -across))


def _key(members: list[PricedMember], priced: PricedList) -> Iterator[str]:
    """The sentences that explain the roster's columns and marks."""
    profiles = [member.profile for member in members]
    yield "To hit includes FV or SV: with 1D6 it must reach the Armour."
    yield "Grit roll is added to the victim's die."
    if any(isinstance(profile, Profile) and profile.grit_bonus for profile in profiles):
        yield "A bracket under Grit is added to the figure's own Grit dice."
    if any("suppression-shield" in profile.effects for profile in profiles):
        yield "A bracket under Armour applies against shots."
    if types := [m.kit.type.name for m in members if has_estimated_stats(m)]:
        whose = "every troop type" if len(types) == len(members) else listed(dict.fromkeys(types))
        yield f"The stats of {whose} are estimates."
    if any(member.unit.career != NO_CAREER for member in members):
        yield career_sheet.ESTIMATES
    estimated = [unit.estimate for unit in priced.units] + [line.estimate for line in priced.lines]
    if any(estimated) or any(attack.estimate for p in profiles for attack in p.attacks):
        yield f"{ESTIMATE}\xa0An estimate: the rulebook gives no value."


def _rules_used(
    catalogue: Catalogue, army: ArmyList, members: list[PricedMember]
) -> tuple[tuple[str, str], ...]:
    """Each rule in use, with who has it. One that is the whole retinue's names nobody."""
    names = {member.unit.key: member.profile.name for member in members}
    figures = [member for member in members if isinstance(member.profile, Profile)]
    rules: list[tuple[Reminder, list[int] | None]] = []
    for option in (*retinue_of(catalogue, army).creeds, *catalogue.among(army.options, HouseRule)):
        exempt = option.exempt if isinstance(option, Creed) else ()
        keys = [member.unit.key for member in figures if member.kit.type.id not in exempt]
        reminder = Reminder(option.name, rule_text(option), bool(option.estimate))
        if option.reminder:
            rules.append((reminder, keys if 0 < len(keys) < len(figures) else None))
    bearers: dict[Reminder, list[int]] = {}
    for member in members:
        for reminder in member.profile.reminders:
            bearers.setdefault(reminder, []).append(member.unit.key)
    for reminder in sorted(bearers, key=lambda reminder: reminder.name):
        rules.append((_with_weapons(reminder, members), bearers[reminder]))
    psykers = [m.profile for m in members if isinstance(m.profile, Profile) and m.profile.powers]
    if psykers:
        using = reference.using_powers(any("daemon" not in p.effects for p in psykers))
        rules.append((using, [psyker.key for psyker in psykers]))
    terms = []
    for rule, whose in rules:
        text = rule.definition[1]
        if whose and {names[key] for key in whose} != {rule.name}:
            text += who_has(names, {*whose})
        terms.append((rule.name, text))
    return tuple(terms)


def _with_weapons(reminder: Reminder, members: list[PricedMember]) -> Reminder:
    """A rule for a kind of weapon, after those weapons if their names do not tell their kind."""
    traits = {trait for trait, rule in TRAIT_REMINDERS.items() if rule == reminder}
    attacks = (a for m in members if reminder in m.profile.reminders for a in m.profile.attacks)
    names = dict.fromkeys(attack.name for attack in attacks if traits.intersection(attack.traits))
    if all(reminder.name.casefold() in name.casefold() for name in names):
        return reminder
    return replace(reminder, text=f"({', '.join(names)}) {reminder.text}")
