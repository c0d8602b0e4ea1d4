"""A reported game as a draft for the organiser's league, and that draft settled."""

from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import MAX_LIMIT
from crusade_manager.league import boons, conquest, lineups, results
from crusade_manager.league.chronicle import game_lines
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import (
    FIRST_HIRED,
    MAX_VP,
    Fixture,
    GameResult,
    Loss,
    Muster,
    SideResult,
)
from crusade_manager.league.proposals.choices import ReportGame
from crusade_manager.league.proposals.effects import Case
from crusade_manager.league.proposals.reading import as_draft
from crusade_manager.league.proposals.roster_change import checked_unit


def muster_here(case: Case, muster: Muster) -> Muster:
    """A proposal's muster, with the journal's keys."""
    keys = [unit.key for unit in muster.hired]
    if len({*keys}) < len(keys) or any(key < FIRST_HIRED for key in keys):
        raise Refusal("its hired figures are damaged")
    if not 0 <= muster.points <= MAX_LIMIT:
        raise Refusal("the points of its muster are impossible")
    return replace(
        muster,
        benched=case.keys.known(muster.side, muster.benched),
        leader=case.keys.if_known(muster.side, muster.leader),
        hired=tuple(map(checked_unit, muster.hired)),
    )


def draft_here(case: Case, choice: ReportGame) -> GameResult:
    """A report's draft with the journal's keys. Refuses one that no screen could have made."""
    game, keys = as_draft(choice.game), case.keys
    if tuple(result.side for result in game.sides) != choice.sides:
        raise Refusal("its sides are damaged")
    if any(side not in (0, *choice.sides) for side in (game.defender, game.attacker, game.winner)):
        raise Refusal("it names a side that did not play")
    if game.scenario and game.scenario not in case.context.scenarios:
        raise Refusal(f"the league has no scenario {game.scenario_name or game.scenario}")

    def loss_here(result: SideResult, loss: Loss) -> Loss:
        return replace(
            loss,
            figure=keys.of(result.side, loss.figure),
            by_figure=keys.of(results.scoring_side(game, result, loss), loss.by_figure),
            medic=keys.of(result.side, loss.medic),
        )

    def here(result: SideResult) -> SideResult:
        most = max(abs(result.override or 0), abs(result.awarded))
        if most > MAX_VP or any(n < 0 for n in result.goals.values()):
            raise Refusal("its score is impossible")
        return replace(
            result,
            muster=muster_here(case, result.muster),
            losses=tuple(loss_here(result, loss) for loss in result.losses),
            deputy=keys.if_known(result.side, result.deputy),
            honoured=keys.of(result.side, result.honoured),
            fought=None if result.fought is None else keys.known(result.side, result.fought),
        )

    return replace(game, sides=tuple(map(here, game.sides)))


def as_planned(context: LeagueContext, draft: GameResult, fixture: Fixture) -> GameResult:
    """A result that was gathered without the app, with its fixture's musters and stake."""
    blank = results.blank_draft(context, fixture)
    musters, sides = {result.side: result.muster for result in blank.sides}, []
    for result in draft.sides:
        seen = {result.honoured, *(loss.figure for loss in result.losses)}
        others = (other for other in draft.sides if other is not result)
        seen |= {
            loss.by_figure
            for other in others
            for loss in other.losses
            if results.scoring_side(draft, other, loss) == result.side
        }
        benched = tuple(key for key in musters[result.side].benched if key not in seen)
        sides.append(replace(result, muster=replace(musters[result.side], benched=benched)))
    scenario = context.scenario(draft.scenario or blank.scenario)
    defender = draft.defender or blank.defender or fixture.sides[0]
    return replace(
        draft,
        sides=tuple(sides),
        scenario=scenario.id,
        defender=defender if scenario.defender else 0,
        attacker=blank.attacker,
        territory=blank.territory,
    )


def settled(case: Case, context: LeagueContext, draft: GameResult) -> GameResult:
    """A draft, settled. A test that has only some of its dice is given the rest."""
    draft, dice, sides = results.reopened(context, draft), case.dice(), []
    for result in (boons.with_infirmaries(context.league, each) for each in draft.sides):
        army, losses = lineups.mustered_army(context, result.muster), []
        scenario = context.scenario(draft.scenario)
        goals = results.goals_of(context, scenario, result.side == draft.defender)
        scored = {goal for goal, times in result.goals.items() if times}
        if strange := sorted(scored - {goal.id for goal in goals}):
            raise Refusal(f'{scenario.name} has no goal "{strange[0]}" for {army.name}')
        fielded = {unit.key for unit in army.units}
        for loss in result.losses:
            if loss.dice and loss.figure in fielded:
                faces = results.survival_test(context, army, loss, dice).dice
                loss = replace(loss, dice=max(loss.dice, faces, key=len))
            losses.append(loss)
        sides.append(replace(result, losses=tuple(losses)))
    return results.settle(context, replace(draft, sides=tuple(sides)), dice)


def in_words(context: LeagueContext, game: GameResult) -> list[str]:
    """A settled game as the chronicle would tell it, before the map has changed."""
    stake = conquest.Stake(game.attacker, game.territory)
    first, *rest = game_lines(context.league, replace(game, attacker=0))
    return [first, *([conquest.in_words(context.league, stake)] if game.attacker else []), *rest]
