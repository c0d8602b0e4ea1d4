"""What a league's commands work from."""

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.careers import NO_CAREER, Career
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import ArmyList
from crusade_manager.league.options import FigureTraits, LeagueOptions
from crusade_manager.league.scenarios import Scenario, built_in_scenarios
from crusade_manager.league.state import Figure, League
from crusade_manager.league.tables import RollTable, built_in_tables


class LeagueContext(Struct, frozen=True):
    """A league with the rules and the catalogue that its commands need."""

    league: League
    options: LeagueOptions
    edition: Edition

    @property
    def scenarios(self) -> dict[str, Scenario]:
        """The game's scenarios and the players' own, by id. The usual one comes first."""
        return {s.id: s for s in built_in_scenarios(self.options.game)} | self.league.scenarios

    def scenario(self, scenario_id: str) -> Scenario:
        """The scenario with this id, or else the usual one."""
        known = self.scenarios
        return known.get(scenario_id) or next(iter(known.values()))

    @property
    def tables(self) -> dict[str, RollTable]:
        """The tables of advances and scars as the league has them, and then its own, by id."""
        own = self.league.terms.growth_terms.tables
        return {table.id: table for table in (*built_in_tables(self.options.game), *own)}

    @property
    def abilities(self) -> dict[str, str]:
        """The name of each ability that a table can give, by its id."""
        return {entry.id: entry.name for entry in self.options.abilities(self.edition.catalogue)}

    def career(self, figure: Figure) -> Career:
        """What a figure's unit carries into a list. An ability whose pack is gone is left out."""
        terms, known = self.league.terms.growth_terms, self.edition.catalogue
        if figure.enlisted.vehicle and not figure.marks:
            return NO_CAREER
        marks = (outcome.mark for outcome in figure.marks)
        career = Career(
            marks=tuple(
                replace(m, abilities=tuple(a for a in m.abilities if a in known)) for m in marks
            ),
            experience=figure.xp if terms.experience else None,
            advance_at=terms.thresholds,
            advances_due=figure.advances_due(terms.thresholds),
            counters=tuple(
                (c.name, figure.counters.get(c.id, 0)) for c in terms.counters if not c.for_side
            ),
        )
        return NO_CAREER if career == NO_CAREER else career

    def catalogue(self, army: ArmyList) -> Catalogue:
        return self.edition.catalogue_for(army)

    def traits(self, army: ArmyList) -> dict[int, FigureTraits]:
        """What the league needs to know about each of a list's figures, by key."""
        return self.options.traits(self.catalogue(army), army)
