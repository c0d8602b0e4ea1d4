"""Changes arrive late, twice and out of order, among corrections and undo."""

import tempfile
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from crusade_manager.app.campaigns.club import deliveries
from crusade_manager.app.campaigns.league import recording
from crusade_manager.core.errors import Refusal
from crusade_manager.league.facts import GameResult, RosterChanged
from crusade_manager.league.growth_facts import StoryWritten
from crusade_manager.league.proposals.names import rulings
from tests.app.campaigns.club.members import club_in
from tests.league.club import lost

sides, picks = st.sampled_from([1, 2]), st.integers(0, 99)


def pick(things, number):
    return things[number % len(things)]


class Exchange(RuleBasedStateMachine):
    """Each recruit and each story is unique, so one that was applied twice can be counted."""

    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        self.club = self.stack.enter_context(club_in(self.folder))
        self.organiser, self.made = self.club.organiser, 0
        self.post, self.copies, self.lengths = [], [], {}
        self.typed = {1: set(), 2: set()}
        """The ids of the changes that each player made, and has not taken back."""
        self.told = {1: set(), 2: set()}
        """The ids of those on which an update has reported a ruling."""

    def fresh(self, word):
        self.made += 1
        return f"{word} {self.made}x"

    def ids(self, side):
        return {each.proposal.id for each in self.club.players[side].waiting}

    def as_player(self, side, command):
        before = self.ids(side)
        with suppress(Refusal):
            command(self.club.players[side])
        after = self.ids(side)
        self.typed[side] = (self.typed[side] - (before - after)) | after

    def report(self, member, side, number, **about):
        name = pick(member.names(side), -number)
        other = {1: 2, 2: 1}[side]
        return member.game({side: [lost(name, number % 6 + 1)], other: []}, winner=side, **about)

    @rule(side=sides, number=picks)
    def player_recruits_and_writes(self, side, number):
        self.as_player(side, lambda player: player.recruit(side, self.fresh("Recruit")))
        name = pick(self.club.players[side].names(side), -number)
        self.as_player(side, lambda player: player.page(side, name).write_story(self.fresh("Tale")))
        self.send(side)

    @rule(reporters=st.sampled_from([(1,), (2,), (1, 2)]), number=picks, agree=st.booleans())
    def players_report_a_game(self, reporters, number, agree):
        for side in reporters:
            loser = 1 if agree else side
            self.as_player(
                side, lambda p, s=loser: p.controller.add("Game", self.report(p, s, number))
            )
            self.send(side)

    @rule(side=sides, redo=st.booleans())
    def player_undoes(self, side, redo):
        self.as_player(side, lambda player: player.controller.undo())
        self.send(side)
        if redo:
            self.as_player(side, lambda player: player.controller.redo())

    @rule(side=sides, number=picks)
    def player_corrects(self, side, number):
        self.as_player(side, lambda player: self.revise(player, number))

    def revise(self, member, number):
        campaign = member.campaign
        own = [e for e in campaign.journal.entries if e.number >= campaign.journal.fixed]
        if entries := [e for e in own if isinstance(e.fact, GameResult | RosterChanged)]:
            entry, new = pick(entries, number), None
            if isinstance(entry.fact, GameResult) and number % 2:
                new = member.game({1: [], 2: []}, before=entry.number)
            member.controller.store(recording.revised(campaign, "Revise", entry.number, new))

    def send(self, side):
        self.post.append(self.club.players[side].send())

    @precondition(lambda self: self.post)
    @rule(numbers=st.lists(picks, min_size=1, max_size=3), accept=st.booleans())
    def post_arrives(self, numbers, accept):
        inbox = self.organiser.inbox
        inbox.receive(
            deliveries.read_text("Here!\n".join(pick(self.post, -number) for number in numbers))
        )
        if accept:
            inbox.accept_all()

    @rule(number=picks, accept=st.booleans())
    def organiser_rules(self, number, accept):
        inbox = self.organiser.inbox
        if items := inbox.items():
            item = pick(items, number)
            if accept and item.can_accept:
                with suppress(Refusal):
                    inbox.accept(item.id)
            else:
                inbox.decline(item.id, "No.")

    @rule(deed=st.sampled_from(["undo", "redo", "revise", "recruit", "plan"]), number=picks)
    def organiser_works(self, deed, number):
        organiser = self.organiser
        with suppress(Refusal):
            if deed == "revise":
                self.revise(organiser, number)
            elif deed == "recruit":
                organiser.recruit(number % 2 + 1, self.fresh("Recruit"))
            elif deed == "plan":
                organiser.controller.plan((1, 2))
            elif deed == "redo" or organiser.campaign.journal.steps > 4:
                getattr(organiser.controller, deed)()

    @rule(side=sides, number=picks)
    def a_copy_arrives(self, side, number):
        self.write_copy(side)
        self.take(side, pick([path for each, path in self.copies if each == side], -1 - number % 2))

    def write_copy(self, side):
        path = self.organiser.write_copy(self.folder / self.fresh("copy"), side)
        self.copies.append((side, path))
        self.lengths[path] = len(self.organiser.campaign.journal.lines)
        return path

    def take(self, side, path):
        player, before = self.club.players[side], self.ids(side)
        if self.lengths[path] < player.campaign.copy.lines:
            with pytest.raises(Refusal, match="older"):
                player.take(path)
            assert self.ids(side) == before
            return
        update = player.take(path)
        told = {ruled.proposal for ruled in (*update.accepted, *update.declined)}
        reopened = {ruled.proposal for ruled in update.reopened}
        assert before - told <= self.ids(side) <= (before - told) | reopened
        assert self.ids(side) == {each.proposal.id for each in update.waiting}
        self.told[side] = (self.told[side] | told) - reopened

    @invariant()
    def nothing_is_applied_twice(self):
        for member in (self.organiser, *self.club.players.values()):
            facts = [entry.fact for entry in member.campaign.journal.entries]
            changes = (fact for fact in facts if isinstance(fact, RosterChanged))
            once = Counter(e.name.split("x")[0] for fact in changes for e in fact.recruited)
            once.update(fact.text for fact in facts if isinstance(fact, StoryWritten))
            assert max(once.values(), default=1) == 1
        journal = self.organiser.campaign.journal
        ruled = [e.fact for e in journal.entries if hasattr(e.fact, "proposal")]
        assert len(ruled) == len(rulings(journal))
        played = [game.result.fixture for game in journal.state.played if game.result.fixture]
        assert len(played) == len({*played})

    def teardown(self):
        with self.stack:
            self.last_exchange()

    def last_exchange(self):
        inbox = self.club.deliver(*self.club.players.values())
        for text in self.post:
            inbox.receive(deliveries.read_text(text))
        inbox.accept_all()
        while items := inbox.items():
            inbox.decline(items[0].id, "It no longer fits.")
            inbox.accept_all()
            assert len(inbox.items()) < len(items)
        for side, player in self.club.players.items():
            self.take(side, self.write_copy(side))
            assert self.typed[side] <= self.told[side]
            assert player.waiting == []
            assert player.campaign.journal.lines == self.organiser.campaign.journal.lines
        self.nothing_is_applied_twice()


TestExchange = Exchange.TestCase
TestExchange.settings = settings(max_examples=4, stateful_step_count=25, phases=[Phase.generate])
