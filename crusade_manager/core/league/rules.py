"""A league as a kind of campaign."""

from crusade_manager.core.campaigns import CampaignRules
from crusade_manager.core.league.customs import Customs
from crusade_manager.core.league.facts import Fact, Terms
from crusade_manager.core.league.fold import FOLD
from crusade_manager.core.league.rosters import Season, joining
from crusade_manager.core.league.standings import summary
from crusade_manager.core.league.state import League


class LeagueRules(CampaignRules[Fact, League], frozen=True, kw_only=True):
    customs: Customs


def league_rules(customs: Customs, usual_limit: int) -> LeagueRules:
    return LeagueRules(
        kind="league",
        fold=FOLD,
        usual_limit=usual_limit,
        found=lambda edition, limit, seed: Terms(limit=limit, survival=customs.survival),
        join=lambda league, edition, army: joining(Season(league, customs, edition), army),
        summary=summary,
        customs=customs,
    )
