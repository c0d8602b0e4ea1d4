"""What the page for a phone needs to ask for a fixture's result: names, goals and kinds of dice.

It holds no rule. `resources/pages/result.js` reads it as JSON.
"""

from collections.abc import Iterator

from msgspec import Struct

from crusade_manager.league import lineups, results, rosters
from crusade_manager.league.briefing import survival_rule
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import MAX_VP, Fixture, Loss, Muster
from crusade_manager.league.scenarios import Goal, Scenario
from crusade_manager.league.tables import SCARS, pool_of


class FormFigure(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A figure that may have fought, with the questions that apply to it."""

    id: int
    name: str
    about: str = ""
    dice: int = 0
    """The most dice that its survival test takes."""
    grows: bool = False
    """It can be scarred and honoured, where the league has scars and honours."""
    possessable: bool = False


class FormSide(Struct, frozen=True, kw_only=True):
    """A side in one fixture."""

    id: int
    name: str
    has_medic: bool
    figures: tuple[FormFigure, ...]


class FormScenario(Struct, frozen=True, kw_only=True):
    """A scenario, with the goals of its special side and those of any other."""

    id: str
    name: str
    defender: str
    allied: bool
    defender_goals: list[Goal]
    goals: list[Goal]


class FormFixture(Struct, frozen=True, kw_only=True):
    """A planned game. Its players may change its scenario and its special side."""

    id: int
    scenario: str
    defender: int
    sides: tuple[FormSide, ...]


class ResultForm(Struct, frozen=True, kw_only=True):
    """All of a league's planned games. Its first three fields go back in each `PageResult`."""

    campaign: str
    name: str
    version: int
    honours: bool
    scar_dice: list[tuple[int, ...]]
    """The faces of each die that is rolled for a scar. Empty in a league without scars."""
    survival: str
    most_vp: int = MAX_VP
    scenarios: list[FormScenario]
    fixtures: list[FormFixture]


def result_form(context: LeagueContext, identity: str, name: str, version: int) -> ResultForm:
    """The form of the league with this identity and name, whose journal has `version` lines."""
    terms = context.league.terms.growth_terms
    scar_dice = pool_of(context.tables[SCARS].dice) if terms.scars else ()
    return ResultForm(
        campaign=identity,
        name=name,
        version=version,
        honours=terms.has_honours,
        scar_dice=[die.values for die in scar_dice],
        survival=survival_rule(context),
        scenarios=[_scenario(context, each) for each in context.scenarios.values()],
        fixtures=[_fixture(context, each) for each in context.league.fixtures.values()],
    )


def _scenario(context: LeagueContext, scenario: Scenario) -> FormScenario:
    return FormScenario(
        id=scenario.id,
        name=scenario.name,
        defender=scenario.defender,
        allied=scenario.allied,
        defender_goals=results.goals_of(context, scenario, True),
        goals=results.goals_of(context, scenario, False),
    )


def _fixture(context: LeagueContext, fixture: Fixture) -> FormFixture:
    blank = results.blank_draft(context, fixture)
    return FormFixture(
        id=fixture.id,
        scenario=blank.scenario,
        defender=blank.defender or fixture.sides[0],
        sides=tuple(_side(context, fixture, result.muster) for result in blank.sides),
    )


def _side(context: LeagueContext, fixture: Fixture, muster: Muster) -> FormSide:
    side = context.league.side(muster.side)
    traits = context.traits(rosters.roster(context, side))
    figures = tuple(_figures(context, fixture, muster))
    has_medic = any(traits[each.id].medic for each in figures if each.id in traits)
    hired = context.traits(lineups.mustered_army(context, muster))
    has_medic = has_medic or any(each.medic for each in hired.values())
    return FormSide(id=side.id, name=side.name, has_medic=has_medic, figures=figures)


def _figures(context: LeagueContext, fixture: Fixture, muster: Muster) -> Iterator[FormFigure]:
    """A side's fit and hired figures, and its hurt ones if another game may come first."""
    league = context.league
    side = league.side(muster.side)
    has_another = any(side.id in f.sides for f in league.fixtures.values() if f.id != fixture.id)
    army = rosters.roster(context, side)
    traits = context.traits(army)
    for figure in side.living.values() if has_another else side.fit:
        key, about = figure.key, traits[figure.key].test
        if figure.status != "ready":
            about = rosters.state_in_words(league, side, figure)
        elif key in muster.benched:
            about = "Not mustered"
        # A lowest face is what any reroll is for.
        tests = (results.survival_test(context, army, Loss(figure=key, dice=d)) for d in ((), (1,)))
        yield FormFigure(
            id=key,
            name=figure.name,
            about=about,
            dice=sum(test.fate is None for test in tests),
            grows=not figure.enlisted.vehicle,
            possessable=traits[key].possessable,
        )
    yield from (FormFigure(id=unit.key, name=unit.name) for unit in muster.hired)
