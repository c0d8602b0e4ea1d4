"""What leagues' figures have gained that would show on their miniatures, and is not modelled."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app.campaigns.league import recording
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.miniatures import Miniature
from crusade_manager.core.words import listed
from crusade_manager.league.outcomes import BIONICS
from crusade_manager.league.rules import LeagueRules
from crusade_manager.league.state import Figure, Side


class VisibleChange(Struct, frozen=True):
    """Something that one figure has, and that its miniature should show."""

    key: str
    """Names it in `Miniature.modelled`."""
    figure: str
    name: str
    ability: str = ""
    """The id of an ability which, if the miniature was modelled with it, shows this already."""


def changes_of(campaign: LeagueCampaign, side: Side, figure: Figure) -> Iterator[VisibleChange]:
    """A figure's marks that show, and any Bionics that were bought for it."""
    assert isinstance(campaign.rules, LeagueRules)
    names = dict.fromkeys((mark.name for mark in figure.marks if mark.shows), "")
    if (bionics := campaign.rules.options.bionics) in figure.enlisted.unit.abilities:
        names[BIONICS] = bionics
    for name, ability in names.items():
        key = f"{side.id}.{figure.key} {name}"
        yield VisibleChange(key, f"{figure.name} of {side.name}", name, ability)


def changes_by_miniature(workspace: Workspace) -> dict[str, list[VisibleChange]]:
    """The visible changes of every league's living figures, by the id of the linked miniature."""
    found: dict[str, list[VisibleChange]] = {}
    for campaign in recording.leagues(workspace):
        for side in campaign.state.active:
            for figure in side.living.values():
                if miniature := figure.enlisted.unit.miniature:
                    found.setdefault(miniature, []).extend(changes_of(campaign, side, figure))
    return found


def unmodelled(miniature: Miniature, changes: Iterable[VisibleChange]) -> list[VisibleChange]:
    """Those of these changes that a miniature does not show yet."""
    has = {ability for each in miniature.counts_as.values() for ability in each.model.abilities}
    return [c for c in changes if c.key not in miniature.modelled and c.ability not in has]


def in_words(changes: list[VisibleChange]) -> str:
    """What is still to be modelled, as sentences. Empty if nothing is."""
    figures = dict.fromkeys(change.figure for change in changes)
    has = (f"{who} has {listed(c.name for c in changes if c.figure == who)}." for who in figures)
    return f"{' '.join(has)} The miniature does not show this yet." if changes else ""


def mark_modelled(workspace: Workspace, miniature_id: str, changes: list[VisibleChange]) -> None:
    """Note that a miniature now shows these changes, as one step."""
    miniature = miniatures.open_miniature(workspace, miniature_id)
    done = replace(miniature, modelled=(*miniature.modelled, *(change.key for change in changes)))
    miniatures.save_miniature(workspace, miniature_id, done, f"Mark {miniature.name} as modelled")
