"""A set of terms apart from any league, to start one from or to load into one."""

from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.fields import checked
from crusade_manager.core.names import spelled_alike
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import TERMS_FIELDS, AgreedTerms, Fact, ScenarioSaved
from crusade_manager.league.growth_terms import GrowthTerms
from crusade_manager.league.options import LeagueOptions
from crusade_manager.league.scenarios import Scenario, built_in_scenarios, check_scenario
from crusade_manager.league.state import League
from crusade_manager.league.term_checks import check_growth


class TermSet(Struct, frozen=True, kw_only=True):
    """A league's terms without their dates, and its own scenarios, as the library stores them."""

    format: int = 1
    name: str
    game: str
    terms: AgreedTerms
    scenarios: tuple[Scenario, ...] = ()


def set_of(context: LeagueContext, name: str) -> TermSet:
    """A league's present terms as a set."""
    league, game = context.league, context.options.game
    scenarios = tuple(league.scenarios.values())
    return TermSet(name=name, game=game, terms=replace(league.terms, dates=()), scenarios=scenarios)


def check_set(term_set: TermSet, options: LeagueOptions, catalogue: Catalogue) -> None:
    """Refuse a set that is impossible, or that names what this player's catalogue lacks."""
    terms = term_set.terms
    for field in TERMS_FIELDS:
        with at(field.about.label):
            checked(field, getattr(terms, field.key))
    if len(terms.survival) != len(options.survival):
        needed = "a fate for each face of a D6" if options.survival else "none in this game"
        raise Refusal(f"there must be {needed}", "survival")
    for rule in set(terms.options) - {rule.id for rule in options.house_rules(catalogue)}:
        raise Refusal(f'the house rule "{rule}" is missing. Import the pack that has it')
    check_growth(terms.growth_terms, options)
    abilities = {ability.id for ability in options.abilities(catalogue)}
    for table in terms.growth_terms.tables:
        for row in table.rows:
            for ability in set(row.abilities) - abilities:
                cause = f'the ability "{ability}" is missing. Import the pack that has it'
                raise Refusal(cause, table.name, row.name)
    known = {s.id: s for s in (*built_in_scenarios(options.game), *term_set.scenarios)}
    for scenario in term_set.scenarios:
        with at(scenario.name or "scenario"):
            check_scenario(scenario, known.values())


def loading_facts(context: LeagueContext, term_set: TermSet) -> list[Fact]:
    """The facts by which a league takes up a set. It keeps its limit, its rounds and its dates.

    The set's scenarios are added to the league's, each in place of any that has its name.
    """
    league, old = context.league, context.league.terms
    growth = _with_counters_of(league, term_set.terms.growth_terms)
    terms = replace(
        term_set.terms, limit=old.limit, rounds=old.rounds, dates=old.dates, growth_terms=growth
    )
    facts: list[Fact] = [] if terms == old else [terms]
    known = context.scenarios
    built_in = {scenario.id for scenario in built_in_scenarios(context.options.game)}
    for scenario in term_set.scenarios:
        if scenario.id not in built_in:
            namesakes = (s.id for s in known.values() if spelled_alike(s.name, scenario.name))
            scenario = replace(scenario, id=next(namesakes, "") or unused_id(set(known)))
        with at(scenario.name):
            check_scenario(scenario, known.values())
        if known.get(scenario.id) != scenario:
            known[scenario.id] = scenario
            facts.append(ScenarioSaved(scenario=scenario))
    return facts


def unused_id(taken: set[str]) -> str:
    """An id for a table, a counter or a scenario of the organiser's own."""
    return next(new for number in count(1) if (new := f"own-{number}") not in taken)


def counter_ids(league: League) -> set[str]:
    """The ids of a league's counters, and of any removed one that was ever added to."""
    ids = set(league.terms.growth_terms.counter_names)
    for side in league.sides.values():
        ids.update(side.counters)
        for figure in side.everyone:
            ids.update(figure.counters)
    return ids


def _with_counters_of(league: League, growth: GrowthTerms) -> GrowthTerms:
    """The terms with new ids for their counters, so that only a namesake keeps its numbers."""
    taken, ids = counter_ids(league), {}
    for counter in growth.counters:
        namesakes = (
            old.id
            for old in league.terms.growth_terms.counters
            if spelled_alike(old.name, counter.name) and old.for_side == counter.for_side
        )
        ids[counter.id] = next(namesakes, "") or unused_id(taken)
        taken.add(ids[counter.id])
    counters = tuple(replace(counter, id=ids[counter.id]) for counter in growth.counters)
    return with_counters_moved(replace(growth, counters=counters), ids)


def with_counters_moved(growth: GrowthTerms, ids: dict[str, str]) -> GrowthTerms:
    """The terms with their tables adding to other counters, by id. An id of "" is none."""
    tables = []
    for table in growth.tables:
        rows = []
        for row in table.rows:
            moved = {ids.get(old, old): amount for old, amount in row.counters.items()}
            moved.pop("", None)
            rows.append(replace(row, counters=moved))
        tables.append(replace(table, rows=tuple(rows)))
    return replace(growth, tables=tuple(tables))
