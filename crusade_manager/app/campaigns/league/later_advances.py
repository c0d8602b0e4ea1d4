"""An advance that was left for later, and is taken between games."""

from msgspec.structs import replace

from crusade_manager.app.campaigns.league.advances import AdvanceController, advance_entry
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.league.state import Figure, Side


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
