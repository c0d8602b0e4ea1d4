"""A league's game fought in the app: from its fixture to a battle, and from that to a draft."""

from msgspec.structs import replace

from crusade_manager.app.battles.campaign_link import Battle, Origin
from crusade_manager.app.campaigns.league.battle_results import draft_of
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.lists import ArmyList
from crusade_manager.league.briefing import stake_in_words
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import FIRST_HIRED, Fixture, GameResult, SideResult
from crusade_manager.league.rounds import title_at_stake


def origin_of(campaign: LeagueCampaign, fixture: Fixture) -> Origin:
    """What links a battle to this fixture.

    It names the sides too, since an undone fixture's id goes to the next that is planned.
    """
    return Origin(campaign.id, f"{fixture.id}:{','.join(map(str, fixture.sides))}")


def origin_with_stake(campaign: LeagueCampaign, context: LeagueContext, fixture: Fixture) -> Origin:
    """`origin_of`, with what the game is fought for in the context's league, for a new battle."""
    stake = stake_in_words(context, fixture, context.scenario(fixture.scenario))
    stake = stake or title_at_stake(context.league, fixture)
    return replace(origin_of(campaign, fixture), stake=stake)


def fixture_of(campaign: LeagueCampaign, battle: Battle) -> Fixture:
    """The fixture that a battle was started for."""
    origin = battle.summary.origin
    for fixture in campaign.state.fixtures.values():
        if origin and origin_of(campaign, fixture) == replace(origin, stake=""):
            return fixture
    raise Refusal("its game has been recorded or cancelled already", battle.name)


def draft_from(context: LeagueContext, fixture: Fixture, battle: Battle) -> GameResult:
    """A finished battle's result, all but the survival tests.

    Refuses to lose a figure that has since died or been wounded.
    """
    with at(battle.name):
        if battle.result is None:
            raise Refusal("it is not over yet")
        draft = draft_of(context, fixture, battle.setup, battle.result)
    named = "" if draft.scenario else battle.summary.scenario
    seated = zip(draft.sides, battle.setup.sides, strict=False)
    sides = tuple(_as_fought(context, result, side.army) for result, side in seated)
    return replace(draft, sides=sides, source=battle.id, scenario_name=named)


def _as_fought(context: LeagueContext, result: SideResult, army: ArmyList) -> SideResult:
    """The result with the figures and the points of a battle's list, whatever is bought later."""
    own = tuple(unit for unit in army.units if unit.key < FIRST_HIRED)
    points = context.edition.price(replace(army, units=own)).total
    fought = tuple(unit.key for unit in own)
    return replace(result, muster=replace(result.muster, points=points), fought=fought)
