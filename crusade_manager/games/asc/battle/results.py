"""How a battle came out, for the lists that fought it and for an assault."""

from collections import Counter

import msgspec
from msgspec.structs import replace

from crusade_manager.battle.setup import FigureResult, Result
from crusade_manager.core.errors import Refusal
from crusade_manager.games.asc.assault import engagement as assault
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.scenarios import ENGAGEMENT, squads_of
from crusade_manager.games.asc.battle.state import MARINES, TYRANIDS, Figure

OUTCOME = "outcome"
"""The key in `Result.details`."""
REASONS: dict[assault.Ending, str] = {
    "cleared": "The Marines killed or drove off every Tyranid",
    "withdrew": "The Marines withdrew",
    "driven-back": (
        "The last Marine on the board was lost, and those at the Entry Points were driven back"
    ),
    "wiped-out": "The Marines were wiped out",
}


def result_of(position: Position, ending: assault.Ending) -> Result:
    """The battle's result. The Marines win if they clear the ship or destroy the objective."""
    state, objective = position.state, position.state.objective
    destroyed = bool(objective and objective.destroyed)
    outcome = _outcome(position, ending, destroyed)
    reason = REASONS[ending]
    if ending == "withdrew" and state.side_turn >= 2 * position.context.turns:
        reason += " at the turn limit"
    if objective and (destroyed or ending == "cleared"):
        joint = "and" if ending == "cleared" else "but had"
        done = "destroyed" if destroyed else "captured"
        reason += f", {joint} {done} the {position.organ_armour(objective).name}"
    return Result(
        winner=MARINES if destroyed or ending == "cleared" else TYRANIDS,
        reason=f"{reason}.",
        turns=state.turn,
        fates=_fates(position, outcome),
        details={OUTCOME: msgspec.json.decode(msgspec.json.encode(outcome))},
    )


def outcome_of(result: Result) -> assault.Result:
    """What a battle's result means for its assault."""
    try:
        return msgspec.convert(result.details[OUTCOME], assault.Result)
    except (KeyError, msgspec.ValidationError) as error:
        raise Refusal("this is not the result of a battle aboard a hive ship") from error


def _outcome(position: Position, ending: assault.Ending, destroyed: bool) -> assault.Result:
    conditions, arrived, left = {}, dict[str, None](), {}
    held_back = []
    blips = {n: f for f in position.figures.values() for n in position.cards[f.id].members}
    for figure in position.figures.values():
        card = position.cards[figure.id]
        holder = blips[figure.id] if figure.where == "blip" else figure
        if card.model is None or holder.where == "reserve":
            continue
        if figure.where == "held":
            held_back.append(card.model.id)
            continue
        if card.party.arrival == "reinforcement":
            arrived[card.party.counter] = None
        if holder.where == "left":
            left[card.party.counter] = holder.box
        overrun = ending == "cleared" and figure.side == TYRANIDS and holder.where != "left"
        lost = figure.where == "lost" or figure.side != card.side or overrun
        if (condition := replace(figure.condition, lost=lost)) != card.model.condition:
            conditions[card.model.id] = condition
    return assault.Result(
        ending=ending,
        destroyed=destroyed,
        conditions=conditions,
        arrived=tuple(arrived),
        teleported_out=left,
        held_back=tuple(held_back),
    )


def _fates(position: Position, outcome: assault.Result) -> tuple[FigureResult, ...]:
    """Each model's fate. In an assault, those that the Marine player has not seen stay secret."""
    setup, counts = position.context.setup, Counter[tuple[int, int]]()
    units = {(seat, s.id): s.unit for seat in (MARINES, TYRANIDS) for s in squads_of(setup, seat)}
    unseen = ("reserve", "blip") if ENGAGEMENT in setup.brought else ()
    places: dict[int, tuple[int, int, int]] = {}
    for number, card in position.cards.items():
        if card.model and position.figures[number].where not in unseen:
            unit = card.side, units.get((card.side, card.party.counter), 0)
            places[number] = (*unit, counts[unit])
            counts[unit] += 1

    def fate(figure: Figure) -> FigureResult:
        card = position.cards[figure.id]
        assert card.model
        lost = outcome.conditions.get(card.model.id, card.model.condition).lost
        by = places.get(figure.killed_by) if lost else None
        tags = () if figure.side == card.side else ("mind-slave",)
        return FigureResult(*places[figure.id], card.name, lost, figure.kills, by, tags)

    return tuple(fate(position.figures[number]) for number in places)
