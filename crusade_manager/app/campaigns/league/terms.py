"""The commands of the Terms tab, and which terms are idle for want of another."""

import secrets
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise

from msgspec.structs import replace

from crusade_manager.app.campaigns.league import recording, saved_terms
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.naming import tidy_name
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted
from crusade_manager.league import maps, term_sets
from crusade_manager.league.facts import MAX_ROUNDS, TERMS_FIELDS, AgreedTerms, Fact
from crusade_manager.league.growth_terms import GROWTH_FIELDS, RULE_SETS, GrowthTerms, OwnCounter
from crusade_manager.league.tables import ADVANCES, SCARS, RollTable, built_in_tables
from crusade_manager.league.term_checks import check_growth

PARTS = ("experience", "advances", "scars", "treasury", "limit_rise", "underdog")
"""The keys of the terms that turn each part of growth on."""
INTERVALS = {7: "Every week", 14: "Every two weeks", 28: "Every four weeks", 1: "Every day"}
"""The days between rounds that dates can be filled in by."""
LONGEST_NAME = 40
"""The most letters in the name of a counter or a table."""
_FIELDS = {field.key: field for field in (*TERMS_FIELDS, *GROWTH_FIELDS)}
_NO_TREASURY = "Raids, income and cheaper recruits need the treasury, which is off."
_NEEDS = (
    ("xp_grudge", "scars", "A grudge comes from a scar, and scars are off."),
    ("advances", "experience", "Advances need experience, which is off."),
    ("ransom_percent", "captives", ""),
    ("ransom_percent", "treasury", "Ransom and Bionics are free without the treasury."),
    ("bionics_price", "treasury", "Ransom and Bionics are free without the treasury."),
    ("raid_income", "treasury", _NO_TREASURY),
    ("boon_income", "treasury", _NO_TREASURY),
    ("boon_recruit", "treasury", _NO_TREASURY),
    ("boon_xp", "experience", "That boon does nothing while experience is off."),
    ("xp_underdog", "experience", "Its survivors earn nothing while experience is off."),
)
"""A term, the switch of another part that it needs, and what to say while that is off."""
_USES = {
    ADVANCES: "A figure that earns an advance rolls twice, and keeps one result.",
    SCARS: "A figure that must miss a game rolls once.",
}


def idle_terms(terms: AgreedTerms) -> dict[str, str]:
    """The keys of the terms that do nothing at present, each with the reason if it is not plain."""
    growth, idle = terms.growth_terms, {}
    for key, needed, reason in _NEEDS:
        if not getattr(growth, needed):
            idle[key] = reason
    for part in (*PARTS, "conquest"):
        if part in idle or not getattr(growth, part):
            group = _FIELDS[part].about.group
            idle |= {f.key: "" for f in GROWTH_FIELDS if f.about.group == group and f.key != part}
    if not growth.limit_rise:
        idle["limit_rise"] = ""
    if growth.treasury:
        reason = "The treasury takes the place of these two."
        idle |= dict.fromkeys(("reserve", "growth"), reason)
    return idle


def _after(day: date, days: int) -> date:
    """The date so many days later, or the last that there is."""
    return date.fromordinal(min(day.toordinal() + days, date.max.toordinal()))


class TermsController:
    """Changes an open league's terms. A command stores one step, or raises a `Refusal`."""

    def __init__(self, league: LeagueController) -> None:
        self.league = league

    @property
    def terms(self) -> AgreedTerms:
        return self.league.league.terms

    @property
    def growth(self) -> GrowthTerms:
        return self.terms.growth_terms

    def set_field(self, key: str, value: object) -> None:
        """Set one of `TERMS_FIELDS` or `GROWTH_FIELDS`. Changes in a row to one are one step."""
        field = _FIELDS[key]
        shown = ("yes" if value else "no") if isinstance(value, bool) else value
        label = f"{field.about.label}: {shown}"
        if field not in GROWTH_FIELDS:
            self.league.change_terms(label, key, **{key: value})
            return
        if key == "conquest" and value:
            terms = replace(self.terms, growth_terms=replace(self.growth, conquest=True))
            self._add_with_map(label, [terms])
            return
        if field.shape != "flag":
            label = f"{field.about.group}, {label[0].lower()}{label[1:]}"
        self.league.change_terms(label, key, growth_terms=replace(self.growth, **{key: value}))

    def switch_limit_rise(self, on: bool) -> None:
        self.set_field("limit_rise", RULE_SETS["veterans" if on else "book"].terms.limit_rise)

    def switch_parts(self, rules: str) -> None:
        """Turn on the parts of growth that one of `RULE_SETS` has, and no others.

        The numbers stay. Going by the book also puts the map away.
        """
        wanted = RULE_SETS[rules]
        parts = {part: getattr(wanted.terms, part) for part in PARTS}
        parts |= {
            part: now for part in PARTS if parts[part] and (now := getattr(self.growth, part))
        }
        parts["conquest"] = self.growth.conquest and any(parts.values())
        self._store(f"Play {wanted.name}", replace(self.growth, **parts))

    # Dates

    def dated_rounds(self) -> list[str]:
        """What to call each round that can have a date. An open season offers one more."""
        terms, league = self.terms, self.league.league
        number = terms.rounds or min(max(league.next_round, len(terms.dates) + 1), MAX_ROUNDS)
        final = ["The final"] if terms.final and terms.rounds else []
        return [*(f"Round {n}" for n in range(1, number + 1)), *final]

    def day_of(self, number: int) -> date | None:
        try:
            return date.fromisoformat(self.terms.date_of(number))
        except ValueError:
            return None

    def likely_day(self, number: int) -> date:
        """A round's date, or else a guess: a week for each round since a dated one."""
        for earlier in range(number, 0, -1):
            if day := self.day_of(earlier):
                return _after(day, 7 * (number - earlier))
        return date.today()

    def set_date(self, number: int, day: date | None) -> None:
        dates = [self.terms.date_of(n) for n in range(1, max(number, len(self.terms.dates)) + 1)]
        dates[number - 1] = day.isoformat() if day else ""
        while dates and not dates[-1]:
            dates.pop()
        label = f"{self.dated_rounds()[number - 1]}: {day or 'no date'}"
        self.league.change_terms(label, f"date {number}", dates=tuple(dates))

    def fill_dates(self, first: date, interval: int) -> None:
        """Date every round, so many days apart."""
        if not self.terms.rounds:
            raise Refusal("give the number of rounds first")
        days = (_after(first, interval * n) for n in range(len(self.dated_rounds())))
        self.league.change_terms("Date the rounds", "", dates=tuple(map(date.isoformat, days)))

    def clear_dates(self) -> None:
        self.league.change_terms("Clear the dates", "", dates=())

    def season_warnings(self) -> Iterator[str]:
        """What is odd about the rounds and their dates."""
        league, names = self.league.league, self.dated_rounds()
        if 0 < self.terms.rounds < league.rounds:
            yield f"{counted(league.rounds, 'round')} have been paired already."
        dated = [(day, name) for n, name in enumerate(names, 1) if (day := self.day_of(n))]
        for (earlier, before), (later, name) in pairwise(dated):
            if later < earlier:
                yield f"{name} is dated before {before.lower()}."

    # Tables and counters

    def built_in(self, table_id: str) -> RollTable | None:
        tables = built_in_tables(self.league.campaign.game.id)
        return next((table for table in tables if table.id == table_id), None)

    def is_off(self, table: RollTable) -> bool:
        """Whether a table belongs to a part of growth that the league does not use."""
        on = {ADVANCES: bool(self.growth.thresholds), SCARS: self.growth.scars}
        return not on.get(table.id, True)

    def use_of(self, table: RollTable) -> str:
        """When a table is rolled on, as a sentence."""
        if self.is_off(table):
            return f"Nobody rolls on this until {table.name.lower()} are turned on, under Growth."
        own = "You roll on this when you wish, from the Sides tab."
        return f"{_USES.get(table.id, own)} Editing it leaves past rolls as they were."

    def with_table(self, table: RollTable, counters: tuple[OwnCounter, ...] = ()) -> GrowthTerms:
        """The terms with a new or an edited table, and with any new counters."""
        tables = {each.id: each for each in self.growth.tables} | {table.id: table}
        kept = tuple(each for each in tables.values() if each != self.built_in(each.id))
        return replace(self.growth, tables=kept, counters=(*self.growth.counters, *counters))

    def save_table(self, table: RollTable, counters: tuple[OwnCounter, ...] = ()) -> None:
        verb = "Edit" if table.id in self.league.context.tables else "Add"
        self._store(f"{verb} the table {table.name}", self.with_table(table, counters))

    def remove_table(self, table: RollTable) -> None:
        """Remove one of the organiser's tables, or go back to the built-in one."""
        tables = tuple(each for each in self.growth.tables if each.id != table.id)
        verb = "Remove the" if table.is_own else "Go back to the built-in"
        self._store(f"{verb} table {table.name}", replace(self.growth, tables=tables))

    def add_counter(self, name: str, for_side: bool) -> OwnCounter:
        new = term_sets.unused_id(term_sets.counter_ids(self.league.league))
        counter = OwnCounter(
            id=new, name=tidy_name(name, "counter", LONGEST_NAME), for_side=for_side
        )
        counters = (*self.growth.counters, counter)
        self._store(f"Add the counter {counter.name}", replace(self.growth, counters=counters))
        return counter

    def rename_counter(self, counter: OwnCounter, name: str) -> None:
        renamed = replace(counter, name=tidy_name(name, "counter", LONGEST_NAME))
        counters = tuple(renamed if c.id == counter.id else c for c in self.growth.counters)
        label = f"The counter {counter.name} is now {renamed.name}"
        self._store(label, replace(self.growth, counters=counters))

    def tables_using(self, counter: OwnCounter) -> list[str]:
        """The names of the tables that add to a counter."""
        tables = self.growth.tables
        return [t.name for t in tables if any(counter.id in row.counters for row in t.rows)]

    def remove_counter(self, counter: OwnCounter) -> None:
        """Remove a counter, also from each row that adds to it."""
        growth = term_sets.with_counters_moved(self.growth, {counter.id: ""})
        counters = tuple(each for each in growth.counters if each.id != counter.id)
        self._store(f"Remove the counter {counter.name}", replace(growth, counters=counters))

    def _store(self, label: str, growth: GrowthTerms) -> None:
        check_growth(growth, self.league.context.options)
        self.league.change_terms(label, "", growth_terms=growth)

    # Saved sets

    def save_as(self, name: str) -> str:
        """Save the league's terms in the library, and return the set's id."""
        return saved_terms.save(self.league.workspace, term_sets.set_of(self.league.context, name))

    def load(self, term_set: term_sets.TermSet) -> None:
        saved_terms.check(self.league.workspace, term_set)
        facts = term_sets.loading_facts(self.league.context, term_set)
        if not facts:
            raise Refusal("the league has these terms already")
        self._add_with_map(f"Load the terms {term_set.name}", facts)

    def _add_with_map(self, label: str, facts: Sequence[Fact]) -> None:
        """Store new terms and, in the same step, a map if they call for one that is missing."""
        campaign = self.league.campaign
        after = recording.context_after(self.league.workspace, campaign, *facts)
        if maps.is_missing(after.league):
            facts = [*facts, maps.new_map(after, secrets.randbelow(maps.SEEDS))]
        self.league.store(campaign.journal.add(label, *facts))
