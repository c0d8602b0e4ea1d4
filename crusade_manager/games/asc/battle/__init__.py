"""Battles aboard the hive ship. Seat 0 is the Space Marines."""

from msgspec.structs import replace

from crusade_manager.battle.board import Board
from crusade_manager.battle.engine import BattleRules
from crusade_manager.battle.setup import Setup
from crusade_manager.games.asc.assault.layout import rejoined
from crusade_manager.games.asc.battle.companion import HiveShipCompanion
from crusade_manager.games.asc.battle.context import BattleContext
from crusade_manager.games.asc.battle.engine import HiveShipEngine
from crusade_manager.games.asc.battle.scenarios import SCENARIOS, seating
from crusade_manager.games.asc.sections import ENTRY, our_sections, read_section
from crusade_manager.games.asc.ship import mask_of


def _lay_out(setup: Setup) -> Board:
    """The ship as the Marines first see it, joined as the app does. An ambush hides no tile."""
    context = BattleContext(setup, rejoined(BattleContext(setup).drawn, lambda _, joins: joins[0]))
    if context.ambush:
        walled = mask_of(context.dead_ends)
        return context.ship.board(shut=context.ship.doors & ~walled, gone=walled)
    board = context.ship.board((ENTRY, context.ship.first), keeper=1)
    return replace(board, features=tuple(f for f in board.features if f.secret is None))


RULES = BattleRules(
    scenarios=SCENARIOS,
    engine=HiveShipEngine,
    lay_out=_lay_out,
    companion=HiveShipCompanion,
    seating=seating,
    sections=our_sections,
    check_section=read_section,
    standing_answers=(
        ("reactions", "Your models attack, turn or dive as the bot would, and keep their Fate."),
        ("parries", "A model parries whenever it is losing."),
        ("blips", "A blip that the other side has placed is moved a square as the bot would."),
    ),
    manual=(
        "No Fate point is offered on a roll for a portal or for scatter, nor on which artifact,"
        " missile or kind of larvae it is.",
        "On a real table, the players move a stranger who is in shock or in a rage, the larvae's"
        " neighbours and the Assassinator.",
    ),
)
