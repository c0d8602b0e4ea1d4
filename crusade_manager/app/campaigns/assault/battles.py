"""An assault's battles on the battle engine: played on screen, or fought out by bots."""

from collections.abc import Callable

from msgspec.structs import replace

from crusade_manager.app.battles import boards, campaign_link
from crusade_manager.app.battles import store as battle_store
from crusade_manager.app.battles.store import Battle, Origin
from crusade_manager.app.callbacks import Progress
from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.assault import AssaultCampaign, companion_link
from crusade_manager.app.campaigns.assault.players import Seating, seating_of
from crusade_manager.app.naming import MAX_NAME
from crusade_manager.app.workspace import Workspace
from crusade_manager.battle import runner
from crusade_manager.battle.record import Record
from crusade_manager.battle.resuming import fitted
from crusade_manager.battle.setup import HUMAN, STANDARD, Setup, Side
from crusade_manager.battle.table import Players
from crusade_manager.core.errors import Refusal
from crusade_manager.games.asc.assault import battles, founding, wording
from crusade_manager.games.asc.assault.bot_turns import Fight, bot_steps
from crusade_manager.games.asc.assault.boxes import LineName
from crusade_manager.games.asc.assault.engagement import Result
from crusade_manager.games.asc.assault.facts import Joined, Step, apply
from crusade_manager.games.asc.assault.state import Assault, PastBattle
from crusade_manager.games.asc.assault.victory import verdict_of
from crusade_manager.games.asc.battle.results import outcome_of
from crusade_manager.games.asc.battle.scenarios import setup_of
from crusade_manager.games.asc.entries import MARINES, TYRANIDS

SIDES = (MARINES, TYRANIDS)
"""In the order of a battle's sides."""
_COPY = "Copy the companion's marks"
_BOTS = Players((STANDARD, STANDARD))


def _setup_maker(workspace: Workspace, campaign: AssaultCampaign) -> Callable[[Assault], Setup]:
    """A function that sets up a state's current battle, and that needs no library."""
    joined = (entry.fact for entry in campaign.journal.entries if isinstance(entry.fact, Joined))
    sides = {fact.force.side: Side(fact.force.name, fact.army) for fact in joined}
    drawn = boards.redrawn_sections(workspace, campaign.game.id)
    return lambda state: setup_of(
        battles.engagement_of(state),
        sides[MARINES],
        sides[TYRANIDS],
        sections=drawn,
        held_back=state.current_battle().result.held_back,
    )


def _current_setup(workspace: Workspace, campaign: AssaultCampaign) -> Setup:
    return _setup_maker(workspace, campaign)(campaign.state)


def _setup_to_fight(workspace: Workspace, campaign: AssaultCampaign) -> Setup:
    state = campaign.state
    battles.check_fielded(battles.engagement_of(state), state.current_battle().result)
    return _current_setup(workspace, campaign)


def bot_fighter(workspace: Workspace, campaign: AssaultCampaign) -> Fight:
    """A function that has the standard bots fight a battle, of which no record is kept."""
    set_up = _setup_maker(workspace, campaign)

    def fight(state: Assault) -> Result:
        setup = set_up(state)
        return outcome_of(runner.fight(battle_store.engine_for(setup), setup.seed, _BOTS.seats))

    return fight


def play_out(workspace: Workspace, campaign: AssaultCampaign, seed: int | None) -> AssaultCampaign:
    """Let bots play both sides to the end, as one entry of the journal."""
    state = campaign.state.copy()
    if state.clock.stage == "joining":
        raise Refusal(f"it cannot be played yet. {wording.summary(state)}")
    if verdict_of(state):
        return campaign
    steps = [] if seed is None else [founding.reseeded(state, seed)]
    for step in steps:
        apply(state, step)
    steps += bot_steps(state, SIDES, bot_fighter(workspace, campaign))
    return store.store(workspace, campaign, campaign.journal.add("Bots play to the end", *steps))


def _fixture(state: Assault) -> str:
    """The key by which the library knows the current battle."""
    return _fixture_at(state.clock.turn, state.current_battle().line)


def _fixture_at(turn: int, line: LineName) -> str:
    return f"{turn}/{line}"


def replay_of(workspace: Workspace, campaign: AssaultCampaign, fought: PastBattle) -> Battle | None:
    """The battle on screen that gave this result, if it was fought there and is still kept."""
    battle = campaign_link.find(workspace, campaign.id, _fixture_at(fought.turn, fought.line))
    if (
        battle
        and not battle.setup.companion
        and campaign_link.taken(workspace, campaign, battle.id)
    ):
        return battle
    return None


def _store_new(
    workspace: Workspace, campaign: AssaultCampaign, setup: Setup, players: Players
) -> Battle:
    """Store the current battle. Not even its replay shows a Marine player the blips he missed."""
    state = campaign.state
    hidden = () if MARINES in seating_of(workspace, campaign.id).bots else (SIDES.index(TYRANIDS),)
    origin = Origin(campaign.id, _fixture(state), hidden, holds_marks=setup.on_cards)
    name = f"{battles.engagement_of(state).title}: {campaign.name}, turn {state.clock.turn}"
    return campaign_link.start(workspace, origin, setup, players, name[:MAX_NAME])


def _is_current(workspace: Workspace, campaign: AssaultCampaign, battle: Battle) -> bool:
    """Whether it is the battle to fight now. Steps may have been undone and made differently."""
    state, origin = campaign.state, battle.summary.origin
    if state.battle is None or origin is None or origin.fixture != _fixture(state):
        return False
    return _current_setup(workspace, campaign).brought == battle.setup.brought


def stored_battle(workspace: Workspace, campaign: AssaultCampaign) -> Battle | None:
    """The library's copy of the current battle, finished or not, if it has been begun."""
    battle = campaign_link.find(workspace, campaign.id, _fixture(campaign.state))
    return battle if battle and _is_current(workspace, campaign, battle) else None


def start(
    workspace: Workspace, campaign: AssaultCampaign, seating: Seating, companion: bool = False
) -> Battle:
    """Store the current battle, to be played on screen. A `companion` follows the real table."""
    seats = tuple(STANDARD if side in seating.bots and not companion else HUMAN for side in SIDES)
    setup = replace(_setup_to_fight(workspace, campaign), companion=companion, by_marks=companion)
    return _store_new(workspace, campaign, setup, Players(seats, seating.real_dice))


def open_companion(workspace: Workspace, campaign: AssaultCampaign) -> Battle | None:
    """The current battle's companion, until its result has been taken."""
    battle = stored_battle(workspace, campaign) if campaign.state.battle else None
    if battle and battle.setup.on_cards and not campaign_link.taken(workspace, campaign, battle.id):
        return battle
    return None


def copy_marks(workspace: Workspace, campaign: AssaultCampaign) -> AssaultCampaign:
    """Add to the journal what the page shows of an open companion, if the journal lacks it."""
    battle = open_companion(workspace, campaign)
    if battle is None:
        return campaign
    if battle.result:
        return take_result(workspace, campaign, battle)
    page = companion_link.shown_page(campaign.state.current_battle(), battle)
    if page == campaign.state.battle:
        return campaign
    return store.store(workspace, campaign, campaign.journal.add(_COPY, Step(battle=page)))


def auto_resolve_task(
    workspace: Workspace, campaign: AssaultCampaign
) -> Callable[[Progress], Record]:
    """Work for another thread, in which bots fight the current battle from where it has got to."""
    begun = stored_battle(workspace, campaign)
    if begun and begun.setup.companion and (begun.setup.by_marks or not begun.result):
        raise Refusal("bots cannot finish a battle on the real table: move it to the bin first")
    record = begun.record if begun else Record(_setup_to_fight(workspace, campaign))

    def fight(progress: Progress) -> Record:
        def stop() -> bool:
            progress(0, 0)  # It raises once the battle is not wanted.
            return False

        engine = battle_store.engine_for(record.setup)
        return runner.advance(engine, fitted(engine, record), _BOTS, stop=stop).record

    return fight


def take_record(workspace: Workspace, campaign: AssaultCampaign, record: Record) -> AssaultCampaign:
    """Keep a battle that the bots have fought, so that it can be watched, and take its result."""
    begun = stored_battle(workspace, campaign)
    battle = replace(begun or _store_new(workspace, campaign, record.setup, _BOTS), record=record)
    battle_store.save(workspace, battle)
    return take_result(workspace, campaign, battle)


def take_result(workspace: Workspace, campaign: AssaultCampaign, battle: Battle) -> AssaultCampaign:
    """Add a finished battle's result to the assault. A companion's only fills in its page."""
    if battle.result is None:
        raise Refusal("it is not over yet", battle.name)
    if not _is_current(workspace, campaign, battle):
        raise Refusal("the assault has moved on since it began", battle.name)
    if battle.setup.on_cards:
        step = Step(battle=companion_link.shown_page(campaign.state.current_battle(), battle))
        label = _COPY
    else:
        step = battles.conclude(campaign.state, outcome_of(battle.result))
        step = replace(step, reveals=step.reveals or "battle")
        label = f"Result: {step.fought[0].title}"
    longer = campaign.journal.add(label, step)
    return campaign_link.take(workspace, campaign, battle, longer)
