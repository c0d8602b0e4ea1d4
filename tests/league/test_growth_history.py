"""Whatever is done, corrected or undone in a Veterans league, its books balance."""

from collections import Counter
from contextlib import suppress
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec.structs import replace

from crusade_manager.app.campaigns.league.sample import made_up_game
from crusade_manager.core.dice import Seeded
from crusade_manager.core.errors import Refusal
from crusade_manager.core.journal import Journal
from crusade_manager.core.lists import change_unit, remove_unit
from crusade_manager.core.row_edits import duplicate_units
from crusade_manager.league import experience, facts, outcomes, rosters, season, treasury
from crusade_manager.league.chronicle import chronicle
from crusade_manager.league.differences import differences
from crusade_manager.league.growth_facts import Advance, Freed, OutcomeApplied, StoryWritten
from crusade_manager.league.tables import SCARS, Effects
from tests.league.club import Club, sample_lists

randoms = st.builds(Random, st.integers(0, 2**32))


class VeteransHistory(RuleBasedStateMachine):
    """The model is the state after each step, for undo, and sums taken straight from the facts."""

    @initialize(game=st.sampled_from(["iten", "rules-crusade", "dice-crusade"]), random=randoms)
    def begin(self, game, random):
        self.club = Club(*list(sample_lists(game))[:3], game=game, rules="veterans")
        self.club.grow(advance_at="1, 2, 4, 6, 8")
        scars = self.club.context.tables[SCARS]
        rows = [replace(row, capture=True) if row.low % 2 else row for row in scars.rows]
        self.club.grow(tables=(replace(scars, rows=tuple(rows)),))
        self.opening = {side.id: 200 - side.value for side in self.club.league.active}
        self.founded, self.past, self.future = len(self.club.journal.lines), [self.club.league], []
        self.revised = False
        for _ in range(4):
            self.play(random)

    def step(self, command):
        """Take a step unless it is refused, which must leave the league as it was."""
        with suppress(Refusal):
            longer = command()
            differences(self.club.league, longer.state)
            self.club.journal = longer
            self.past, self.future = [*self.past, longer.state], []

    def add(self, make):
        self.step(lambda: self.club.journal.add("A step", make()))

    def pick(self, random, suits):
        """A side and one of its living figures that suits, or None."""
        sides = self.club.league.sides.values()
        found = [
            (side, figure) for side in sides for figure in side.living.values() if suits(figure)
        ]
        return random.choice(found) if found else None

    def game(self, random, before=None):
        context = self.club.context
        if before is not None:
            context = replace(context, league=self.club.journal.state_before(before))
        sides = tuple(random.sample([*context.league.sides], 2))
        return made_up_game(context, facts.Fixture(id=0, sides=sides), random)

    @rule(random=randoms)
    def play(self, random):
        self.add(lambda: self.game(random))

    @rule(random=randoms, kept=st.sampled_from([None, 0, -1]))
    def advance(self, random, kept):
        if found := self.pick(random, lambda f: experience.advances_due(self.club.league, f)):
            dice = Seeded(random.getrandbits(32))
            rolled = found[1].offer or experience.roll_advance(dice, self.club.context, *found)
            self.add(lambda: replace(rolled, kept=kept and len(rolled.offered) - 1))

    @rule(random=randoms, edit=st.sampled_from(["recruit", "dismiss", "strip", "equip"]))
    def change_roster(self, random, edit):
        side, figure = self.pick(random, lambda figure: True)
        army, gear = rosters.roster(self.club.context, side), figure.enlisted.unit.gear
        more = [item.id for item in side.stash] or gear
        edited = {
            "recruit": duplicate_units(army, {figure.key}),
            "dismiss": remove_unit(army, figure.key),
            "strip": change_unit(army, figure.key, gear=gear[:-1]),
            "equip": change_unit(army, figure.key, gear=(*gear, *more[-1:])),
        }[edit]
        if edited != army:
            self.add(lambda: rosters.roster_change(self.club.context, side, edited))
            assert self.club.league.side(side.id).treasury >= min(side.treasury, 0)

    @rule(random=randoms)
    def ransom(self, random):
        if found := self.pick(random, lambda figure: figure.captor):
            self.add(lambda: treasury.freed(*found, random.randint(0, 9)))

    @rule(random=randoms)
    def mend(self, random):
        if found := self.pick(random, outcomes.mendable):
            scar = outcomes.mendable(found[1])[0]
            self.add(lambda: outcomes.mend(self.club.context, *found, scar))

    @rule(random=randoms, steps=st.sampled_from([-1, 1]))
    def adjust(self, random, steps):
        side, figure = self.pick(random, lambda figure: True)
        stat = random.choice([*self.club.context.options.stats])
        effects = Effects(name="A ruling", stats={stat: steps}, counters={"treasury": steps * 7})
        self.add(lambda: outcomes.ruling(self.club.context, side, figure, effects, "A reason"))
        self.add(lambda: StoryWritten(side=side.id, figure=figure.key, name="", text="Once"))

    @rule()
    def end_one_season_or_begin_the_next(self):
        league = self.club.league
        self.add(lambda: facts.SeasonBegun(limit=230) if league.ended else season.end_fact(league))

    @precondition(lambda self: self.club.journal.entries[-1].number >= self.founded)
    @rule(random=randoms)
    def correct_or_void(self, random):
        journal, self.revised = self.club.journal, True
        entry = random.choice([e for e in journal.entries if e.number >= self.founded])
        if isinstance(entry.fact, facts.GameResult) and random.random() < 0.6:
            self.step(lambda: journal.correct("", entry.number, self.game(random, entry.number)))
        else:
            self.step(lambda: journal.void("Void", entry.number))

    @precondition(lambda self: len(self.past) > 1)
    @rule()
    def undo(self):
        self.club.journal = self.club.journal.undo()
        self.future.append(self.past.pop())

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        self.club.journal = self.club.journal.redo()
        self.past.append(self.future.pop())

    @invariant()
    def reads_back_as_it_was(self):
        reread = Journal(self.club.journal.fold, self.club.journal.lines)
        assert reread.state == self.club.league == self.past[-1]
        assert chronicle(reread.state, reread.history)

    @invariant()
    def each_treasury_is_its_ledger_and_what_the_facts_come_to(self):
        journal, expected = self.club.journal, Counter(self.opening)
        for entry in journal.entries:
            match fact := entry.fact:
                case facts.GameResult():
                    for result in fact.sides:
                        won = 30 if fact.winner == result.side else 20
                        expected[result.side] += won if fact.winner else 25
                case facts.RosterChanged():
                    expected[fact.side] += fact.bill.total
                case OutcomeApplied():
                    expected[fact.side] += fact.outcome.counters.get("treasury", 0)
                case Freed():
                    held = journal.state_before(entry.number).side(fact.side).figure(fact.figure)
                    if held.captor:
                        expected.update({fact.side: -fact.ransom, held.captor: fact.ransom})
        for side in self.club.league.sides.values():
            assert side.treasury == sum(line.points for line in side.ledger) == expected[side.id]

    @invariant()
    def no_advance_is_lost_and_each_is_earned_or_owed(self):
        league = self.club.league
        advances = (e.fact for e in self.club.journal.entries if isinstance(e.fact, Advance))
        taken = Counter((fact.side, fact.figure) for fact in advances if fact.kept is not None)
        for (side, key), number in taken.items():
            figure = league.side(side).figure(key)
            assert len(figure.marks_named("advance")) == number
            needed = league.terms.growth_terms.thresholds[number - 1]
            assert experience.experience_debt(figure) == max(needed - figure.xp, 0)
            assert self.revised or figure.xp >= needed

    @invariant()
    def a_side_is_worth_what_the_builder_says(self):
        for side in () if self.revised else self.club.league.sides.values():
            assert side.value == self.club.edition.price(self.club.roster(side.name)).total


TestVeteransHistory = VeteransHistory.TestCase
TestVeteransHistory.settings = settings(max_examples=12, stateful_step_count=30)
