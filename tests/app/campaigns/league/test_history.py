"""However a league was arrived at, it ends as if it had been entered right the first time."""

import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec.structs import replace

from crusade_manager.app.campaigns import store, transfer
from crusade_manager.app.campaigns.league import recording
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.errors import Refusal
from crusade_manager.league.chronicle import chronicle
from crusade_manager.league.facts import Muster
from tests.league.club import HAND, SORE, TITHE, Club, lost, sample_lists

SIDES = (HAND, SORE, TITHE)
FOUNDED = Club(*SIDES).journal
seeds = st.integers(0, 2**32)


def entered(games):
    """A league that is given these results in order, and never a correction.

    Whoever was absent when a game was played is benched for it.
    """
    club = Club()
    club.journal = FOUNDED
    for sides, winner, absent in games:
        game = club.game(sides, winner=winner)
        musters = (Muster(side=side.side, benched=absent[side.side]) for side in game.sides)
        club.add(with_musters(game, musters))
    return club


def with_musters(game, musters):
    sides = zip(game.sides, musters, strict=False)
    return replace(game, day="", sides=tuple(replace(s, muster=m, fought=None) for s, m in sides))


def result(seed, state):
    """A result that is possible in this state, as it would be typed, and who is absent."""
    random = Random(seed)
    sides = {}
    for side in random.sample([*state.sides.values()], random.choice((2, 2, 3))):
        fallen = random.sample(side.fit, min(len(side.fit), random.randint(0, 2)))
        sides[side.name] = [lost(figure.name, random.randint(1, 6)) for figure in fallen]
    absent = {
        side.id: tuple(figure.key for figure in side.figures if figure.status != "ready")
        for side in state.sides.values()
    }
    return sides, random.choice(("", *sides)), absent


class LeagueHistory(RuleBasedStateMachine):
    """The model is the results that count, by entry, with a stack of copies for undo."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.workspace = Workspace(Path(self.folder.name, "0.sqlite"))
        campaign = store.create(self.workspace, "Season", "iten", 200)
        for name in SIDES:
            campaign = store.join(self.workspace, campaign, sample_lists()[name])
        self.campaign, self.past, self.future, self.moves = campaign, [{}], [], 0

    def teardown(self):
        self.workspace.close()
        self.folder.cleanup()

    @property
    def games(self):
        return self.past[-1]

    def settle(self, game, before=None):
        club = Club()
        club.journal = self.campaign.journal
        return club.game(game[0], before, winner=game[1])

    def keep(self, longer):
        self.campaign = store.store(self.workspace, self.campaign, longer)

    def revise(self, games, command):
        """The command is refused exactly if those results could not have been entered."""
        try:
            entered(games.values())
        except Refusal:
            games = None
        try:
            longer = command()
        except Refusal:
            assert games is None
            return
        assert games is not None
        self.keep(longer)
        self.past, self.future = [*self.past, games], []

    @initialize(seed=seeds)
    def begin(self, seed):
        for number in range(4):
            self.record(seed + number)

    @rule(seed=seeds)
    def record(self, seed):
        game, number = result(seed, self.campaign.state), len(self.campaign.journal.lines)
        played = self.settle(game)
        self.revise(self.games | {number: game}, lambda: recording.with_game(self.campaign, played))

    @precondition(lambda self: self.games)
    @rule(seed=seeds)
    def correct(self, seed):
        number = Random(seed).choice([*self.games])
        game = result(seed, self.campaign.journal.state_before(number))
        played = self.settle(game, number)
        self.revise(
            self.games | {number: game}, lambda: recording.with_game(self.campaign, played, number)
        )

    @precondition(lambda self: len(self.games) > 3)
    @rule(seed=seeds)
    def void(self, seed):
        number = Random(seed).choice([*self.games])
        rest = {other: game for other, game in self.games.items() if other != number}
        self.revise(rest, lambda: self.campaign.journal.void("Void", number))

    @precondition(lambda self: len(self.past) > 1)
    @rule()
    def undo(self):
        self.keep(self.campaign.journal.undo())
        self.future.append(self.past.pop())

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        self.keep(self.campaign.journal.redo())
        self.past.append(self.future.pop())

    @precondition(lambda self: self.games)
    @rule()
    def restart(self):
        self.workspace.close()
        self.workspace = Workspace(self.workspace.path)
        self.campaign = store.open_campaign(self.workspace, self.campaign.id)

    @precondition(lambda self: len(self.past) > 2 + 3 * self.moves)
    @rule()
    def move_to_another_machine(self):
        before, file = self.campaign, Path(self.folder.name, "season.crusade")
        self.moves += 1
        with closing(self.workspace):
            transfer.export_campaign(self.workspace, before, file)
        self.workspace = Workspace(file.with_name(f"{self.moves}.sqlite"))
        parcel = transfer.read_campaign(self.workspace, file)
        imported = transfer.import_campaign(self.workspace, parcel)
        after = self.campaign = store.open_campaign(self.workspace, imported.id)
        assert (after.name, after.journal.lines) == (before.name, before.journal.lines)
        told = (chronicle(each.state, each.journal.history) for each in (before, after))
        assert next(told) == next(told)

    @invariant()
    def is_as_if_entered_correctly(self):
        right = entered(self.games.values())
        assert replace(self.campaign.state, played=[]) == replace(right.league, played=[])
        assert self.campaign.state.games == right.league.games
        played = self.campaign.journal.entries[len(FOUNDED.entries) :]
        facts = [entry.fact for entry in right.journal.entries[len(FOUNDED.entries) :]]
        for entry, fact in zip(played, facts, strict=True):
            assert with_musters(entry.fact, (side.muster for side in fact.sides)) == fact


TestLeagueHistory = LeagueHistory.TestCase
TestLeagueHistory.settings = settings(max_examples=7, stateful_step_count=22)
