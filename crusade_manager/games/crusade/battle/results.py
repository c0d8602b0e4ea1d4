"""Who wins a battle and when, and the result that it leaves."""

from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.battle.setup import FigureResult, Result
from crusade_manager.core.words import counted
from crusade_manager.games.crusade.battle.context import CENTRE, HUNT, SALVAGE, STRAIGHT
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.scenarios import in_centre, in_zone, loot_bearer, zone_of
from crusade_manager.games.crusade.battle.state import Figure, Verdict

OBJECTIVE_VP = 10


def _credited_side(position: Position, lost: Figure) -> int | None:
    """The side that scores for a loss. Between two sides, accidents count for the other."""
    if not lost.health.out or lost.is_loot:
        return None
    if lost.taken_out_by and position[lost.taken_out_by].team not in (lost.team, NEUTRAL):
        return position[lost.taken_out_by].side
    duel = len(position.context.setup.sides) == 2 and not position.context.horde
    return 1 - lost.side if duel and lost.side != NEUTRAL else None


def points_taken(position: Position) -> list[int]:
    """The points' worth of models that each side has taken out."""
    totals = [0] * len(position.context.setup.sides)
    for figure in position.figures:
        side = _credited_side(position, figure)
        if side is not None and side != NEUTRAL:
            totals[side] += figure.worth
    return totals


def _leader(scores: list[int]) -> int | None:
    """The side with the highest score, unless that is shared."""
    return scores.index(max(scores)) if scores.count(max(scores)) == 1 else None


def decided(position: Position) -> Verdict | None:
    """The verdict, if the battle ends here and now."""
    context = position.context
    if position.state.verdict:
        return position.state.verdict
    teams = {f.team for f in position.figures if not f.health.out or f.rising}
    if context.horde:
        if len(teams) > 1:
            return None
        if 0 not in teams:
            return Verdict(None, "The horde has overrun the hunters.")
        scores = points_taken(position)
        best = scores.index(max(scores))
        reason = f"The hunters have won together, and {context.side_name(best)} took out the most."
        return Verdict(best, reason if len(scores) > 1 else "The horde is wiped out.", True)
    teams.discard(NEUTRAL)
    if not teams:
        return Verdict(None, "No side is left standing.")
    if len(teams) == 1:
        side = teams.pop()
        return Verdict(side, f"{context.side_name(side)} is the last side standing.", True)
    salvage = context.setup.scenario == SALVAGE and position.has_board
    bearer = loot_bearer(position) if salvage else None
    if bearer and bearer.side != NEUTRAL and in_zone(zone_of(position, bearer.side), bearer.at):
        return got_away(bearer)
    return None


def got_away(bearer: Figure) -> Verdict:
    """The verdict when a model has brought the loot home."""
    return Verdict(bearer.side, f"{bearer.name} got away with the loot.", True)


def after_last_turn(position: Position) -> Verdict:
    """The verdict when the turns have run out."""
    context, scenario = position.context, position.context.setup.scenario
    if scenario == HUNT:
        return Verdict(None, "Time has run out with some of the horde still at large.")
    if scenario == CENTRE:
        sides = [figure.side for figure in in_centre(position)]
        winner = _leader([sides.count(side) for side in range(len(context.setup.sides))])
        if winner is None:
            return Verdict(None, "No side has the most models in the centre.")
        return Verdict(winner, f"{context.side_name(winner)} holds the centre.", True)
    if (bearer := loot_bearer(position)) and bearer.side != NEUTRAL:
        return Verdict(bearer.side, f"{bearer.name} holds the loot at the end.", True)
    scores = points_taken(position)
    winner = _leader(scores)
    if winner is None:
        return Verdict(None, "The sides took out equal points.")
    most = counted(max(scores), "point")
    return Verdict(winner, f"{context.side_name(winner)} took out the most: {most}.")


def result_of(position: Position, verdict: Verdict) -> Result:
    """A battle's result. Its VP are a league's usual ones: 1 an enemy, and 10 for an objective."""
    context, sides = position.context, range(len(position.context.setup.sides))
    takers = {
        f.id: position[f.taken_out_by] for f in position.figures if f.taken_out_by and f.health.out
    }
    kills = [taker.id for piece, taker in takers.items() if taker.team != position[piece].team]
    credits = [_credited_side(position, figure) for figure in position.figures]
    achieved = verdict.objective and context.setup.scenario != STRAIGHT
    winners = sides if context.horde else (verdict.winner,)
    objectives = [1 if achieved and side in winners else 0 for side in sides]
    fates = []
    for figure in position.figures:
        if figure.side != NEUTRAL:
            taker = takers.get(figure.id)
            by = (taker.side, taker.unit, taker.number) if taker and taker.side >= 0 else None
            tags = figure.tags + (("knocked-out",) if figure.health.out == "knocked-out" else ())
            place, lost = (figure.side, figure.unit, figure.number), bool(figure.health.out)
            fates.append(FigureResult(*place, figure.name, lost, kills.count(figure.id), by, tags))
    return Result(
        winner=verdict.winner,
        reason=verdict.reason,
        turns=position.state.turn,
        fates=tuple(fates),
        vp=tuple(credits.count(side) + OBJECTIVE_VP * objectives[side] for side in sides),
        details={"goals": [{"objective": count} for count in objectives]},
    )
