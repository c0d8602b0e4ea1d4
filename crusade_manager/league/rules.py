"""A league as a kind of campaign."""

from crusade_manager.core.campaigns import CampaignRules
from crusade_manager.core.errors import Refusal, at
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import AgreedTerms, Fact
from crusade_manager.league.fold import FOLD
from crusade_manager.league.lineups import mustered_army
from crusade_manager.league.options import LeagueOptions
from crusade_manager.league.proposals.permissions import check_players_fact
from crusade_manager.league.rosters import army_of, join_fact
from crusade_manager.league.standings import summary
from crusade_manager.league.state import League
from crusade_manager.league.term_checks import check_growth, check_season


class LeagueRules(CampaignRules[Fact, League], frozen=True, kw_only=True):
    """A league's `CampaignRules`, with the options of its game."""

    options: LeagueOptions


def _check_imported(context: LeagueContext) -> None:
    """Refuse an imported league that has impossible terms, or a side that cannot be priced."""
    league = context.league
    with at("terms"):
        check_growth(league.terms.growth_terms, context.options)
        check_season(league.terms)
    for side in league.sides.values():
        with at(side.name):
            if side.army.game != context.options.game:
                raise Refusal("it is a side of another game")
            musters = (m for f in league.fixtures.values() for m in f.musters if m.side == side.id)
            hired = (mustered_army(context, muster) for muster in musters)
            for army in (army_of(context, side, side.everyone, 0), *hired):
                try:
                    context.edition.price(army)
                except (KeyError, TypeError) as error:
                    raise Refusal(f"it names an entry that is missing ({error})") from None


def league_rules(options: LeagueOptions, usual_limit: int) -> LeagueRules:
    """The rules of a league for the game that has these options."""
    return LeagueRules(
        kind="league",
        fold=FOLD,
        usual_limit=usual_limit,
        first_fact=lambda edition, limit, seed: AgreedTerms(limit=limit, survival=options.survival),
        join=lambda league, edition, army: join_fact(LeagueContext(league, options, edition), army),
        summary=summary,
        check_imported=lambda league, edition: _check_imported(
            LeagueContext(league, options, edition)
        ),
        check_players_fact=check_players_fact,
        options=options,
    )
