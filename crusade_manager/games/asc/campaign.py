"""An assault on a hive ship, as a kind of campaign."""

from crusade_manager.core.campaigns import CampaignRules
from crusade_manager.core.packs import built_in_catalogue
from crusade_manager.games.asc.assault import founding
from crusade_manager.games.asc.assault.facts import FOLD
from crusade_manager.games.asc.assault.wording import export_warning, summary
from crusade_manager.games.asc.catalogue import KINDS, describe_size
from crusade_manager.games.asc.entries import AssaultSize


def _sizes() -> tuple[tuple[int, str], ...]:
    catalogue = built_in_catalogue("asc", KINDS)
    return tuple((s.marines, describe_size(catalogue, s)) for s in catalogue.all(AssaultSize))


RULES = CampaignRules(
    kind="assault",
    fold=FOLD,
    usual_limit=600,
    limits=_sizes(),
    first_fact=founding.found,
    join=founding.join,
    summary=summary,
    export_warning=export_warning,
)
