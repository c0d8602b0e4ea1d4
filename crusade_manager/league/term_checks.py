"""Refusing terms that a league could not be played by, whether typed, pasted or imported."""

import re
from calendar import monthrange
from collections.abc import Iterable

from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.fields import checked, whole_number
from crusade_manager.core.names import keys_of, unknown
from crusade_manager.league.facts import MAX_ROUNDS, AgreedTerms
from crusade_manager.league.growth_terms import GROWTH_FIELDS, GrowthTerms
from crusade_manager.league.options import LeagueOptions
from crusade_manager.league.tables import (
    EXPERIENCE,
    MOST_ADDED,
    MOST_MISSES,
    MOST_STEPS,
    SCARS,
    TREASURY,
    RollTable,
    Row,
    built_in_tables,
    check_table,
)

_DATE = re.compile(r"([1-9][0-9]{3})-(0[1-9]|1[0-2])-([0-9]{2})")


def check_season(terms: AgreedTerms) -> None:
    """Refuse an impossible number of rounds, or a date that is not one."""
    with at("rounds"):
        whole_number(terms.rounds, 0, MAX_ROUNDS)
    for day in filter(None, terms.dates):
        found = _DATE.fullmatch(day)
        if not (found and 1 <= int(found[3]) <= monthrange(int(found[1]), int(found[2]))[1]):
            raise Refusal(f'"{day[:30]}" is not a date', "dates")


def check_growth(terms: GrowthTerms, options: LeagueOptions) -> None:
    """Refuse a number that is out of range, a clash of names, or an impossible table.

    Abilities are not checked: a league leaves out one whose pack has gone.
    """
    for field in GROWTH_FIELDS:
        with at(field.about.label):
            checked(field, getattr(terms, field.key))
    check_counters(terms, options)
    if len({table.id for table in terms.tables}) < len(terms.tables):
        raise Refusal("a table is given twice")
    tables = {table.id: table for table in (*built_in_tables(options.game), *terms.tables)}
    for table in terms.tables:
        check_table(table)
        if table.for_side and not table.is_own:
            raise Refusal("it is rolled for a figure, and not for a side", table.name)
        for row in table.rows:
            with at(table.name), at(row.name):
                _check_row(row, table, terms, options)
    _check_distinct((table.name for table in tables.values()), "a table")


def check_counters(terms: GrowthTerms, options: LeagueOptions) -> None:
    """Refuse a counter that has no name, or that of a stat or of another counter."""
    ids = [EXPERIENCE, TREASURY, *(counter.id for counter in terms.counters)]
    if len(set(ids)) < len(ids):
        raise Refusal("a counter is given twice")
    if not all(counter.name.strip() for counter in terms.counters):
        raise Refusal("a counter needs a name")
    names = (*options.stats.values(), *terms.counter_names.values())
    _check_distinct(names, "a stat or a counter")


def _check_distinct(names: Iterable[str], what: str) -> None:
    seen = set()
    for name in names:
        if keys_of(name)[0] in seen:
            raise Refusal(f'there is already {what} called "{name}"')
        seen.add(keys_of(name)[0])


def _check_row(row: Row, table: RollTable, terms: GrowthTerms, options: LeagueOptions) -> None:
    for stat, steps in row.stats.items():
        if stat not in options.stats:
            raise Refusal(unknown("stat", stat, options.stats))
        whole_number(steps, -MOST_STEPS, MOST_STEPS)
    for counter, amount in row.counters.items():
        if counter not in terms.counter_names:
            raise Refusal("it adds to a counter that does not exist")
        whole_number(amount, -MOST_ADDED, MOST_ADDED)
    whole_number(row.misses, 0, MOST_MISSES)
    if reason := misfit(row, table, terms):
        raise Refusal(reason)


def misfit(row: Row, table: RollTable, terms: GrowthTerms) -> str:
    """Why this table cannot have a row's effects, or "" if it can."""
    if (row.capture or row.grudge) and table.id != SCARS:
        return "only a scar can bring capture or a grudge, as they need a foe"
    own_counters = not all(map(terms.is_for_side, row.counters))
    if table.for_side and (row.changes_a_figure or own_counters):
        return "a side's table can only add to the treasury and to the counters that sides keep"
    return ""
