"""A Veterans league to look at: some sample retinues, part of the way through a made-up season."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from random import Random

from msgspec.structs import replace

from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.league import recording
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.app.lists import files as list_files
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.dice import Seeded
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import add_unit
from crusade_manager.league import (
    experience,
    fixtures,
    lineups,
    outcomes,
    results,
    rosters,
    treasury,
)
from crusade_manager.league.bots.upkeep import applied
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import Fixture, GameResult, Loss, Step
from crusade_manager.league.growth_facts import StoryWritten
from crusade_manager.league.growth_terms import RULE_SETS
from crusade_manager.league.state import Side

SEED, ROUNDS, ROUNDS_PLAYED = 51, 6, 5
_FULL_STRENGTH = 9
_SIDES = ("The Quiet Hand", "The Ninth Sore", "Precinct Nine", "The Red Tithe")
_NOTES = "A sample. Its games are made up, and you may change or delete anything."
_STORIES = {
    "Inquisitor Vell": "Came down to the sump to count the missing, and has not finished counting.",
    "Father Gall": "Ran the sump's only clinic. His patients never left, and they sing now.",
}


def made_up_game(context: LeagueContext, fixture: Fixture, random: Random) -> GameResult:
    """A possible game between two sides, not fought by the rules."""
    dice = Seeded(random.getrandbits(32), narrating=False)
    draft = results.blank_draft(context, fixtures.with_random_scenario(dice, context, fixture))
    keys = [[u.key for u in lineups.mustered_army(context, s.muster).units] for s in draft.sides]
    winner = random.choice((*fixture.sides, *fixture.sides, 0))
    scenario, sides = context.scenario(draft.scenario), []
    for result, own, theirs in zip(draft.sides, keys, reversed(keys), strict=True):
        won = result.side == winner
        lost = random.sample(own, min(len(own), random.randint(1, 2 if won else 3)))
        losses = tuple(Loss(figure=key, by_figure=random.choice(theirs or [0])) for key in lost)
        goals = results.goals_of(context, scenario, result.side == draft.defender)
        scored = {goals[0].id: 1} if won and goals else {}
        honoured = random.choice([key for key in own if key not in lost] or [0])
        sides.append(replace(result, losses=losses, goals=scored, honoured=honoured))
    return results.settle(context, replace(draft, sides=tuple(sides), winner=winner), dice)


def made_up_round(context: LeagueContext, random: Random, upkeep: bool = True) -> Iterator[Step]:
    """A round's pairing and games and, with `upkeep`, what each side does after them.

    Each fact is applied to the context's league.
    """

    paired = fixtures.pair_round(context.league, "round-robin")
    yield applied(context, (f"Pair round {paired.round}", paired))
    for fixture in paired.fixtures:
        game = made_up_game(context, fixture, random)
        day = context.league.terms.date_of(paired.round)
        yield applied(context, (game.title, replace(game, day=day)))
    for side in context.league.active if upkeep else ():
        yield from (applied(context, step) for step in _upkeep(context, side, random))


def _upkeep(context: LeagueContext, side: Side, random: Random) -> Iterator[Step]:
    """A side takes its advances and, while its treasury lasts, makes good its losses."""
    league, dice = context.league, Seeded(random.getrandbits(32), narrating=False)
    while waiting := experience.waiting(league, side):
        rolled = experience.roll_advance(dice, context, side, waiting[0])
        yield f"{rolled.name} takes an advance", replace(rolled, kept=0)
    with suppress(Refusal):
        for figure in side.captives:
            ransom = treasury.usual_ransom(league, figure)
            yield f"Ransom {figure.name}", treasury.freed(side, figure, ransom)
        for figure in side.wounded:
            for scar in outcomes.mendable(figure) if figure.advances else ():
                yield f"Bionics for {figure.name}", outcomes.mend(context, side, figure, scar)
    latest = [*reversed(side.fallen.values())][: max(_FULL_STRENGTH - len(side.living), 0)]
    for figure in latest:
        room = league.terms.limit_in(league.next_round) - side.value
        if figure.enlisted.points <= min(room, side.treasury) and not figure.enlisted.ally:
            army = add_unit(rosters.roster(context, side), replace(figure.enlisted.unit, name=""))
            if change := rosters.roster_change(context, side, army):
                yield f"{side.name} recruits", change


def add_sample(workspace: Workspace) -> LeagueCampaign:
    """Store the sample league, with advances to take and its last round still to play."""
    game, today = store.games_with_campaigns()[0], date.today()
    campaign: LeagueCampaign = store.create(
        workspace,
        store.unused_name(workspace, "Sample league"),
        game.id,
        store.rules_of(game).usual_limit,
        growth_terms=RULE_SETS["veterans"].terms,
        rounds=ROUNDS,
        final=True,
        dates=tuple(str(today + timedelta(weeks=n - ROUNDS_PLAYED)) for n in range(ROUNDS)),
        notes=_NOTES,
    )
    for army in list_files.samples(workspace.editions, game.id):
        if army.name in _SIDES:
            campaign = store.join(workspace, campaign, army)
    journal = campaign.journal
    for label, fact in _season(recording.context_after(workspace, campaign)):
        journal = journal.add(label, fact)
    return store.store(workspace, campaign, journal)


def _season(context: LeagueContext) -> Iterator[Step]:
    for side in context.league.active:
        for key, figure in side.living.items():
            if story := _STORIES.get(figure.name):
                written = StoryWritten(side=side.id, figure=key, name=figure.name, text=story)
                yield f"The story of {figure.name}", written
    random = Random(SEED)
    for number in range(1, ROUNDS_PLAYED + 1):
        yield from made_up_round(context, random, upkeep=number < ROUNDS_PLAYED)
    yield f"Pair round {ROUNDS}", fixtures.pair_round(context.league, "round-robin")
