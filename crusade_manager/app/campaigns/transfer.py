"""A whole campaign, with its history, packs and photos, to and from one file."""

import json
from collections.abc import Iterable
from pathlib import Path

from msgspec import Raw, Struct
from msgspec.structs import replace

from crusade_manager.app import document_json, editions
from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.store import CAMPAIGN, AnyCampaign, CampaignSummary
from crusade_manager.app.editions import PACK, Pack
from crusade_manager.app.miniatures.store import MINIATURE
from crusade_manager.app.workspace import Append, Document, Workspace, new_id
from crusade_manager.core.errors import Refusal, at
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

    @property
    def packs(self) -> list[str]:
        return [document_json.decode(d.body, Pack).name for d in self.documents if d.kind == PACK]


def export_campaign(workspace: Workspace, campaign: AnyCampaign, path: Path) -> None:
    """Write a campaign to a file, with its game's packs, its miniatures and its pictures."""
    lines = campaign.journal.lines
    named = dict.fromkeys(_miniatures_named(lines))
    miniatures = [d for key in named if (d := workspace.document(MINIATURE, key))]
    digests = dict.fromkeys(document_json.decode(d.body, Miniature).photo for d in miniatures)
    digests |= dict.fromkeys(pictures_named_by(lines))
    contents = Contents(
        campaign=Raw(document_json.encode(_summary(campaign, campaign.name))),
        journal=[Raw(line) for line in lines],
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
        summary = document_json.decode(_text(contents.campaign), CampaignSummary)
        summary = replace(summary, name=store.checked_name(summary.name))
        campaign = store.campaign_from(new_id(), summary, [*map(_text, contents.journal)])
        campaign.rules.check_imported(campaign.state, store.edition_of(workspace, campaign))
        documents = _new_packs(workspace, campaign, contents)
        for key, body in contents.miniatures.items():
            with at("miniatures"):
                document_json.decode(_text(body), Miniature)
            if workspace.document(MINIATURE, key) is None:
                documents.append(Document(key, MINIATURE, _text(body)))
    return CheckedCampaign(campaign, documents, photos)


def import_campaign(
    workspace: Workspace, checked: CheckedCampaign, name: str = "", overwrite: bool = False
) -> AnyCampaign:
    """Store all of it or none. With `overwrite`, a campaign of the same name goes to the bin."""
    campaign = replace(checked.campaign, name=store.checked_name(name or checked.campaign.name))
    written = [
        Document(campaign.id, CAMPAIGN, document_json.encode(_summary(campaign, campaign.name)))
    ]
    if other := store.namesake(workspace, campaign.name):
        if not overwrite:
            raise Refusal(f'there is already a campaign called "{campaign.name}"')
        written.append(replace(other, binned=True))
    journal = Append(campaign.id, 0, campaign.journal.lines)
    workspace.record(CAMPAIGN, [journal], [*written, *checked.documents], blobs=checked.photos)
    return campaign


def _summary(campaign: AnyCampaign, name: str) -> CampaignSummary:
    return CampaignSummary(name=name, game=campaign.game.id, kind=campaign.rules.kind)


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
