"""After a game: from a draft of what happened to the fact that is recorded.

A draft is a `GameResult` with the choices made and the outcomes left blank. The post-game page, a
result file and a battle fought on screen all fill one in and hand it to `settle`.
"""

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.dice import Pending, Recorded, Roll, Seeded
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.words import counted
from crusade_manager.league import aftermath, boons, conquest, lineups, rosters, values
from crusade_manager.league.bots.musters import lineup_with_bots
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import FIRST_HIRED, Fate, Fixture, GameResult, Loss, SideResult
from crusade_manager.league.participants import figure_that_fought, who_fought
from crusade_manager.league.scenarios import Goal, Scenario

OBJECTIVE = "objective"
ENEMIES_KILLED = "quarry"
"""The goal that counts what allies take out, since their enemy is no side of the league."""


class SurvivalTest(Struct, frozen=True):
    """A survival test, as far as its dice go."""

    fate: Fate | None
    """The figure's fate, or None while a die is still needed."""
    dice: tuple[int, ...]
    """The dice that it used."""
    working: str
    next_die: str = ""
    """What its next die is for."""


def blank_draft(context: LeagueContext, fixture: Fixture) -> GameResult:
    """A game in which nothing has happened yet."""
    lineup = lineup_with_bots(context, fixture)
    stake = conquest.stake_of(context.league, fixture)
    return GameResult(
        sides=tuple(SideResult(muster=muster) for muster in lineup.musters),
        scenario=lineup.scenario.id,
        defender=fixture.defender,
        fixture=fixture.id,
        attacker=stake.attacker,
        territory=stake.territory,
    )


def reopened(context: LeagueContext, game: GameResult) -> GameResult:
    """A settled game as a draft, with any figure benched who is now fit for it but never fought."""
    sides = []
    for result in game.sides:
        side = context.league.side(result.side)
        absent = {figure.key for figure in side.fit} - {*who_fought(side, result)}
        muster = replace(result.muster, benched=tuple(sorted({*result.muster.benched, *absent})))
        sides.append(result if result.fought is None else replace(result, muster=muster))
    return replace(game, sides=tuple(sides))


def survival_test(
    context: LeagueContext, army: ArmyList, loss: Loss, roller: Seeded | None = None
) -> SurvivalTest:
    """A lost figure's test, taken with the loss's dice. A `roller` rolls any more that it needs."""
    if loss.figure >= FIRST_HIRED:
        return SurvivalTest("ready", (), "Hired for this game only: no test.")
    dice = Recorded(loss.dice, by_policy=True, then=roller)
    fate, next_die = None, ""
    try:
        terms, unit = context.league.terms, army.unit(loss.figure)
        fate = context.options.survive(dice, terms, context.catalogue(army), army, unit, loss)
    except Pending as pending:
        next_die = pending.question.purpose if isinstance(pending.question, Roll) else ""
    used = tuple(face for face in dice.answers if isinstance(face, int))
    return SurvivalTest(fate, used, " ".join(s for s in dice.steps if isinstance(s, str)), next_die)


def medics(context: LeagueContext, army: ArmyList, result: SideResult) -> list[int]:
    """The keys of a side's Medics who fought and were not lost."""
    lost = {loss.figure for loss in result.losses}
    return [key for key, traits in context.traits(army).items() if traits.medic and key not in lost]


def goals_of(context: LeagueContext, scenario: Scenario, defends: bool) -> list[Goal]:
    """The goals that one side can score in a scenario."""
    if scenario.goals:
        return [goal for goal in scenario.goals if goal.defender in (None, defends)]
    terms = context.league.terms
    vp = terms.objective_vp if scenario.objective_vp is None else scenario.objective_vp
    goals = [Goal(id=OBJECTIVE, name="Took the objective", vp=vp)] if vp else []
    if scenario.allied and (each := _kill_vp(context, scenario)):
        goals.append(Goal(id=ENEMIES_KILLED, name="Enemies taken out", vp=each, most=999))
    return goals


def _kill_vp(context: LeagueContext, scenario: Scenario) -> int:
    return context.league.terms.kill_vp if scenario.kill_vp is None else scenario.kill_vp


def scoring_side(game: GameResult, result: SideResult, loss: Loss) -> int:
    """The side that scores for a loss, or 0."""
    if game.allied:
        return 0
    if loss.by_side is not None:
        return loss.by_side
    others = [other.side for other in game.sides if other.side != result.side]
    return others[0] if len(others) == 1 and not loss.possessed else 0


def score(context: LeagueContext, game: GameResult, result: SideResult) -> tuple[int, str]:
    """A side's VP before any override, and their working."""
    scenario = context.scenario(game.scenario)
    each = _kill_vp(context, scenario)
    kills = sum(scoring_side(game, s, loss) == result.side for s in game.sides for loss in s.losses)
    taken = (kills * each, f"{counted(kills, 'enemy', 'enemies')} taken out")
    parts = [] if scenario.allied else [taken]
    for goal in goals_of(context, scenario, result.side == game.defender):
        times = min(result.goals.get(goal.id, 0), goal.most)
        if times and (not goal.needs or result.goals.get(goal.needs)):
            name = goal.name[:1].lower() + goal.name[1:]
            parts.append((times * goal.vp, f"{name} × {times}" if goal.most > 1 else name))
    for territory in boons.favouring(context.league, result.side, game.scenario):
        parts.append((context.league.terms.growth_terms.boon_vp, f"favoured by {territory.name}"))
    if result.awarded:
        parts.append((result.awarded, "awarded in the battle"))
    return sum(vp for vp, _ in parts), ", ".join(f"{why} ({vp})" for vp, why in parts)


def likely_winner(context: LeagueContext, game: GameResult) -> int:
    """The one side that took the objective or, where goals decide, has the most VP. Or 0."""
    scenario = context.scenario(game.scenario)
    if scenario.allied:
        return game.sides[0].side if any(s.goals.get(OBJECTIVE) for s in game.sides) else 0

    def merit(result: SideResult) -> int:
        if not scenario.goals:
            return result.goals.get(OBJECTIVE, 0)
        return score(context, game, result)[0] if result.override is None else result.override

    second, first = sorted(game.sides, key=merit)[-2:]
    return first.side if merit(first) > merit(second) else 0


def settle(context: LeagueContext, draft: GameResult, roller: Seeded | None = None) -> GameResult:
    """The draft with its names, tests, VP, scars, experience and income filled in.

    The `roller` makes the rolls that have no dice.
    """
    armies = {s.side: lineups.mustered_army(context, s.muster) for s in draft.sides}
    scenario = context.scenario(draft.scenario)
    draft, sides = _with_stake(context, replace(draft, allied=scenario.allied)), []
    for result in (boons.with_infirmaries(context.league, each) for each in draft.sides):
        vp, working = score(context, draft, result)
        if result.override is not None:
            vp, working = result.override, "as entered"
        losses = _settled_losses(context, draft, result, armies, roller)
        side = context.league.side(result.side)
        result = replace(result, losses=losses, name=side.name, vp=vp, working=working, fought=None)
        prices = values.price_changes(
            side, values.prices_of(context, rosters.roster(context, side))
        )
        sides.append(replace(result, fought=who_fought(side, result), prices=prices))
    name = scenario.name if draft.scenario else draft.scenario_name or scenario.name
    game = replace(draft, sides=tuple(sides), scenario_name=name)
    return aftermath.with_growth(context, game, roller)


def _with_stake(context: LeagueContext, game: GameResult) -> GameResult:
    """The game with its territory's name. Allies have nothing at stake."""
    if game.allied or not context.league.on_map:
        return replace(game, attacker=0, territory=0, territory_name="")
    place = context.league.territories.get(game.territory)
    return replace(game, territory_name=place.name if place else game.territory_name)


def _figure_name(context: LeagueContext, result: SideResult, army: ArmyList, key: int) -> str:
    if key >= FIRST_HIRED:
        return army.unit(key).name
    return figure_that_fought(context.league.side(result.side), result.muster.benched, key).name


def _settled_losses(
    context: LeagueContext,
    game: GameResult,
    result: SideResult,
    armies: dict[int, ArmyList],
    roller: Seeded | None,
) -> tuple[Loss, ...]:
    """One side's losses, each with its names, its Medic, its dice and its fate."""
    army, side_results = armies[result.side], {s.side: s for s in game.sides}
    free, traits = medics(context, army, result), context.traits(army)
    losses = []
    for loss in result.losses:
        name = _figure_name(context, result, army, loss.figure)
        by_side = scoring_side(game, result, loss)
        by_name = armies[by_side].name if by_side in armies else ""
        if by_name and loss.by_figure:
            killer = _figure_name(context, side_results[by_side], armies[by_side], loss.by_figure)
            by_name = f"{killer} of {by_name}"
        with at(army.name), at(name):
            if loss.medic and not free:
                raise Refusal("no Medic is left: each who fought and was not lost tends one figure")
            if loss.possessed and not traits[loss.figure].possessable:
                raise Refusal("only a psyker who is no daemon can be possessed")
            medic = 0
            if loss.medic:
                medic = free.pop(free.index(loss.medic) if loss.medic in free else 0)
            test = survival_test(context, army, loss, None if loss.dice else roller)
            if test.fate is None:
                raise Refusal(f"a die is still needed ({test.next_die})")
            if not loss.scar_dice and aftermath.rolls_for_scar(context, result, loss, test.fate):
                loss = replace(loss, dice=test.dice, scar_dice=loss.dice[len(test.dice) :])
            if len(test.dice) < len(loss.dice):
                raise Refusal(f"too many dice: the test takes {len(test.dice) or 'none'}")
        outcome = {"name": name, "by_name": by_name, "dice": test.dice, "fate": test.fate}
        losses.append(replace(loss, by_side=by_side, medic=medic, **outcome))
    return tuple(losses)
