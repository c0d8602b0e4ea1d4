"""Fighting a league's games between bots off the window's thread, and keeping their replays."""

from collections.abc import Callable
from datetime import date
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app.battles import campaign_link
from crusade_manager.app.battles import store as battle_store
from crusade_manager.app.battles.store import Battle
from crusade_manager.app.callbacks import Progress, TaskRunner
from crusade_manager.app.campaigns.league import battles, bot_season, bot_turns, recording
from crusade_manager.app.campaigns.league.bot_games import play_fixture
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.app.campaigns.store import check_organiser
from crusade_manager.app.workspace import new_id
from crusade_manager.battle.record import Record
from crusade_manager.battle.runner import advance
from crusade_manager.battle.setup import HUMAN, STANDARD, Result, Setup
from crusade_manager.battle.sides import frozen_side
from crusade_manager.battle.table import Players
from crusade_manager.core.errors import Refusal
from crusade_manager.core.interrupts import CHECKPOINT
from crusade_manager.core.words import counted
from crusade_manager.league import fixtures, rounds, season, story
from crusade_manager.league.bots.upkeep import applied
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import Fixture, GameResult, Step

_MOST_TOLD = 2


class Resolved(Struct):
    """What the bots have done, before it is stored."""

    steps: list[Step] = []
    battles: list[Battle] = []


def auto_resolve(
    controller: LeagueController,
    runner: TaskRunner,
    go_on: bool = False,
    then: Callable[[], object] | None = None,
) -> None:
    """Have the planned games between bots fought, and store them as one step.

    With `go_on`, rounds are also paired and fought until a person has a game or the season ends.
    `then` is called once that is stored. Nothing is stored if the runner is stopped. A game is
    refused if it has a battle, unless bots fought that and its result was undone.
    """
    campaign, earlier = controller.campaign, []
    check_organiser(campaign, "have the bots play")
    for fixture in rounds.bot_games(controller.league):
        if battle := controller.battle_for(fixture):
            undone = battle_store.progress_of(controller.workspace, battle.id).entry
            if HUMAN in battle.players.seats or not undone:
                advice = "enter its result, or discard the battle"
                title = fixtures.title(controller.league, fixture)
                raise Refusal(f"{title} has a battle already: {advice}")
            earlier.append(fixture)
    context = recording.context_after(controller.workspace, campaign)

    def finish(resolved: Resolved) -> None:
        try:
            _store(controller, campaign, earlier, resolved)
        except Refusal as refusal:
            controller.refused.emit(refusal)
        else:
            if then:
                then()

    runner.start(partial(_resolve, campaign, context, go_on), finish)


def _resolve(
    campaign: LeagueCampaign, context: LeagueContext, go_on: bool, progress: Progress
) -> Resolved:
    league, seed, resolved = context.league, bot_turns.seed_of(campaign.id), Resolved()

    def take(step: Step) -> None:
        bots = bot_turns.prompted_by(league, step[1])
        resolved.steps += (applied(context, step), *bot_turns.turns(context, bots, seed))

    done = 0
    while not league.ended:
        waiting = rounds.bot_games(league)
        # A round that has just been paired waits for its person, who may yet choose a target.
        if waiting and (not go_on or len(waiting) == len(league.fixtures)):
            progress(done, done + len(waiting))
            game = _fought(campaign, context, waiting[0], resolved.battles)
            take((game.title, game))
            done += 1
        elif league.fixtures or not go_on:
            break
        else:
            planned = bot_season.next_games(context, seed, league.terms.rounds or league.next_round)
            take(planned or ("End the season", season.end_fact(league)))
    return resolved


def _fought(
    campaign: LeagueCampaign, context: LeagueContext, fixture: Fixture, kept: list[Battle]
) -> GameResult:
    """A fixture's settled game. Its battle, unless it was forfeited, is added to `kept`."""
    source, seed, league = "", bot_turns.seed_of(campaign.id), context.league

    def fight(setup: Setup) -> Result:
        nonlocal source
        frozen = tuple(frozen_side(context.edition, side.army) for side in setup.sides)
        setup, players = replace(setup, sides=frozen), Players((STANDARD,) * len(frozen))
        engine, scenario = battle_store.engine_for(setup), battle_store.scenario_of(setup)
        record = advance(engine, Record(setup), players, stop=_unless_cancelled).record
        assert record.result is not None
        assert scenario is not None
        summary = battle_store.summary_for(setup, "", scenario.name)
        source, origin = new_id(), battles.origin_with_stake(campaign, context, fixture)
        kept.append(Battle(source, replace(summary, origin=origin), players, record))
        return record.result

    game = play_fixture(
        context, bot_season.with_rolled_scenario(context, fixture, seed), seed, fight
    )
    day = league.terms.date_of(league.round_of(fixture)) or date.today().isoformat()
    return replace(game, source=source, day=day)


def _unless_cancelled() -> bool:
    """Never stops a battle between stages, but raises once the work is not wanted."""
    CHECKPOINT.get()()
    return False


def _store(
    controller: LeagueController, campaign: LeagueCampaign, earlier: list[Fixture], done: Resolved
) -> None:
    """Store the facts and the battles in one write. Those that they replace go to the bin."""
    if controller.campaign.journal.lines != campaign.journal.lines:
        raise Refusal("the league changed while the bots fought, so nothing was recorded")
    if not done.steps:
        return
    for origin in (battles.origin_of(campaign, fixture) for fixture in earlier):
        campaign_link.abandon(controller.workspace, origin.campaign, origin.fixture)
    (label, first), *rest = done.steps
    games = [fact for _, fact in done.steps if isinstance(fact, GameResult)]
    if isinstance(first, GameResult):
        label = f"Auto-resolve {counted(len(games), 'game')}"
    longer = campaign.journal.add(label, first).also(rest)
    entries = {e.fact.source: e.number for e in longer.entries if isinstance(e.fact, GameResult)}
    documents = [d for b in done.battles for d in battle_store.documents_of(b, entries[b.id])]
    controller.store(longer, documents)
    if len(games) > _MOST_TOLD:
        controller.told.emit(f"The bots fought {len(games)} games.")
    elif games:
        played = controller.league.played[-len(games) :]
        controller.told.emit(" ".join(story.news(controller.league, p.result) for p in played))
