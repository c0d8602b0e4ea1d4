"""A draft's honours, scars and advances, in a Veterans league."""

from types import SimpleNamespace

import pytest

from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.league import drafts, rewards
from crusade_manager.app.campaigns.league.advance_queues import AfterGame
from crusade_manager.app.campaigns.league.battles import draft_from
from crusade_manager.app.campaigns.league.consequences import consequences
from crusade_manager.app.workspace import Document
from crusade_manager.games import battle_rules
from crusade_manager.league import lineups, outcomes, underdog
from crusade_manager.league.facts import FIRST_HIRED, Fixture, Loss, Muster
from crusade_manager.league.growth_terms import RULE_SETS
from crusade_manager.league.tables import Effects
from tests.app.campaigns.league.test_battles import fought
from tests.league.club import HAND, sample_lists

GAMES = ("iten", "rules-crusade", "dice-crusade")
LEADER, KADE, TROOPER = 1, 2, 4
RELEASED_DRAFT = """{"format":1,"drafts":[{"game":{"type":"played","sides":[{"muster":{"side":1},
"losses":[{"figure":4,"dice":[4]}]},{"muster":{"side":2}}],"winner":2},"correcting":null}]}"""


@pytest.fixture
def start(workspace, open_league):
    """Starts a Veterans league of a game's first two sample lists."""

    def started(game="iten"):
        terms = RULE_SETS["veterans"].terms
        league = open_league(store.create(workspace, "Spring", game, 200, growth_terms=terms).id)
        for army in sorted(sample_lists(game).values(), key=lambda a: a.name != HAND)[:2]:
            league.join(army)
        return league

    return started


@pytest.fixture
def league(start):
    return start()


def grant(league, key, **effects):
    side, effects = league.league.side(1), Effects(name="A ruling", **effects)
    league.add("A ruling", outcomes.ruling(league.context, side, side.figure(key), effects, "Why"))


def advances(post_game):
    return [advance for advance in consequences(post_game).advances if advance.draft.side == 1]


def take(post_game, advance, dice, keep=None):
    taking = AfterGame(post_game).take(advance.draft.subject)
    for face in dice:
        taking.entry.enter(face)
    if keep is not None:
        taking.keep(keep)


def test_a_draft_stored_by_the_release_opens(workspace, controller, open_league):
    name = f"{drafts.DRAFTS}:{controller.campaign.id}"
    workspace.record(drafts.DRAFTS, (), [Document(name, drafts.DRAFTS, RELEASED_DRAFT)])
    again = open_league(controller.campaign.id)
    again.record_result()
    assert (again.league.side(2).won, len(again.league.side(1).wounded)) == (1, 1)


def test_choices_and_rolls_outlast_closing_and_cancelling(league, open_league):
    league.enter_result_between((1, 2))
    league.post_game.honour(2, 0)
    AfterGame(league.post_game).take(advances(league.post_game)[0].draft.subject).entry.roll()
    offer = advances(league.post_game)[0].entry.result
    again = open_league(league.campaign.id)
    again.cancel_result()
    again.undo()
    assert again.post_game.result(2).honoured == 0
    assert not advances(again.post_game)[0].entry.can_take_back
    again.record_result()
    assert again.league.side(1).figure(LEADER).offer == offer


def test_an_advance_that_an_edit_takes_away_comes_back_with_its_dice(league):
    league.enter_result_between((1, 2))
    post_game = league.post_game
    take(post_game, advances(post_game)[0], (3, 3, 3, 4), keep=1)
    post_game.honour(1, 0)
    assert post_game.journal().state.side(1).figure(LEADER).marks == []
    post_game.honour(1, LEADER)
    assert advances(post_game)[0].kept.name == "Dead eye"
    for _ in range(3):
        post_game.undo()
    assert (advances(post_game)[0].kept, advances(post_game)[0].entry.dice) == (None, (3, 3, 3, 4))


def test_a_second_advance_builds_on_the_first(league):
    grant(league, TROOPER, counters={"experience": 6})
    league.enter_result_between((1, 2))
    league.post_game.honour(1, 0)
    for number in range(2):
        take(league.post_game, advances(league.post_game)[number], (3, 4, 3, 3), keep=0)
    league.record_result()
    marks = league.league.side(1).figure(TROOPER).marks
    assert [mark.changes[0] for mark in marks] == ["SV +2 → +3", "SV +3 → +4"]


def test_without_kills_the_honour_goes_round_the_survivors(league):
    honoured = []
    for _ in range(2):
        league.enter_result_between((1, 2))
        league.post_game.enter_dice(1, Loss(figure=LEADER), (6,))
        honoured.append(league.post_game.result(1).honoured)
        league.record_result()
    assert honoured == [KADE, KADE + 1]


def test_a_leader_who_stays_away_needs_a_deputy_who_does_not(league):
    for key in (LEADER, KADE):
        grant(league, key, misses=2)
    league.enter_result_between((1, 2))
    able = {figure.key for figure in league.post_game.deputies(1)}
    assert able == league.league.side(1).living.keys() - {LEADER, KADE}


@pytest.mark.parametrize("game", GAMES)
def test_a_battle_with_hired_figures_gives_experience_for_its_kills(start, game):
    league = start(game)
    context, (_, *others) = league.context, league.league.side(1).living
    fixture = Fixture(id=1, sides=(1, 2), scenario=battle_rules(game).scenarios[0].id)
    fixture = lineups.with_muster(fixture, Muster(side=1, benched=tuple(others[2:])))
    lineup = lineups.lineup(context, fixture)
    balance = underdog.balances(context, fixture, lineup.musters)[1]
    offer = underdog.hire_offers(context, balance, lineup.armies[0])[0]
    muster = lineups.with_hired(context, lineup.musters[0], [offer.unit])
    fixture = lineups.with_muster(fixture, muster)
    hired = underdog.balances(context, fixture, lineups.lineup(context, fixture).musters)[1].hired
    assert hired == offer.price <= balance.may_hire
    battle = fought(SimpleNamespace(edition=context.edition, context=context), fixture)
    assert any(fate.unit >= FIRST_HIRED for fate in battle.result.fates)
    league.open_result(draft_from(context, fixture, battle))
    post_game = league.post_game
    post_game.roll_the_rest()
    settled = post_game.settled()
    killers = {
        fate.by[:2]
        for fate in battle.result.fates
        if fate.lost and fate.by and fate.by[0] != fate.side
    }
    credited = {
        (seat, earned.figure)
        for seat, result in enumerate(settled.sides)
        for earned in result.experience
        if "took out" in earned.working
    }
    assert credited == {killer for killer in killers if killer[1] < FIRST_HIRED} != set()
    shown = rewards.so_far(context, post_game.game, post_game.armies)
    assert [r.experience for r in shown.sides] == [r.experience for r in settled.sides]


def test_a_correction_that_takes_back_spent_income_shows_the_debt(league):
    league.enter_result_between((1, 2))
    league.post_game.name_winner(1)
    league.record_result()
    game = league.campaign.journal.entries[-1]
    grant(league, LEADER, counters={"treasury": -league.league.side(1).treasury})
    league.open_result(game.fact, game.number)
    league.post_game.name_winner(2)
    debt = f"{HAND} owes 10 points, and keeps what it bought."
    assert consequences(league.post_game).debts == [debt]
