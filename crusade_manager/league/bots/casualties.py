"""A bot's part of a game's result, before the dice: its Medics and its honour."""

from collections.abc import Collection

from msgspec.structs import replace

from crusade_manager.league import honours, lineups, results
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import ANY_MEDIC, FIRST_HIRED, GameResult, SideResult


def with_choices(context: LeagueContext, draft: GameResult, bots: Collection[int]) -> GameResult:
    """The draft with the Medics and the honour of each of these sides."""
    sides = (
        replace(
            with_medics(context, result),
            honoured=honours.suggested_honour(context.league, draft, result),
        )
        if result.side in bots
        else result
        for result in draft.sides
    )
    return replace(draft, sides=tuple(sides))


def with_medics(context: LeagueContext, result: SideResult) -> SideResult:
    """The result with each Medic tending one of its losses, the Leader and the dearest first."""
    side = context.league.side(result.side)
    lost = (x.figure for x in result.losses if x.figure < FIRST_HIRED)
    patients = [figure for figure in map(side.figure, lost) if not figure.enlisted.vehicle]
    if not patients:
        return result
    medics = results.medics(context, lineups.mustered_army(context, result.muster), result)
    patients.sort(key=lambda figure: (figure.key != side.leader, -figure.points))
    tended = {figure.key for figure in patients[: len(medics)]}
    losses = (replace(x, medic=ANY_MEDIC) if x.figure in tended else x for x in result.losses)
    return replace(result, losses=tuple(losses))
