"""From a battle's result to a league's draft. It needs no library, so workers can use it."""

from collections.abc import Iterator

from msgspec.structs import replace

from crusade_manager.battle.setup import Result, Setup
from crusade_manager.core.lists import ArmyList
from crusade_manager.league import conquest, fixtures, results
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import FIRST_HIRED, Fixture, GameResult, Loss, Muster, SideResult
from crusade_manager.league.participants import figure_that_fought
from crusade_manager.league.state import League, Side


def draft_of(context: LeagueContext, fixture: Fixture, setup: Setup, result: Result) -> GameResult:
    """A battle's result as a draft, with no scenario if the league has not the one that was fought.

    Refuses to lose a figure that has since died or been wounded.
    """
    seats = dict(enumerate(fixture.sides))
    played = setup.scenario if setup.scenario in context.scenarios else ""
    defender = seats.get(result.details.get("defender", -1), fixture.defender)
    fixture = fixtures.with_scenario(context, fixture, fixture.scenario or played, defender)
    winner = 0 if result.winner is None else seats.get(result.winner, 0)
    as_planned = fixture.scenario in ("", setup.scenario)
    reported = result.details.get("goals") if as_planned else None
    scenario, side_results = context.scenario(fixture.scenario), []
    for seat, side in seats.items():
        met = reported[seat] if reported else {results.OBJECTIVE: int(side == winner)}
        if scenario.allied:
            kills = sum(fate.kills for fate in result.fates if fate.side == seat)
            met = {results.OBJECTIVE: int(bool(winner)), results.ENEMIES_KILLED: kills}
        goals = results.goals_of(context, scenario, side == fixture.defender)
        losses = tuple(_losses(context, fixture, result, seat, setup.on_cards))
        muster = _muster(context.league.side(side), setup.sides[seat].army)
        scored = {goal.id: met[goal.id] for goal in goals if met.get(goal.id)}
        side_results.append(SideResult(muster=muster, losses=losses, goals=scored))
    stake = conquest.stake_of(context.league, fixture)
    draft = GameResult(
        sides=tuple(side_results),
        scenario=scenario.id if fixture.scenario else "",
        defender=fixture.defender,
        fixture=fixture.id,
        winner=winner,
        attacker=stake.attacker,
        territory=stake.territory,
        notes=result.reason,
    )
    return _with_awards(context, draft, result) if as_planned and result.vp else draft


def _with_awards(context: LeagueContext, draft: GameResult, result: Result) -> GameResult:
    """The draft with the VP that a battle gave beyond the usual terms, such as an umpire's award.

    They are added to the score by this league's terms.
    """
    usual = replace(context, league=League())
    sides = []
    for side_result, vp in zip(draft.sides, result.vp, strict=True):
        more = vp - results.score(usual, draft, side_result)[0]
        sides.append(replace(side_result, awarded=more))
    return replace(draft, sides=tuple(sides))


def _muster(side: Side, army: ArmyList) -> Muster:
    """The muster of those who fought, whatever has become of the side or the fixture since."""
    keys = {unit.key for unit in army.units}
    hired = tuple(unit for unit in army.units if unit.key >= FIRST_HIRED)
    return Muster(
        side=side.id,
        benched=tuple(figure.key for figure in side.fit if figure.key not in keys),
        hired=hired,
        carried=army.carried if hired else {},
    )


def _losses(
    context: LeagueContext, fixture: Fixture, result: Result, seat: int, marked: bool
) -> Iterator[Loss]:
    """A side's losses. One that is `marked` with no killer scores as one entered by hand."""
    sides = dict(enumerate(map(context.league.side, fixture.sides)))
    for fate in result.fates:
        if fate.side != seat or not fate.lost:
            continue
        if fate.unit < FIRST_HIRED:
            figure_that_fought(sides[seat], (), fate.unit)
        # A stored result may have the tag on a psyker who was shot before the daemon left.
        possessed = "possessed" in fate.tags and not fate.by
        loss = Loss(
            figure=fate.unit, by_side=None if marked and not fate.by else 0, possessed=possessed
        )
        if fate.by and fate.by[0] != seat and (enemy := sides.get(fate.by[0])):
            known = fate.by[1] >= FIRST_HIRED or any(f.key == fate.by[1] for f in enemy.fit)
            loss = replace(loss, by_side=enemy.id, by_figure=fate.by[1] if known else 0)
        yield loss
