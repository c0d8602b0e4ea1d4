"""Saved loadouts: a named type with its gear, which any list of its game can add."""

from contextlib import suppress
from functools import lru_cache

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from crusade_manager.app import document_json
from crusade_manager.app.naming import tidy_name
from crusade_manager.app.workspace import Document, Workspace, new_id
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Edition
from crusade_manager.core.errors import DAMAGED, Refusal
from crusade_manager.core.lists import ArmyList, Unit, add_unit
from crusade_manager.core.miniatures import counts_as_unit
from crusade_manager.core.options import Offer
from crusade_manager.core.packs import Tables
from crusade_manager.library.kinds import same_name

LOADOUT = "loadout"
SECTION = "Your loadouts"


class SavedLoadout(Struct, frozen=True, kw_only=True):
    """A figure's type and gear under a name. Unlike a miniature, it is not something owned."""

    format: int = 1
    name: str
    game: str
    unit: Unit
    own: Tables = field(default_factory=dict)
    """The home-made entries that `unit` needs, for a list whose packs lack them."""


def read(document: Document) -> SavedLoadout:
    return document_json.decode(document.body, SavedLoadout)


def save_loadout(workspace: Workspace, army: ArmyList, key: int, name: str) -> SavedLoadout:
    """Store one unit's type and gear, in place of any loadout of its game that has this name."""
    edition, unit = workspace.editions[army.game], army.unit(key)
    kit = counts_as_unit(edition, edition.catalogue_for(army), unit)
    loadout = SavedLoadout(
        name=tidy_name(name, "loadout"),
        game=army.game,
        unit=replace(kit.model, item_names=unit.item_names),
        own=kit.own,
    )
    body, old = document_json.encode(loadout), namesake(workspace, army.game, loadout.name)
    document = replace(old, body=body) if old else Document(new_id(), LOADOUT, body)
    workspace.commit(f"{'Replace' if old else 'Save'} the loadout {loadout.name}", [document])
    return loadout


def namesake(workspace: Workspace, game: str, name: str) -> Document | None:
    """The game's loadout that has this name, if there is one."""
    for document in workspace.documents(LOADOUT):
        with suppress(Refusal):
            if (loadout := read(document)).game == game and same_name(loadout.name, name):
                return document
    return None


def rename_loadout(workspace: Workspace, loadout_id: str, name: str) -> None:
    """Give a loadout a name that no other of its game has."""
    document, name = workspace.existing(LOADOUT, loadout_id), tidy_name(name, "loadout")
    loadout = read(document)
    if (other := namesake(workspace, loadout.game, name)) and other.id != loadout_id:
        raise Refusal(f"you already have a loadout called {name}")
    body = document_json.encode(replace(loadout, name=name))
    workspace.commit(f"Rename the loadout {loadout.name}", [replace(document, body=body)])


def suggested_name(catalogue: Catalogue, unit: Unit) -> str:
    """A name that tells a unit's loadout from its bare type: "Interrogator with Bolter"."""
    troop = catalogue[unit.type].name
    return f"{troop} with {catalogue[unit.gear[-1]].name}" if unit.gear else f"My {troop}"


def delete_loadout(workspace: Workspace, loadout_id: str) -> None:
    document = workspace.existing(LOADOUT, loadout_id)
    workspace.commit(f"Delete the loadout {read(document).name}", removed=[document])


def loadout_offers(workspace: Workspace, edition: Edition, army: ArmyList) -> tuple[Offer, ...]:
    """The game's loadouts by name, priced as they would be in this list."""
    blank = msgspec.json.encode(replace(army, name="", notes="", limit=0, units=(), bench=()))
    found = (_offer(edition, blank, d.id, d.body) for d in workspace.documents(LOADOUT))
    return tuple(sorted(filter(None, found), key=lambda offer: offer.name.casefold()))


@lru_cache(maxsize=2048)
def _offer(edition: Edition, blank: bytes, loadout_id: str, body: str) -> Offer | None:
    """A loadout as an empty list is offered it. None, if it is another game's or is damaged."""
    try:
        loadout = document_json.decode(body, SavedLoadout)
        if loadout.game != edition.game.id:
            return None
        army = _alone_in(edition, msgspec.json.decode(blank, type=ArmyList), loadout)
    except Refusal:  # `library check` reports it.
        return None
    priced, catalogue = edition.price(army).units[0], edition.catalogue_for(army)
    types = (o for o in edition.rules.offers(catalogue, army) if o.unit.type == loadout.unit.type)
    return Offer(
        unit=loadout.unit,
        name=loadout.name,
        section=SECTION,
        price=priced.each,
        detail=" · ".join(filter(None, (priced.type_name, priced.summary))),
        estimate=priced.estimate,
        barred=next((offer.barred for offer in types), ""),
        loadout=loadout_id,
        own=loadout.own,
    )


def check_loadout(workspace: Workspace, document: Document) -> None:
    """Refuse a loadout that cannot be read, or that no list could add."""
    loadout = read(document)
    if loadout.game not in workspace.editions.games:
        raise Refusal(DAMAGED, loadout.name)
    edition = workspace.editions[loadout.game]
    faction = edition.catalogue.in_slot("faction")[0].id
    _alone_in(edition, ArmyList(game=loadout.game, name="", faction=faction, limit=0), loadout)


def _alone_in(edition: Edition, blank: ArmyList, loadout: SavedLoadout) -> ArmyList:
    """An empty list with the loadout added. Refuses one that names an unknown entry."""
    army = add_unit(edition.with_entries(blank, loadout.own), loadout.unit)
    catalogue = edition.catalogue_for(army)
    if not all(entry in catalogue for entry in army.named_ids()):
        raise Refusal(DAMAGED, loadout.name)
    return army
