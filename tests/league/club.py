"""A league in memory, with sides and figures called by name."""

from functools import cache

from msgspec.structs import replace

from crusade_manager.app.lists.files import samples
from crusade_manager.core.dice import Seeded
from crusade_manager.core.journal import Journal
from crusade_manager.exchange.own_files.result_file import draft_from_table
from crusade_manager.games import CAMPAIGNS, built_in_editions
from crusade_manager.league import results, rosters
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.growth_terms import RULE_SETS

HAND, SORE, NINE, TITHE = "The Quiet Hand", "The Ninth Sore", "Precinct Nine", "The Red Tithe"
VELL, GALL = "Inquisitor Vell", "Father Gall"


@cache
def sample_lists(game="iten"):
    return {army.name: army for army in samples(built_in_editions(), game)}


def with_unit(army, name, /, **changes):
    units = (replace(unit, **changes) if unit.name == name else unit for unit in army.units)
    return replace(army, units=tuple(units))


def lost(figure, *dice, **more):
    return {"figure": figure, "dice": list(dice), **more}


class Club:
    def __init__(self, *armies, game="iten", rules="book"):
        self.rules, self.edition = CAMPAIGNS[game](), built_in_editions()[game]
        terms = self.rules.first_fact(self.edition, 200, 0)
        terms = replace(terms, growth_terms=RULE_SETS[rules].terms)
        self.journal = Journal(self.rules.fold).add("Start", terms)
        for army in armies:
            self.join(sample_lists(game)[army] if isinstance(army, str) else army)

    @property
    def league(self):
        return self.journal.state

    @property
    def context(self):
        return LeagueContext(self.league, self.rules.options, self.edition)

    def add(self, fact, label="A step"):
        self.journal = self.journal.add(label, fact)
        return self.journal.entries[-1].number

    def join(self, army):
        self.add(rosters.join_fact(self.context, army))

    def agree(self, **terms):
        self.add(replace(self.league.terms, **terms))

    def grow(self, **terms):
        self.agree(growth_terms=replace(self.league.terms.growth_terms, **terms))

    def side(self, name):
        return next(side for side in self.league.sides.values() if side.name == name)

    def figure(self, side, name):
        return next(figure for figure in self.side(side).figures if figure.name == name)

    def game(self, sides, before=None, **about):
        """`sides` gives each side's losses, or its whole table of a result file."""
        context = self.context
        if before is not None:
            context = replace(context, league=self.journal.state_before(before))
        tables = [
            {"name": name, **(told if isinstance(told, dict) else {"lost": told})}
            for name, told in sides.items()
        ]
        draft = draft_from_table({"side": tables, **about}, context)
        return results.settle(context, draft, Seeded(1))

    def play(self, sides, **about):
        game = self.game(sides, **about)
        return self.add(game, game.title)

    def roster(self, name):
        return rosters.roster(self.context, self.side(name))

    def refit(self, name, army, reason=""):
        """The organiser's reason waives the league's terms, as it does in the roster's editor."""
        change = rosters.proposed_change if reason else rosters.roster_change
        fact = change(self.context, self.side(name), army)
        return self.add(fact and replace(fact, reason=reason))

    def recruit(self, name, like, reason="", **changes):
        """One more figure with the type and gear of the one called `like`."""
        army, unit = self.roster(name), self.figure(name, like).enlisted.unit
        unit = replace(unit, key=999, name="Recruit", **changes)
        return self.refit(name, replace(army, units=(*army.units, unit)), reason)
