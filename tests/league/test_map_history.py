"""Whatever is played, corrected or undone on a map, its owners follow from the games that count."""

from contextlib import suppress
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.core.journal import Journal
from crusade_manager.league import conquest, facts, maps, results
from crusade_manager.league.chronicle import chronicle
from crusade_manager.league.map_facts import Granted
from tests.league.club import HAND, Club, sample_lists

randoms = st.builds(Random, st.integers(0, 2**32))


def small_side(number):
    army = sample_lists()[HAND]
    return replace(army, name=f"Side {number}", units=army.units[:1])


class MapHistory(RuleBasedStateMachine):
    @initialize(sides=st.integers(2, 6), seed=st.integers(0, 999), random=randoms)
    def begin(self, sides, seed, random):
        self.club = Club(*map(small_side, range(sides)), rules="conquest")
        self.drawn = maps.new_map(self.club.context, seed)
        self.club.add(self.drawn)
        self.play(random)
        self.steps = self.club.journal.steps

    def game(self, random, league):
        active = [side.id for side in league.active]
        sides = tuple(random.sample(active, min(len(active), random.choice((2, 2, 3)))))
        stakes = conquest.choices(league, sides)
        stake = random.choice([stake for stake in stakes if stake.territory] or stakes)
        context = replace(self.club.context, league=league)
        fixture = facts.Fixture(
            id=0, sides=sides, attacker=stake.attacker, territory=stake.territory
        )
        draft = results.blank_draft(context, fixture)
        return results.settle(context, replace(draft, winner=random.choice((0, *sides))))

    @rule(random=randoms)
    def play(self, random):
        self.club.add(self.game(random, self.club.league))

    @rule()
    def join_late(self):
        self.club.join(small_side(len(self.club.journal.lines) + 10))

    @rule(random=randoms)
    def retire_or_come_back(self, random):
        side = random.choice([*self.club.league.sides.values()])
        if side.retired or len(self.club.league.active) > 2:
            self.club.add(facts.Retired(side=side.id, back=side.retired))

    @rule(random=randoms)
    def grant(self, random):
        league = self.club.league
        territory, side = random.choice([*league.territories]), random.choice([0, *league.sides])
        with suppress(Refusal):
            self.club.add(Granted(territory=territory, side=side))

    @rule(random=randoms, void=st.booleans())
    def correct_or_void_a_game(self, random, void):
        journal = self.club.journal
        games = [e.number for e in journal.entries if isinstance(e.fact, facts.GameResult)]
        number = random.choice(games)
        if void and len(games) > 1:
            self.club.journal = journal.void("Void", number)
        else:
            game = self.game(random, journal.state_before(number))
            self.club.journal = journal.correct("Correct", number, game)

    @precondition(lambda self: self.club.journal.steps > self.steps)
    @rule()
    def undo(self):
        self.club.journal = self.club.journal.undo()

    @invariant()
    def owners_follow_from_the_facts_and_no_home_changes_hands(self):
        land = {side: {*share} for side, share in self.drawn.dealt.items()}
        homes = {side: share[0] for side, share in self.drawn.dealt.items()}

        def give(territory, to):
            for side, own in land.items():
                (own.add if side == to else own.discard)(territory)

        entries = self.club.journal.entries
        for fact in (e.fact for e in entries[[e.fact for e in entries].index(self.drawn) :]):
            match fact:
                case facts.GameResult() if fact.winner and fact.territory:
                    playing = {result.side for result in fact.sides}
                    safe = {*homes.values()}.union(*(land[s] for s in land.keys() - playing))
                    if fact.territory not in safe:
                        give(fact.territory, fact.winner)
                case facts.Joined():
                    land[fact.side] = set()
                    if fact.home:
                        homes[fact.side] = fact.home
                        give(fact.home, fact.side)
                case facts.Retired(back=False):
                    land[fact.side] &= {homes.get(fact.side)}
                case Granted():
                    give(fact.territory, fact.side)
        league = self.club.league
        found = {side: {t.id for t in league.territories_of(side)} for side in league.sides}
        assert found == land
        assert sum(map(len, found.values())) == len(set().union(*found.values()))
        assert league.homes == homes
        assert all(home in found[side] for side, home in homes.items())

    @invariant()
    def reads_back_as_it_was(self):
        reread = Journal(self.club.journal.fold, self.club.journal.lines)
        assert reread.state == self.club.league
        assert chronicle(reread.state, reread.history)
        assert maps.owners_after(reread.state, 1, facts.MAX_ROUNDS) == reread.state.owners


TestMapHistory = MapHistory.TestCase
TestMapHistory.settings = settings(max_examples=20, stateful_step_count=25)
