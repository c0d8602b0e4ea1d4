"""Why a control is switched off in a player's copy. Each reason is empty at the organiser's."""

from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import listed

_NO_SIDE = "Pick your side first, under My side."


def organiser_only(campaign: LeagueCampaign, action: str) -> str:
    """Why a player cannot do what `action` says, such as "change the terms"."""
    return f"This is a player's copy. Only the organiser can {action}." if campaign.copy else ""


def cannot_change(campaign: LeagueCampaign, *sides: int) -> str:
    """Why the player has no say over a side, or over a game of these sides."""
    if campaign.copy is None or campaign.own_side in sides:
        return ""
    if not campaign.own_side:
        return _NO_SIDE
    own, *others = (campaign.state.side(side).name for side in (campaign.own_side, *sides))
    whose = f"a game of {listed(others)}" if len(sides) > 1 else listed(others)
    return f"This is the copy for {own}, and cannot change {whose}."


def check_own(campaign: LeagueCampaign, *sides: int) -> None:
    """Refuse a side that is not the player's, or a game in which the player has no part."""
    if reason := cannot_change(campaign, *sides):
        raise Refusal(reason.removesuffix("."))


def cannot_play(campaign: LeagueCampaign) -> str:
    """Why no game can be planned or recorded in this copy."""
    return _NO_SIDE if campaign.copy and not campaign.own_side else ""


def is_unaccepted(campaign: LeagueCampaign, entry: int) -> bool:
    """Whether the entry with this number is the player's, and still waits for the organiser."""
    return campaign.copy is not None and entry >= campaign.copy.lines


def cannot_revise(campaign: LeagueCampaign, entry: int) -> str:
    """Why the entry with this number cannot be corrected, voided or restored."""
    if is_unaccepted(campaign, entry):
        return ""
    return organiser_only(campaign, "correct or void what the league has accepted")
