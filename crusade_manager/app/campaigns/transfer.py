"""A whole campaign, with its history, packs and photos, to and from one file."""

import json
from collections.abc import Iterable
from pathlib import Path

from msgspec import Raw, Struct
from msgspec.structs import replace

from crusade_manager.app import document_json, editions
from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.store import (
    CAMPAIGN,
    COPY_FORMAT,
    AnyCampaign,
    CampaignSummary,
    Copy,
)
from crusade_manager.app.editions import PACK, Pack
from crusade_manager.app.miniatures.store import MINIATURE
from crusade_manager.app.workspace import Append, Document, Workspace, new_id
from crusade_manager.core.errors import DAMAGED, Refusal, at
from crusade_manager.core.miniatures import Miniature
from crusade_manager.exchange.files import read_bytes, write_bytes
from crusade_manager.exchange.own_files import campaign_file
from crusade_manager.exchange.own_files.campaign_file import SUFFIX, Contents
from crusade_manager.library.kinds import pictures_named_by

__all__ = ["SUFFIX", "CheckedCampaign", "export_campaign", "import_campaign", "read_campaign"]


class CheckedCampaign(Struct, frozen=True):
    """A campaign file that has been read and checked, and is not yet in the library."""

    campaign: AnyCampaign
    documents: list[Document]
    """The packs and miniatures that the library lacks."""
    photos: list[bytes]
    photo_digests: dict[str, str] = {}
    """The digest of each of the file's miniatures' photos, by the miniature's id."""
    outbox: Document | None = None
    """The document of its outbox, if it is a player's copy."""
    is_players_own: bool = False
    """It is a copy that its player exported, with that player's changes."""

    @property
    def packs(self) -> list[str]:
        return [document_json.decode(d.body, Pack).name for d in self.documents if d.kind == PACK]


def export_campaign(
    workspace: Workspace, campaign: AnyCampaign, path: Path, as_copy: Copy | None = None
) -> None:
    """Write a campaign to a file, with its game's packs, its miniatures and its pictures.

    A player's copy is written as the organiser's lines, and the changes that wait.
    """
    lines, waiting = campaign.journal.lines, campaign_file.NO_OUTBOX
    if campaign.copy:
        from crusade_manager.app.campaigns.club import outbox

        waiting = Raw(document_json.encode(outbox.packed(workspace, campaign)))
    summary = replace(campaign, copy=as_copy or campaign.copy).summary
    named = dict.fromkeys(_miniatures_named(lines))
    miniatures = [d for key in named if (d := workspace.document(MINIATURE, key))]
    digests = dict.fromkeys(document_json.decode(d.body, Miniature).photo for d in miniatures)
    digests |= dict.fromkeys(pictures_named_by(lines))
    contents = Contents(
        campaign=Raw(document_json.encode(summary)),
        journal=[Raw(line) for line in lines[: campaign.journal.fixed or None]],
        outbox=waiting,
        packs={d.id: Raw(d.body) for d, _ in _packs(workspace, campaign.game.id)},
        miniatures={d.id: Raw(d.body) for d in miniatures},
    )
    photos = [photo for digest in digests if (photo := workspace.blob(digest))]
    with at(path):
        data = campaign_file.campaign_to_bytes(contents, photos)
    write_bytes(path, data)


def read_campaign(workspace: Workspace, path: Path) -> CheckedCampaign:
    """The campaign in a file, checked but not yet stored. Refuses it if any part is damaged."""
    data = read_bytes(path, campaign_file.MAX_FILE)
    with at(path):
        contents, photos = campaign_file.campaign_from_bytes(data)
        summary = document_json.decode(_text(contents.campaign), CampaignSummary, COPY_FORMAT)
        summary = replace(summary, name=store.checked_name(summary.name))
        campaign = store.campaign_from(new_id(), summary, [*map(_text, contents.journal)])
        campaign.rules.check_imported(campaign.state, store.edition_of(workspace, campaign))
        documents = _new_packs(workspace, campaign, contents)
        digests = {}
        for key, body in contents.miniatures.items():
            with at("miniatures"):
                digests[key] = document_json.decode(_text(body), Miniature).photo
            if workspace.document(MINIATURE, key) is None:
                documents.append(Document(key, MINIATURE, _text(body)))
        checked = CheckedCampaign(campaign, documents, photos, digests)
        return _as_copy(workspace, checked, contents.outbox) if campaign.copy else checked


def _as_copy(workspace: Workspace, checked: CheckedCampaign, waiting: Raw) -> CheckedCampaign:
    """A player's copy with its outbox, and with any changes that wait in that made again."""
    from crusade_manager.app.campaigns.club import outbox

    campaign, is_own = checked.campaign, waiting != campaign_file.NO_OUTBOX
    journal, side = campaign.journal, campaign.own_side
    if journal.fixed != len(journal.lines) or (side and side not in campaign.state.sides):
        raise Refusal(DAMAGED)
    box = outbox.Outbox(photos=checked.photo_digests)
    if is_own:
        box = document_json.decode(_text(waiting), outbox.Outbox)
    campaign, box = outbox.replayed(workspace, campaign, box)
    document = outbox.document_of(campaign.id, box)
    return replace(checked, campaign=campaign, outbox=document, is_players_own=is_own)


def import_campaign(
    workspace: Workspace, checked: CheckedCampaign, name: str = "", overwrite: bool = False
) -> AnyCampaign:
    """Store all of it or none. With `overwrite`, a campaign of the same name goes to the bin."""
    campaign = replace(checked.campaign, name=store.checked_name(name or checked.campaign.name))
    written = [campaign.document, *filter(None, [checked.outbox])]
    if other := store.namesake(workspace, campaign.name):
        if not overwrite:
            raise Refusal(f'there is already a campaign called "{campaign.name}"')
        written.append(replace(other, binned=True))
    journal = Append(campaign.id, 0, campaign.journal.lines)
    workspace.record(CAMPAIGN, [journal], [*written, *checked.documents], blobs=checked.photos)
    return campaign


def _text(raw: Raw) -> str:
    return bytes(raw).decode()


def _packs(workspace: Workspace, game: str) -> list[tuple[Document, Pack]]:
    read = ((d, document_json.decode(d.body, Pack)) for d in workspace.documents(PACK))
    return sorted(((d, pack) for d, pack in read if pack.game == game), key=lambda p: p[1].order)


def _new_packs(workspace: Workspace, campaign: AnyCampaign, contents: Contents) -> list[Document]:
    """The file's packs that the library lacks.

    They go beneath the library's own packs, so that none of its entries is overridden.
    """
    own = [pack for _, pack in _packs(workspace, campaign.game.id)]
    theirs = [document_json.decode(_text(body), Pack) for body in contents.packs.values()]
    new = [
        pack
        for pack in sorted(theirs, key=lambda pack: pack.order)
        if pack.game == campaign.game.id and all(pack.entries != o.entries for o in own)
    ]
    if own:
        new = [replace(p, order=own[0].order - len(new) + n) for n, p in enumerate(new)]
    editions.edition_of(campaign.game, [*new, *own])
    return [Document(new_id(), PACK, document_json.encode(pack)) for pack in new]


def _miniatures_named(lines: Iterable[str]) -> list[str]:
    """The id of each miniature that a unit names, wherever in a journal's facts that unit is."""
    tables: list[dict[str, object]] = []
    for line in lines:
        json.loads(line, object_hook=tables.append)
    return [named for table in tables if isinstance(named := table.get("miniature"), str)]
