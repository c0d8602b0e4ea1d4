"""How any kind of campaign starts a battle, finds it again, and takes its result once.

A campaign's page does this, for the game that it calls `fixture`::

    battle = campaign_link.find(workspace, campaign.id, fixture)
    if battle is None:
        battle = campaign_link.start(workspace, Origin(campaign.id, fixture), setup, players)
        shell.go("battles", battle.id)  # With no human seat, it is fought at once.
    elif battle.result is None:
        shell.go("battles", battle.id)  # Resume it.
    else:
        longer = campaign.journal.add(label, fact_from(battle.result))
        campaign_link.take(workspace, campaign, battle, longer)

A finished battle's button calls `shell.go("campaigns", campaign.id)`, and then the page's
`battle_finished(battle)` if the result has yet to be taken.

A result counts as taken while the entry that took it is in force. So once that entry is undone or
voided, the result can be taken again. A campaign's file holds the results but not the battles.
"""

from contextlib import suppress

from msgspec.structs import replace

from crusade_manager.app.battles import store
from crusade_manager.app.battles.store import BATTLE, Battle, Origin
from crusade_manager.app.campaigns.store import CAMPAIGN, AnyCampaign, Campaign, open_campaign
from crusade_manager.app.campaigns.store import store as store_journal
from crusade_manager.app.workspace import Workspace
from crusade_manager.battle.setup import Setup
from crusade_manager.battle.table import Players
from crusade_manager.core.errors import Refusal
from crusade_manager.core.journal import F, Journal, S

__all__ = ["Battle", "Origin", "abandon", "campaign_of", "find", "start", "take", "taken"]


def start(
    workspace: Workspace, origin: Origin, setup: Setup, players: Players, name: str = ""
) -> Battle:
    """Store a new battle for a fixture. Any earlier one for it goes to the bin.

    Refuses a setup that cannot be fought, and then changes nothing.
    """
    earlier = _ids(workspace, origin.campaign, origin.fixture)
    battle = store.create(workspace, setup, players, name, origin)
    for battle_id in earlier:
        store.set_binned(workspace, battle_id, True)
    return battle


def find(workspace: Workspace, campaign_id: str, fixture: str) -> Battle | None:
    """The fixture's battle, finished or not, unless it is in the bin or cannot be read.

    If an earlier one has been restored from the bin, it is still the latest to be started.
    If the fixture can change meanwhile, compare `battle.setup` with what it would be now.
    """
    for battle_id in _ids(workspace, campaign_id, fixture):
        with suppress(Refusal):
            return store.open_battle(workspace, battle_id)
    return None


def abandon(workspace: Workspace, campaign_id: str, fixture: str) -> None:
    """Move the fixture's battle, if it has one, to the bin."""
    for battle_id in _ids(workspace, campaign_id, fixture):
        store.set_binned(workspace, battle_id, True)


def taken(workspace: Workspace, campaign: AnyCampaign, battle_id: str) -> bool:
    """Whether an entry of the campaign that is in force came from this battle."""
    number = store.progress_of(workspace, battle_id).entry
    return number > 0 and any(entry.number == number for entry in campaign.journal.entries)


def take(
    workspace: Workspace, campaign: Campaign[F, S], battle: Battle, longer: Journal[F, S]
) -> Campaign[F, S]:
    """Store a journal whose first new entry holds the battle's result, and mark that as taken.

    Use it in place of the campaign store's `store`, or a page's `keep`. Both are written or
    neither. Refuses a battle that is another campaign's, is not over, or has been taken.
    """
    progress, origin = store.progress_of(workspace, battle.id), battle.summary.origin
    if origin is None or origin.campaign != campaign.id:
        raise Refusal(f"it is not a battle of {campaign.name}", battle.name)
    if not progress.finished:
        raise Refusal("it is not over yet", battle.name)
    if taken(workspace, campaign, battle.id):
        raise Refusal("its result has been recorded already", battle.name)
    length = len(campaign.journal.lines)
    marked = store.progress_document(battle.id, replace(progress, entry=length))
    return store_journal(workspace, campaign, longer, [marked])


def campaign_of(workspace: Workspace, battle: Battle) -> AnyCampaign | None:
    """The campaign that it belongs to, unless that is gone, in the bin or cannot be read."""
    origin = battle.summary.origin
    document = workspace.document(CAMPAIGN, origin.campaign) if origin else None
    if document and not document.binned:
        with suppress(Refusal):
            return open_campaign(workspace, document.id)
    return None


def _ids(workspace: Workspace, campaign_id: str, fixture: str) -> list[str]:
    found = []
    for document in workspace.documents(BATTLE):
        with suppress(Refusal):
            origin = store.summary_of(document).origin
            if origin and (origin.campaign, origin.fixture) == (campaign_id, fixture):
                found.append(document.id)
    return sorted(found, key=lambda battle_id: -store.started(workspace, battle_id))
