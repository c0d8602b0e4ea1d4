"""A reported game: recorded if it is new, and compared if the league has it already."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress

from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.core.journal import JournalEntry
from crusade_manager.core.words import listed
from crusade_manager.league import boons, conquest, fixtures, results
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
from crusade_manager.league.fold import game_title
from crusade_manager.league.proposals.choices import AboutGame, ReportGame
from crusade_manager.league.proposals.effects import Case, Disagreement, Effect
from crusade_manager.league.proposals.names import LeagueJournal
from crusade_manager.league.proposals.reading import as_draft
from crusade_manager.league.proposals.roster_change import checked_unit

Recorded = JournalEntry[GameResult]


def games_between(journal: LeagueJournal, sides: Collection[int]) -> list[Recorded]:
    """The entries that record a game between just these sides, in order."""
    return [
        JournalEntry(entry.number, entry.label, entry.fact)
        for entry in journal.entries
        if isinstance(entry.fact, GameResult) and {r.side for r in entry.fact.sides} == {*sides}
    ]


def planned(case: Case, choice: AboutGame) -> Fixture | None:
    """The fixture that a choice means, if it is still to be played."""
    league = case.context.league
    fixture = league.fixtures.get(choice.fixture)
    if fixture and {*fixture.sides} == {*choice.sides}:
        return fixture
    return league.fixture_between(choice.sides)


def twins(case: Case, choice: AboutGame) -> list[Recorded]:
    """The recorded games that may be the one which a choice is about.

    That is its fixture's or else any between the same sides that its sender did not know of.
    """
    games = games_between(case.journal, choice.sides)
    if choice.fixture:
        if same := [entry for entry in games if entry.fact.fixture == choice.fixture]:
            return same
        if (fixture := planned(case, choice)) and fixture.id == choice.fixture:
            return []
    known = {case.entries.get(earlier) for earlier in choice.follows}
    return [e for e in games if e.number >= case.proposal.based_on and e.number not in known]


def muster_here(case: Case, muster: Muster) -> Muster:
    """A proposal's muster, with the journal's keys."""
    keys = [unit.key for unit in muster.hired]
    if len({*keys}) < len(keys) or any(key < FIRST_HIRED for key in keys):
        raise Refusal("its hired figures are damaged")
    return replace(
        muster,
        benched=case.keys.known(muster.side, muster.benched),
        leader=case.keys.if_known(muster.side, muster.leader),
        hired=tuple(map(checked_unit, muster.hired)),
    )


def report(case: Case, choice: ReportGame, another: bool) -> Effect:
    """The effect of a report. With `another`, it is a new game whatever the league has."""
    draft = _draft_here(case, choice)
    if not another and (found := twins(case, choice)):
        effects = [compared(case, twin, lambda _: draft) for twin in found]
        return next((effect for effect in effects if not effect.disagreement), effects[0])
    league, fixture = case.context.league, planned(case, choice)
    played = fixture or Fixture(id=0, sides=choice.sides)
    if not case.proposal.side:
        draft = _as_planned(case.context, draft, played)
    effect = new_game(case, replace(draft, fixture=played.id))
    if choice.fixture and not fixture and not another:
        return replace(effect, objection="This game is no longer planned")
    if case.proposal.season not in (0, league.season):
        return replace(effect, objection=f"It was played in season {case.proposal.season}")
    stake = conquest.Stake(draft.attacker, draft.territory)
    if league.on_map and stake.attacker and stake != conquest.stake_of(league, played):
        try:
            conquest.check_stake(league, choice.sides, stake)
        except Refusal as refusal:
            return replace(effect, objection=refusal.sentence)
    return effect


def new_game(case: Case, draft: GameResult) -> Effect:
    """The effect of recording a draft."""
    game = _settled(case, case.context, replace(draft, number=0))
    return Effect(game_title(game), [game], _in_words(case.context, game))


def _settled(case: Case, context: LeagueContext, draft: GameResult) -> GameResult:
    """A draft, settled. A test that has only some of its dice is given the rest."""
    draft, dice, sides = results.reopened(context, draft), case.dice(), []
    for result in (boons.with_infirmaries(context.league, each) for each in draft.sides):
        army, losses = fixtures.mustered_army(context, result.muster), []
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


def _draft_here(case: Case, choice: ReportGame) -> GameResult:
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
        if abs(result.override or 0) > MAX_VP or any(n < 0 for n in result.goals.values()):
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


def _as_planned(context: LeagueContext, draft: GameResult, fixture: Fixture) -> GameResult:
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


def compared(case: Case, twin: Recorded, draft_in: Callable[[LeagueContext], GameResult]) -> Effect:
    """The effect of a second report of a recorded game, read in the league before that game."""
    context = replace(case.context, league=case.journal.state_before(twin.number))
    old, draft = twin.fact, draft_in(context)
    try:
        new = _settled(case, context, _filled_in(case, draft, old))
    except Refusal as refusal:
        advice = "To record this version, void the other first"
        raise Refusal(f"the game is recorded already, and then {refusal}. {advice}") from None
    lines = _in_words(context, new)
    effect = Effect(game_title(new), (), lines, twin=twin.number)
    if points := [*_differences(old, new, bool(case.proposal.side))]:
        other = Disagreement(points, lines, _in_words(context, old))
        objection = f"Another version of this game differs in {listed(points)}"
        return replace(effect, objection=objection, revision=new, disagreement=other)
    note = "The game was reported twice, and counts once."
    recorded = as_draft(results.reopened(context, old))
    merged = _merged(recorded, as_draft(results.reopened(context, new)), case.proposal.side)
    if merged == recorded:
        return replace(effect, note=note)
    with suppress(Refusal):
        revision = _settled(case, context, merged)
        case.journal.complete(effect.label, {twin.number: revision})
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


def _merged(old: GameResult, new: GameResult, sender: int) -> GameResult:
    """The first of two drafts that agree, with what only the second knows or may choose."""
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
    return replace(old, sides=tuple(sides), notes=_both(old.notes, new.notes))


def _both(first: str, second: str) -> str:
    return first if second.strip() in first else f"{first.strip()}\n\n{second.strip()}".strip()


def _in_words(context: LeagueContext, game: GameResult) -> list[str]:
    """A settled game as the chronicle would tell it, before the map has changed."""
    stake = conquest.Stake(game.attacker, game.territory)
    first, *rest = game_lines(context.league, replace(game, attacker=0))
    return [first, *([conquest.in_words(context.league, stake)] if game.attacker else []), *rest]
