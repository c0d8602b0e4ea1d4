"""Advances that wait to be taken one after another: with a game, or between games."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from crusade_manager.app.campaigns.league import recording
from crusade_manager.app.campaigns.league.advances import AdvanceController, advance_entry
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.post_game import PostGameController
from crusade_manager.app.campaigns.league.rewards import EarnedAdvance
from crusade_manager.core.words import counted, listed
from crusade_manager.league import experience
from crusade_manager.league.growth_facts import Advance
from crusade_manager.league.state import Figure, Side

Subject = tuple[int, int, int]
"""Which advance is meant: the side, the figure's key, and how many it has taken before."""


class QueuedAdvance(NamedTuple):
    """An advance in a queue, as far as it has been taken."""

    subject: Subject
    figure: Figure
    side_name: str
    rolled: Advance | None
    kept: str = ""

    @property
    def state(self) -> str:
        """The result that was kept, or else the two to choose from, or else nothing."""
        offered = self.rolled.offered if self.rolled else ()
        return self.kept or listed((outcome.name for outcome in offered), "or")


class AdvanceQueue(Protocol):
    """Some advances, side by side, to roll and choose."""

    def advances(self) -> Sequence[QueuedAdvance]: ...

    def take(self, subject: Subject) -> AdvanceController: ...

    def roll_all(self) -> None:
        """Let the app roll each that has not been rolled, as one step."""


class AfterGame:
    """The advances that an unrecorded game earns, or `only` those of one side's figure."""

    def __init__(self, post_game: PostGameController, only: tuple[int, int] | None = None) -> None:
        self._post_game, self._only = post_game, only

    def queued(self, advance: EarnedAdvance) -> QueuedAdvance:
        side = self._post_game.context.league.side(advance.draft.side)
        kept = advance.kept.name if advance.kept else ""
        subject = advance.draft.subject
        return QueuedAdvance(subject, advance.figure, side.name, advance.entry.result, kept)

    def advances(self) -> list[QueuedAdvance]:
        earned = self._post_game.advances(self._post_game.settled())
        return [self.queued(a) for a in earned if self._only in (None, a.draft.subject[:2])]

    def take(self, subject: Subject) -> AdvanceController:
        earned = self._post_game.advances(self._post_game.settled())
        draft, figure, entry = next(each for each in earned if each.draft.subject == subject)

        def keep(index: int | None = None) -> None:
            name = entry.result.offered[index].name if entry.result and index is not None else ""
            new = replace(draft, dice=entry.dice, by_app=entry.by_app, kept=name)
            self._post_game.note_advances(new)

        entry.changed.connect(keep)
        return AdvanceController(figure, entry, keep, draft.kept)

    def roll_all(self) -> None:
        rolled = []
        for draft, _, entry in self._post_game.advances(self._post_game.settled()):
            if entry.asks:
                entry.roll()
                rolled.append(replace(draft, dice=entry.dice, by_app=True, kept=""))
        self._post_game.note_advances(*rolled)


class BetweenGames:
    """The next advance of each figure that a person runs, or `only` that of one side's figure."""

    def __init__(self, league: LeagueController, only: tuple[int, int] | None = None) -> None:
        self._league, self._only = league, only

    def advances(self) -> list[QueuedAdvance]:
        league, only = self._league.league, self._only
        sides = [league.side(only[0])] if only else [s for s in league.active if not s.bot]
        return [
            QueuedAdvance((side.id, figure.key, figure.advances), figure, side.name, figure.offer)
            for side in sides
            if self._league.campaign.acts_for(side.id)
            for figure in experience.waiting(league, side)
            if only in (None, (side.id, figure.key))
        ]

    def take(self, subject: Subject) -> AdvanceController:
        side = self._league.league.side(subject[0])
        return advance_between_games(self._league, side, side.figure(subject[1]))

    def roll_all(self) -> None:
        context, dice = self._league.context, recording.roller()
        rolled = [
            experience.roll_advance(dice, context, context.league.side(a.subject[0]), a.figure)
            for a in self.advances()
            if a.rolled is None
        ]
        if rolled:
            label = f"Roll {counted(len(rolled), 'advance')}"
            self._league.store(self._league.campaign.journal.add(label, *rolled))


def advance_between_games(
    league: LeagueController, side: Side, figure: Figure
) -> AdvanceController:
    """A figure's next advance. Its rolls are stored as one step, and its choice as another.

    So the rolls stand if the choice is put off. Taking back a mistyped die undoes their step.
    """
    entry = advance_entry(league.context, side, figure)

    def keep(index: int) -> None:
        taken = league.league.side(side.id).figure(figure.key).advances
        if entry.result and taken == had:
            name = entry.result.offered[index].name
            league.add(f"{figure.name} gains {name}", replace(entry.result, kept=index))

    had = figure.advances
    league.store_when_rolled(f"{figure.name} rolls for an advance", entry)
    return AdvanceController(figure, entry, keep)
