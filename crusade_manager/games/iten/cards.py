"""The figure cards."""

from collections.abc import Iterator

from crusade_manager.core import career_sheet
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.sheet_parts import NO_OMISSIONS, Omissions, in_lines
from crusade_manager.core.sheets import (
    Boxes,
    Break,
    Card,
    Cards,
    Column,
    Definitions,
    Paragraph,
    Sheet,
    Span,
    Table,
    Text,
)
from crusade_manager.core.words import points, times
from crusade_manager.games.iten import reference
from crusade_manager.games.iten.catalogue import TroopType
from crusade_manager.games.iten.priced_list import PricedMember, price, priced_members
from crusade_manager.games.iten.profiles import (
    Profile,
    Reminder,
    VehicleProfile,
    reminder_of,
    rule_text,
)
from crusade_manager.games.iten.sheet_rows import (
    ESTIMATE,
    WEAPON_COLUMNS,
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

CARD_COLUMNS = (WEAPON_COLUMNS[0], *(Column(c.title, 1.4, "centre") for c in WEAPON_COLUMNS[1:]))


def cards(catalogue: Catalogue, army: ArmyList, omitted: Omissions = NO_OMISSIONS) -> Sheet:
    """A card for each figure, group or vehicle."""
    priced = price(catalogue, army)
    members = priced_members(catalogue, army, priced)
    made = tuple(_card(m, members) for m in members if m.unit.key not in omitted.units)
    return retinue_sheet(catalogue, army, priced, omitted, [Cards(made)])


def _creed_reminders(member: PricedMember) -> Iterator[Reminder]:
    """The creeds that give a figure something that its FV, SV and Speed do not show."""
    troop = member.kit.type
    for creed in member.kit.retinue.creeds if isinstance(troop, TroopType) else ():
        own = creed.patron_effects if creed.patron == troop.id else ()
        unseen = creed.grit_bonus or creed.effects or own
        if unseen and creed.reminder and troop.id not in creed.exempt:
            yield Reminder(creed.name, rule_text(creed), bool(creed.estimate))


def _reminders(member: PricedMember) -> Iterator[Reminder]:
    """A card's rules. Warpfire is left to its row among the weapons."""
    profile = member.profile
    powers = profile.powers if isinstance(profile, Profile) else ()
    shots = [reminder_of(power) for power in powers if power.effect == "warpfire"]
    yield from _creed_reminders(member)
    yield from (reminder for reminder in profile.reminders if reminder not in shots)
    if powers:
        yield reference.using_powers(can_be_possessed="daemon" not in profile.effects)


def _card(member: PricedMember, every: list[PricedMember]) -> Card:
    profile, priced = member.profile, member.priced
    blocks: list[Paragraph | Table | Definitions] = []
    if rows := weapon_rows(profile):
        blocks.append(Table(CARD_COLUMNS, (rows,)))
    unexplained = (e.name for e in extras_of(member) if reminder_of(e) not in profile.reminders)
    if rest := " · ".join([*unexplained, *riding_words(member, every)]):
        blocks.append(Paragraph(rest))
    terms = tuple(reminder.definition for reminder in dict.fromkeys(_reminders(member)))
    blocks.append(Definitions(terms, columns=1))
    blocks += career_sheet.career_blocks(member.unit.career)
    if member.unit.notes:
        blocks.append(Paragraph((Text(member.unit.notes, "quiet"),)))
    each = " each" if priced.count > 1 else ""
    return Card(
        title=times(profile.count, profile.name),
        subtitle=" · ".join(filter(None, [role_of(profile), *armour_words(profile)])),
        corner=f"{starred(points(priced.each), priced.estimate)} pts{each}",
        stats=stats_of(profile),
        blocks=tuple(blocks),
        footer=_footer(member),
        unit=profile.key,
    )


def _footer(member: PricedMember) -> tuple[Span, ...]:
    """A card's boxes to tick, and the key to its star."""
    profile = member.profile
    states = ("Knocked down", "Out") if isinstance(profile, Profile) else ("Out",)
    named = [
        (
            title,
            *(Boxes(count, state) for state in states),
            *([Break()] if grenades and count > 1 else []),
            *grenades,
        )
        for title, count, grenades in named_figures(member)
    ]
    lines = [*tracking_lines(member), *(named or [tuple(Boxes(profile.count, s) for s in states)])]
    if isinstance(profile, VehicleProfile) and profile.count == 1:
        lines = [tuple(span for line in lines for span in line)]
    footer = (*in_lines(lines), Break()) if named else in_lines(lines)
    if has_estimated_stats(member):
        return *footer, Text(f"\xa0{ESTIMATE}\xa0estimate, like its stats", "quiet")
    if member.priced.estimate or any(attack.estimate for attack in profile.attacks):
        return *footer, Text(f"\xa0{ESTIMATE}\xa0estimate", "quiet")
    return in_lines(lines)
