"""What each kind of campaign adds to the `campaign` command. Each is imported when it is used."""

import argparse
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from crusade_manager.app.campaigns.store import AnyCampaign
from crusade_manager.app.workspace import Workspace

Outcome = tuple[AnyCampaign, Iterable[str]]
"""The campaign after a command, and the lines to print."""


class KindCommands(NamedTuple):
    """How a kind of campaign is shown, and the actions that only it has."""

    as_json: Callable[[AnyCampaign], dict[str, object]]
    as_text: Callable[[AnyCampaign], Iterable[str]]
    actions: Mapping[str, Callable[[Workspace, AnyCampaign, argparse.Namespace], Outcome]]
    terms: Callable[[argparse.Namespace], dict[str, object]]
    """The fields of its first fact that the flags of `campaign new` set."""


def _league() -> KindCommands:
    from crusade_manager.cli.campaign.league import as_json, as_text, end, page, record, terms
    from crusade_manager.cli.campaign.league_bots import join_bot, play

    actions = {"record": record, "end": end, "join-bot": join_bot, "play": play, "page": page}
    return KindCommands(as_json, as_text, actions, terms)


def _assault() -> KindCommands:
    from crusade_manager.cli.campaign.assault import as_json, as_text, play, terms

    return KindCommands(as_json, as_text, {"play": play}, terms)


_KINDS = {"league": _league, "assault": _assault}


def commands_of(kind: str) -> KindCommands:
    return _KINDS[kind]()


def commands_for(campaign: AnyCampaign) -> KindCommands:
    return commands_of(campaign.rules.kind)
