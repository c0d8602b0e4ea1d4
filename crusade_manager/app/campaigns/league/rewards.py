"""The honours, experience, income and advances of a game that is being entered."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from crusade_manager.app.campaigns.league import casualties
from crusade_manager.app.campaigns.league.advances import advance_entry
from crusade_manager.app.campaigns.league.dice_entry import DiceEntry
from crusade_manager.app.campaigns.league.drafts import AdvanceDraft
from crusade_manager.core.lists import ArmyList
from crusade_manager.league import aftermath, experience, results
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import GameResult
from crusade_manager.league.fold import apply
from crusade_manager.league.growth_facts import Advance, Outcome
from crusade_manager.league.state import Figure, League


def so_far(context: LeagueContext, game: GameResult, armies: dict[int, ArmyList]) -> GameResult:
    """A draft with its experience and income, which wait for no survival test."""
    sides = []
    for result in game.sides:
        names = casualties.names(context, armies[result.side])
        losses = tuple(
            replace(loss, name=names[loss.figure], by_side=results.scoring_side(game, result, loss))
            for loss in result.losses
        )
        sides.append(replace(result, losses=losses, fought=None))
    return aftermath.with_rewards(context, replace(game, sides=tuple(sides)))


class EarnedAdvance(NamedTuple):
    """An advance that can be taken on the post-game page, as far as it has been."""

    draft: AdvanceDraft
    figure: Figure
    entry: DiceEntry[Advance]

    @property
    def kept(self) -> Outcome | None:
        """The result that its player keeps. None also if a later edit has changed the choice."""
        offered = self.entry.result.offered if self.entry.result else ()
        return next((outcome for outcome in offered if outcome.name == self.draft.kept), None)

    @property
    def fact(self) -> Advance | None:
        """What to record with the game: the choice, or else both rolls if they were made."""
        rolled = self.entry.result
        if rolled and self.kept:
            return replace(rolled, kept=rolled.offered.index(self.kept))
        return rolled if self.entry.dice else None


def advancing(league: League, game: GameResult) -> list[tuple[int, int]]:
    """The side and key of each figure to whom a settled game's experience brings an advance."""
    thresholds, found = league.terms.growth_terms.thresholds, []
    for result in game.sides:
        for earned in result.experience:
            had = league.side(result.side).figure(earned.figure).xp
            if any(had < xp <= had + earned.xp for xp in thresholds):
                found.append((result.side, earned.figure))
    return found


def earned_advances(
    after: LeagueContext, figures: Sequence[tuple[int, int]], drafts: Sequence[AdvanceDraft]
) -> Iterator[EarnedAdvance]:
    """The advances of these `advancing` figures, each up to the first that is not yet kept.

    `after` is the league after the game. A kept advance is applied to it as the next is asked for.
    """
    drafted = {draft.subject: draft for draft in drafts}
    for side_id, key in figures:
        side = after.league.side(side_id)
        figure = side.figure(key)
        while experience.advances_due(after.league, figure):
            blank = AdvanceDraft(side_id, key, figure.advances)
            draft = drafted.get(blank.subject, blank)
            entry = advance_entry(after, side, figure, draft.dice, draft.by_app)
            yield (advance := EarnedAdvance(draft, figure, entry))
            if not (advance.kept and advance.fact):
                break
            apply(after.league, advance.fact)
