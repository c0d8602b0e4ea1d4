"""A reported game: recorded if it is new, and compared if the league has it already."""

from collections.abc import Collection

from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.core.journal import JournalEntry
from crusade_manager.league import conquest
from crusade_manager.league.facts import (
    Fixture,
    GameResult,
)
from crusade_manager.league.proposals.choices import AboutGame, ReportGame
from crusade_manager.league.proposals.effects import Case, Effect
from crusade_manager.league.proposals.game_drafts import as_planned, draft_here, in_words, settled
from crusade_manager.league.proposals.second_reports import Recorded, compared
from crusade_manager.league.state import LeagueJournal


def games_between(journal: LeagueJournal, sides: Collection[int]) -> list[Recorded]:
    """The entries that record a game between just these sides, in order."""
    return [
        JournalEntry(entry.number, entry.label, entry.fact)
        for entry in journal.entries
        if isinstance(entry.fact, GameResult) and {r.side for r in entry.fact.sides} == {*sides}
    ]


def planned(case: Case, choice: AboutGame) -> Fixture | None:
    """The fixture that a choice means, if it is still to be played."""
    league = case.context.league
    fixture = league.fixtures.get(choice.fixture)
    if fixture and {*fixture.sides} == {*choice.sides}:
        return fixture
    return league.fixture_between(choice.sides)


def twins(case: Case, choice: AboutGame) -> list[Recorded]:
    """The recorded games that may be the one which a choice is about.

    That is its fixture's or else any between the same sides that its sender did not know of.
    """
    games = games_between(case.journal, choice.sides)
    if choice.fixture:
        if same := [entry for entry in games if entry.fact.fixture == choice.fixture]:
            return same
        if (fixture := planned(case, choice)) and fixture.id == choice.fixture:
            return []
    known = {case.entries.get(earlier) for earlier in choice.follows}
    return [e for e in games if e.number >= case.proposal.based_on and e.number not in known]


def report(case: Case, choice: ReportGame, another: bool) -> Effect:
    """The effect of a report. With `another`, it is a new game whatever the league has."""
    draft = draft_here(case, choice)
    if not another and (found := twins(case, choice)):
        effects = [compared(case, twin, lambda _: draft) for twin in found]
        return next((effect for effect in effects if not effect.disagreement), effects[0])
    league, fixture = case.context.league, planned(case, choice)
    played = fixture or Fixture(id=0, sides=choice.sides)
    if not case.proposal.side:
        draft = as_planned(case.context, draft, played)
    effect = new_game(case, replace(draft, fixture=played.id))
    if choice.fixture and not fixture and not another:
        return replace(effect, objection="This game is no longer planned")
    if case.proposal.season not in (0, league.season):
        return replace(effect, objection=f"It was played in season {case.proposal.season}")
    stake = conquest.Stake(draft.attacker, draft.territory)
    if league.on_map and stake.attacker and stake != conquest.stake_of(league, played):
        try:
            conquest.check_stake(league, choice.sides, stake)
        except Refusal as refusal:
            return replace(effect, objection=refusal.sentence)
    return effect


def new_game(case: Case, draft: GameResult) -> Effect:
    """The effect of recording a draft."""
    game = settled(case, case.context, replace(draft, number=0))
    lines = [*in_words(case.context, game), *_unused_scar_dice(draft, game)]
    return Effect(game.title, [game], lines)


def _unused_scar_dice(draft: GameResult, game: GameResult) -> list[str]:
    """A sentence for each loss whose scar dice were sent, and were not needed."""
    sent = {(r.side, loss.figure) for r in draft.sides for loss in r.losses if loss.scar_dice}
    return [
        f"The scar dice of {loss.name} are unused: only a figure that misses a game rolls them."
        for result in game.sides
        for loss in result.losses
        if (result.side, loss.figure) in sent and not loss.scar_dice
    ]
