"""What the app asks of a kind of campaign.

To add a kind, name its `CampaignRules` in `games.CAMPAIGNS`. Storage, undo, export and import then
work. Its page is named in ui/campaigns, and its commands in cli/campaign.
"""

from collections.abc import Callable
from typing import Generic

from msgspec import Struct

from crusade_manager.core.editions import Edition
from crusade_manager.core.journal import F, Fold, S
from crusade_manager.core.lists import ArmyList


class CampaignRules(Struct, Generic[F, S], frozen=True, kw_only=True):
    """One kind of campaign: how its facts are folded, and how it is founded and joined.

    A command runs the rules once and returns a fact. A list in a fact is `Edition.packed`.
    """

    kind: str
    """Permanent. Also what to call one: "league", "assault"."""
    fold: Fold[F, S]
    usual_limit: int
    limits: tuple[tuple[int, str], ...] = ()
    """The only points limits that it allows, each with a label. Empty if any will do."""
    first_fact: Callable[[Edition, int, int], F]
    """The first fact, given the points limit and a seed for whatever must be shuffled."""
    join: Callable[[S, Edition, ArmyList], F]
    """The fact by which a list of its game joins."""
    summary: Callable[[S], str]
    """How it stands, on one line."""
    export_warning: Callable[[S], str] = lambda state: ""
    """What its file would give away, to be said when it is exported. Empty if nothing."""
    check_imported: Callable[[S, Edition], None] = lambda state, edition: None
    """Refuses an imported state that folds, but that the game's rules could not work with."""
    check_players_fact: Callable[[S, F, int], None] | None = None
    """Refuses a fact that the player of the side with this id may not add to a copy.

    A kind without it has no copies for players."""
