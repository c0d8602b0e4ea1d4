"""A roll between games on one of the organiser's own tables."""

from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.dice_entry import DiceEntry
from crusade_manager.league import outcomes
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.growth_facts import OutcomeApplied
from crusade_manager.league.tables import RollTable


def own_tables(context: LeagueContext) -> list[RollTable]:
    return [table for table in context.tables.values() if table.is_own]


def roll_between_games(
    league: LeagueController, table: RollTable, side_id: int, key: int
) -> DiceEntry[OutcomeApplied]:
    """The dice for a roll for the figure with this key or, on a side's table, for the side.

    The outcome is stored with the last die, so it cannot be quietly rolled again.
    """
    context, side = league.context, league.league.side(side_id)
    figure = None if table.for_side else side.figure(key)
    entry = DiceEntry(lambda dice: outcomes.roll_on_table(dice, context, table, side, figure))
    league.store_when_rolled(f"{(figure or side).name} rolls on {table.name}", entry)
    return entry
