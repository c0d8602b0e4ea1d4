"""Keeps an assault's page and its battle's companion to one set of marks.

Until its result is taken, the companion holds the losses, spent points, revealed blips and
reinforcements. The page shows those, and whatever the journal changes in them goes to the cards.
"""

from msgspec.structs import replace

from crusade_manager.app.battles import store as battle_store
from crusade_manager.app.battles.locked_engine import LockedEngine
from crusade_manager.app.battles.store import Battle
from crusade_manager.app.workspace import Workspace
from crusade_manager.battle import runner
from crusade_manager.battle.resuming import fitted
from crusade_manager.battle.runner import PausedBattle
from crusade_manager.games.asc.assault.state import CurrentBattle
from crusade_manager.games.asc.battle.page_marks import PageMarks
from crusade_manager.games.asc.battle.results import outcome_of


def _moment(battle: Battle) -> PausedBattle:
    """Where a companion game stands. A finished one is played again, for its last state."""
    engine = battle_store.engine_for(battle.setup)
    record = fitted(engine, replace(battle.record, result=None))
    return runner.advance(engine, record, battle.players)


def shown_page(page: CurrentBattle, battle: Battle) -> CurrentBattle:
    """The page with a companion's marks and, once that is over, its ending."""
    marks, origin = PageMarks(battle.setup), battle.summary.origin
    counts = marks.on_cards(_moment(battle).state)
    if not (origin and origin.holds_marks):
        counts = {key: max(count, counts[key]) for key, count in marks.on_page(page).items()}
    page = marks.page_with(page, counts)
    if battle.result is None:
        return page
    outcome = outcome_of(battle.result)
    destroyed = outcome.destroyed or page.result.destroyed
    result = replace(page.result, ending=outcome.ending, destroyed=destroyed)
    return replace(page, result=result, ending_said=True)


def mark_cards(
    workspace: Workspace, battle: Battle, page: CurrentBattle, before: CurrentBattle | None = None
) -> Battle:
    """Store a companion with the page's marks: all, or those that have changed since `before`."""
    if battle.result:
        return battle
    marks, moment = PageMarks(battle.setup), _moment(battle)
    counts = marks.on_page(page)
    if before:
        was, held = marks.on_page(before), marks.on_cards(moment.state)
        counts = {key: held[key] if n == was[key] else n for key, n in counts.items()}
    if orders := [*marks.orders_for(moment.state, counts)]:
        moment = LockedEngine(battle.setup).advance(moment.record, battle.players, orders)
        battle = replace(battle, record=moment.record)
        battle_store.save(workspace, battle)
    return battle
