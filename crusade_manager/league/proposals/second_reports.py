"""A second report of a recorded game: where the two differ, or else what it adds."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.core.journal import JournalEntry
from crusade_manager.core.words import listed
from crusade_manager.league import results
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import (
    GameResult,
    Loss,
)
from crusade_manager.league.proposals.effects import Case, Disagreement, Effect
from crusade_manager.league.proposals.game_drafts import in_words, settled
from crusade_manager.league.proposals.reading import as_draft

Recorded = JournalEntry[GameResult]


def compared(case: Case, twin: Recorded, draft_in: Callable[[LeagueContext], GameResult]) -> Effect:
    """The effect of a second report of a recorded game, read in the league before that game."""
    context = replace(case.context, league=case.journal.state_before(twin.number))
    old, draft = twin.fact, draft_in(context)
    try:
        new = settled(case, context, _filled_in(case, draft, old))
    except Refusal as refusal:
        advice = "To record this version, void the other first"
        raise Refusal(f"the game is recorded already, and then {refusal}. {advice}") from None
    lines = in_words(context, new)
    effect = Effect(new.title, (), lines, twin=twin.number)
    if points := [*_differences(old, new, bool(case.proposal.side))]:
        other = Disagreement(points, lines, in_words(context, old))
        objection = f"Another version of this game differs in {listed(points)}"
        return replace(effect, objection=objection, revision=new, disagreement=other)
    note = "The game was reported twice, and counts once."
    recorded = as_draft(results.reopened(context, old))
    sender = case.proposal.side
    name = next((result.name for result in old.sides if result.side == sender), "")
    merged = _merged(recorded, as_draft(results.reopened(context, new)), sender, name)
    if merged == recorded:
        return replace(effect, note=note)
    with suppress(Refusal):
        revision = settled(case, context, merged)
        case.journal.complete(effect.label, {twin.number: revision})
        if any(a.honoured != b.honoured for a, b in zip(recorded.sides, merged.sides, strict=True)):
            note += " This report's choice of whom to honour stands, and the experience follows it."
        return replace(effect, note=note, revision=revision)
    left_out = "This report's honour, notes and muster no longer fit, and were left out."
    return replace(effect, note=f"{note} {left_out}")


def _filled_in(case: Case, draft: GameResult, old: GameResult) -> GameResult:
    """A second report, with the first's dice and details wherever it says nothing."""
    recorded, sides = {result.side: result for result in as_draft(old).sides}, []
    for result in draft.sides:
        first = recorded[result.side]
        known, losses = {loss.figure: loss for loss in first.losses}, []
        for loss in result.losses:
            if same := known.get(loss.figure):
                if loss.dice == same.dice[: len(loss.dice)] and not loss.scar_dice:
                    medic = loss.medic if loss.dice else loss.medic or same.medic
                    loss = replace(loss, dice=same.dice, scar_dice=same.scar_dice, medic=medic)
                if not loss.by_figure and loss.by_side in (None, same.by_side):
                    loss = replace(loss, by_side=same.by_side, by_figure=same.by_figure)
            losses.append(loss)
        result = replace(result, losses=tuple(losses))
        if not case.proposal.side:
            honoured = result.honoured or first.honoured
            result = replace(result, muster=first.muster, fought=first.fought, honoured=honoured)
            result = replace(result, awarded=first.awarded)
        elif replace(first.muster, points=0) == result.muster:
            result = replace(result, muster=first.muster)
        sides.append(result)
    if not draft.attacker:
        draft = replace(draft, attacker=old.attacker, territory=old.territory)
    scenario = draft.scenario or ("" if draft.scenario_name else old.scenario)
    is_named = draft.defender and case.context.scenario(scenario).defender
    return replace(
        draft,
        sides=tuple(sides),
        scenario=scenario,
        defender=draft.defender if is_named else old.defender,
        day=draft.day or old.day,
        fixture=old.fixture,
        number=old.number,
        source=old.source,
    )


def _differences(old: GameResult, new: GameResult, from_player: bool) -> Iterator[str]:
    """What two settled versions of a game differ in. A player's honour is that player's choice."""
    if any(old.won_by(r.side) != new.won_by(r.side) for r in old.sides):
        yield "the winner"
    if (old.scenario, old.defender) != (new.scenario, new.defender):
        yield "the scenario"
    if (old.attacker, old.territory) != (new.attacker, new.territory):
        yield "what was at stake"
    others = {result.side: result for result in new.sides}
    for first in old.sides:
        second = others[first.side]
        if first.vp != second.vp:
            yield f"the score of {first.name}"
        if not from_player and first.honoured not in (0, second.honoured):
            yield f"whom {first.name} honoured"
        ones, twos = ({loss.figure: loss for loss in each.losses} for each in (first, second))
        for key, loss in (twos | ones).items():
            if key not in ones or key not in twos:
                yield f"whether {loss.name} fell"
            elif _rolls(loss) != _rolls(twos[key]):
                yield f"the dice for {loss.name}"
            elif not _same_killer(loss, twos[key]):
                yield f"who took out {loss.name}"


def _same_killer(first: Loss, second: Loss) -> bool:
    return first.by_side == second.by_side and first.by_figure in (0, second.by_figure)


def _rolls(loss: Loss) -> object:
    return loss.dice, loss.scar_dice, bool(loss.medic), loss.possessed


def _merged(old: GameResult, new: GameResult, sender: int, name: str) -> GameResult:
    """The first of two drafts that agree, with what only the second knows or may choose.

    A second account of the game is put under its sender's `name`, if there is one.
    """
    others, sides = {result.side: result for result in new.sides}, []
    for first in old.sides:
        second = others[first.side]
        killers = {loss.figure: loss.by_figure for loss in second.losses}
        merged = replace(
            first,
            losses=tuple(replace(x, by_figure=killers[x.figure]) for x in first.losses),
            notes=_both(first.notes, second.notes),
        )
        if sender in (0, first.side):
            merged = replace(merged, honoured=second.honoured, deputy=second.deputy or first.deputy)
        if sender == first.side:
            merged = replace(merged, muster=second.muster, fought=second.fought)
        sides.append(merged)
    return replace(old, sides=tuple(sides), notes=_both(old.notes, new.notes, name))


def _both(first: str, second: str, name: str = "") -> str:
    if second.strip() in first:
        return first
    whose = f"{name} adds: " if name and first.strip() else ""
    return f"{first.strip()}\n\n{whose}{second.strip()}".strip()
