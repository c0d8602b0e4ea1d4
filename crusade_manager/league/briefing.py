"""The sheet for one game: its scenario, and a slip on which to note the result."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from crusade_manager.core.grounds import GROUNDS
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.sheets import (
    Block,
    Boxes,
    Cell,
    Column,
    Heading,
    Paragraph,
    Sheet,
    Table,
    Text,
)
from crusade_manager.league import boons, conquest, experience, outcomes, results, underdog
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import FATES, FIRST_HIRED, Fixture
from crusade_manager.league.lineups import Lineup
from crusade_manager.league.options import ESTIMATED_SURVIVAL
from crusade_manager.league.rosters import priced
from crusade_manager.league.rounds import round_title, title_at_stake
from crusade_manager.league.scenarios import Scenario, versus
from crusade_manager.league.state import Side
from crusade_manager.league.tables import SCARS

_BLANK, _NONE = " ", "–"
"""A cell to write in, and one that does not apply. An empty cell would join the one above."""
_DICE = (Text("_______", "quiet"),)
_MOST_BOXES = 20


def briefing(context: LeagueContext, name: str, fixture: Fixture, lineup: Lineup) -> Sheet:
    """A game's sheet, for the league with this name."""
    league, scenario = context.league, lineup.scenario
    sides = [league.side(side) for side in fixture.sides]
    parts = (
        ("House rules.", " ".join(house_rules(context))),
        ("Survival.", survival_rule(context)),
        ("Veterans (our estimates).", " ".join(_growth_rules(context))),
    )
    blocks: list[Block] = [*about_game(context, fixture, scenario), *_paragraphs(parts)]
    balances = underdog.balances(context, fixture, lineup.musters)
    for side, army in zip(sides, lineup.armies, strict=True):
        heading, *slip = _slip(context, lineup, side, army)
        notes = (
            underdog.in_words(context, balances[side.id]),
            boons.held_in_words(league, side.id),
            experience.waiting_in_words(league, side),
        )
        blocks += [heading, *(Paragraph(note) for note in notes if note), *slip]
    blocks += _scar_table(context)
    when = round_title(league, league.round_of(fixture), fixture.final)
    title = f"{scenario.name} (our estimate)" if scenario.estimate else scenario.name
    return Sheet(title=title, subtitle=f"{name}. {when}", blocks=tuple(blocks))


def about_game(context: LeagueContext, fixture: Fixture, scenario: Scenario) -> list[Paragraph]:
    """Who plays a game and for what, how it is set up, and how it is won."""
    sides = (context.league.side(side).with_player for side in fixture.sides)
    parts = (
        ("Sides.", versus(sides, scenario.allied)),
        ("At stake.", stake_in_words(context, fixture, scenario)),
        ("The final.", title_at_stake(context.league, fixture)),
        ("Set-up.", scenario.setup),
        ("Victory.", scenario.victory),
    )
    return _paragraphs(parts)


def _paragraphs(parts: Iterable[tuple[str, str]]) -> list[Paragraph]:
    return [Paragraph((Text(lead, "bold"), Text(text))) for lead, text in parts if text]


def stake_in_words(context: LeagueContext, fixture: Fixture, scenario: Scenario) -> str:
    """The territory that a game is for, with its ground and its boon, or its raid. Or nothing."""
    return " ".join(_stake(context, fixture, scenario))


def _stake(context: LeagueContext, fixture: Fixture, scenario: Scenario) -> Iterator[str]:
    stake = conquest.stake_of(context.league, fixture)
    if stake.attacker and not scenario.allied:
        yield conquest.in_words(context.league, stake)
        if territory := context.league.territories.get(stake.territory):
            ground = GROUNDS[territory.ground]
            yield f"{ground.name}: {ground.table[0].lower()}{ground.table[1:]}"
            if territory.boon:
                yield boons.in_words(context, territory.boon, territory.scenario)


def house_rules(context: LeagueContext) -> list[str]:
    """Each house rule that is on, with its reminder, and each line of the organiser's own."""
    terms, catalogue = context.league.terms, context.edition.catalogue
    rules = (catalogue[rule] for rule in terms.options if rule in catalogue)
    lines = [*(f"{rule.name}. {rule.reminder}" for rule in rules), *terms.notes.splitlines()]
    return [line for line in lines if line.strip()]


def survival_rule(context: LeagueContext) -> str:
    """How the fate of a lost figure is rolled: the game's rule, or else the league's table."""
    if context.options.survival_rule:
        return context.options.survival_rule
    table, rows = context.league.terms.survival or ESTIMATED_SURVIVAL, []
    for fate, run in groupby(enumerate(table, 1), key=lambda row: row[1]):
        low, *rest = (face for face, _ in run)
        faces = f"{low}–{rest[-1]}" if rest else str(low)
        rows.append(f"{faces} {FATES[fate].lower()}")
    return f"Roll a D6 for each figure that was lost: {', '.join(rows)} (our estimate)."


def _growth_rules(context: LeagueContext) -> Iterator[str]:
    terms = context.league.terms.growth_terms
    if terms.scars:
        dice = context.tables[SCARS].dice
        yield f"A figure that must miss a game also rolls {dice} for a scar."
    if terms.experience:
        yield "Note who took each figure out, since that earns experience."
    if terms.has_honours:
        yield "Each player honours one figure that fought."


def _scar_table(context: LeagueContext) -> Iterator[Block]:
    if context.league.terms.growth_terms.scars:
        table = context.tables[SCARS]
        spans = [Text(f"Scars ({table.dice}).", "bold")]
        for row in table.rows:
            effects = ", ".join(outcomes.effects_in_words(context, row))
            named = (
                row.name if row.capture or row.grudge or not effects else f"{row.name} ({effects})"
            )
            spans += Text(row.rolls, "bold"), Text(f"{named}.")
        yield Paragraph(tuple(spans))


def _slip(context: LeagueContext, lineup: Lineup, side: Side, army: ArmyList) -> Iterator[Block]:
    """One side's figures, with room to note what became of each, and its score."""
    terms, traits = context.league.terms.growth_terms, context.traits(army)
    price = priced(context, side, army)
    columns = {
        "name": Column("Figure", 3.6),
        "test": Column("Tests against", 2.6),
        "lost": Column("Lost", 0.8),
        "by": Column("Taken out by", 3),
        "dice": Column("Survival dice", 1.7),
        "scar": Column("Scar roll", 1.3),
        "honour": Column("Honoured", 1.4),
    }
    if not any(each.test for each in traits.values()):
        del columns["test"]
    if not terms.scars:
        del columns["scar"]
    if not terms.has_honours:
        del columns["honour"]
    rows = []
    for shown, unit in zip(price.units, army.units, strict=True):
        hired = unit.key >= FIRST_HIRED
        grows = not hired and not side.figure(unit.key).enlisted.vehicle
        cells: dict[str, Cell] = {
            "name": f"{shown.name} (Leader)" if unit.leader else shown.name,
            "test": _NONE if hired else traits[unit.key].test or _NONE,
            "lost": (Boxes(1),),
            "by": _BLANK,
            "dice": _NONE if hired or (not grows and "test" in columns) else _DICE,
            "scar": _DICE if grows else _NONE,
            "honour": (Boxes(1),) if grows else _NONE,
        }
        rows.append(tuple(cells[key] for key in columns))
    defends = side.id == lineup.defender
    part = f" ({lineup.scenario.defender})" if defends else ""
    goals = (
        Boxes(min(goal.most, _MOST_BOXES), f"{goal.name} ({goal.vp} VP)")
        for goal in results.goals_of(context, lineup.scenario, defends)
    )
    yield Heading(f"{army.name}{part}, {price.total} of {army.limit} points")
    yield Table(tuple(columns.values()), tuple((row,) for row in rows))
    yield Paragraph((Boxes(1, "Won"), *goals, Text("VP in all: ______")))
