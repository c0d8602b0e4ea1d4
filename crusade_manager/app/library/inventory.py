"""What a library or a backup holds, read from a checked copy so that the file is never touched."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec import Struct

from crusade_manager.app.battles import store as battles
from crusade_manager.app.campaigns import store as campaigns
from crusade_manager.app.campaigns.league import saved_terms
from crusade_manager.app.document_json import decode
from crusade_manager.app.lists import loadouts
from crusade_manager.app.lists import store as lists
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.app.rules import packs
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.errors import DAMAGED, Refusal
from crusade_manager.core.words import points
from crusade_manager.library import restoring
from crusade_manager.library.faults import Unusable, explained


class Named(Struct, frozen=True):
    """A stored thing, of which only the name is read."""

    name: str

    def __str__(self) -> str:
        return self.name


class ListTotal(Named, frozen=True):
    """A stored list with its points at today's prices."""

    game: str
    total: int

    def __str__(self) -> str:
        return f"{self.name} ({self.game}, {points(self.total)} points)"


class Inventory(Struct, frozen=True, omit_defaults=True):
    """Everything outside the bins, by name."""

    lists: list[ListTotal]
    miniatures: list[Named]
    campaigns: list[Named]
    battles: list[Named]
    packs: list[Named]
    terms: list[Named] = []
    """The saved sets of a league's terms."""
    loadouts: list[Named] = []


EMPTY = Inventory([], [], [], [], [])


def inventory(library: Path) -> Inventory:
    """The lists, miniatures, campaigns, battles, packs, terms and loadouts of a library.

    Refuses a library that is damaged.
    """
    with _checked_copy(library) as workspace:
        return _inventory_of(workspace)


def checked_inventory(library: Path) -> tuple[Inventory, int]:
    """`inventory` with each campaign and battle opened too, and how many miniatures are shelved."""
    with _checked_copy(library) as workspace:
        _open_everything(workspace)
        shelved = sum(miniature.count for miniature in miniatures.shelf(workspace).values())
        return _inventory_of(workspace), shelved


def _inventory_of(workspace: Workspace) -> Inventory:
    saved = (lists.open_list(workspace, d.id) for d in workspace.documents(lists.LIST))
    totals = (ListTotal(s.army.name, s.army.game, s.price().total) for s in saved)
    kinds = (miniatures.MINIATURE, campaigns.CAMPAIGN, battles.BATTLE)
    named = [[decode(d.body, Named) for d in workspace.documents(kind)] for kind in kinds]
    named.append([Named(pack.name) for pack in packs.packs(workspace).values()])
    named.append([decode(d.body, Named) for d in workspace.documents(saved_terms.TERMS)])
    named.append([decode(d.body, Named) for d in workspace.documents(loadouts.LOADOUT)])
    return Inventory(sorted(totals, key=_by_name), *(sorted(n, key=_by_name) for n in named))


@contextmanager
def _checked_copy(library: Path) -> Iterator[Workspace]:
    with explained(library), restoring.scratch_file() as copy:
        restoring.make_copy(library, copy)
        try:
            with closing(Workspace(copy)) as workspace:
                yield workspace
        except Refusal as refusal:
            # The first released format had no checksums, so its damage may show only here.
            raise Unusable(DAMAGED, str(library), *refusal.places) from refusal


def _open_everything(workspace: Workspace) -> None:
    for document in workspace.documents(miniatures.MINIATURE):
        miniatures.open_miniature(workspace, document.id)
    for document in workspace.documents(campaigns.CAMPAIGN):
        campaigns.open_campaign(workspace, document.id)
    for document in workspace.documents(battles.BATTLE):
        battles.open_battle(workspace, document.id)
    for document in workspace.documents(saved_terms.TERMS):
        saved_terms.read(document)
    for document in workspace.documents(loadouts.LOADOUT):
        loadouts.check_loadout(workspace, document)
    for pack in packs.packs(workspace).values():
        packs.entries_of(pack)


def _by_name(item: Named) -> str:
    return item.name.casefold()
