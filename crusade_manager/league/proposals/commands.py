"""The ordinary command for each kind of choice, run with its checks."""

from collections.abc import Sequence

from msgspec.structs import replace

from crusade_manager.core.dice import Recorded
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import listed
from crusade_manager.league import (
    conquest,
    experience,
    facts,
    fixtures,
    lineups,
    outcomes,
    treasury,
    underdog,
)
from crusade_manager.league.growth_facts import Outcome, StoryWritten
from crusade_manager.league.proposals import choices, games
from crusade_manager.league.proposals.effects import Case, Effect
from crusade_manager.league.proposals.game_drafts import muster_here
from crusade_manager.league.proposals.reading import advance_title
from crusade_manager.league.proposals.roster_change import change_roster, home_made_in_words
from crusade_manager.league.state import Figure, Side


def effect_of(case: Case, another: bool = False) -> Effect:
    """What accepting a proposal would do. Refuses one that cannot be accepted.

    With `another`, a game is taken for a new one though the league has one like it.
    """
    choice, sender = case.proposal.choice, case.proposal.side
    if isinstance(choice, choices.ReportGame):
        effect = games.report(case, choice, another)
    elif isinstance(choice, choices.AboutGame):
        effect = _before_game(case, choice)
    else:
        effect = _between_games(case, case.context.league.side(sender), choice)
    if sender:
        side = case.context.league.side(sender)
        if isinstance(choice, choices.AboutGame) and sender not in choice.sides:
            return replace(effect, doubt=f"{side.name} sent it, and is not in this game")
        if side.bot or side.retired:
            state = "is now run by a bot" if side.bot else "has retired"
            return replace(effect, doubt=f"{side.name} {state}")
    return effect


def _between_games(case: Case, side: Side, choice: choices.Choice) -> Effect:
    def figure(key: int) -> Figure:
        return side.figure(case.keys.of(side.id, key))

    match choice:
        case choices.ChangeRoster():
            return change_roster(case, side, choice)
        case choices.TakeAdvance():
            return _advance(case, side, figure(choice.figure), choice)
        case choices.Mend():
            return _mend(case, side, figure(choice.figure), choice.scar)
        case choices.RollOnTable():
            return _roll(case, side, figure(choice.figure) if choice.figure else None, choice)
        case choices.Free():
            return _free(case, side, choice)
        case choices.WriteStory():
            about = figure(choice.figure)
            story = StoryWritten(side=side.id, figure=about.key, name=about.name, text=choice.text)
            lines = [choice.text or "Its story is taken away."]
            new = [story] if choice.text != about.story else []
            return Effect(f"The story of {about.name}", new, lines)
        case choices.WriteNote():
            note, since = facts.Noted(text=choice.text), case.proposal.based_on
            known = any(e.fact == note for e in case.journal.entries if e.number >= since)
            return Effect(f"A note from {side.name}", [] if known else [note], [choice.text])
        case choices.Rename():
            name, player = choice.name.strip(), choice.player.strip()
            label = f"{side.name} is now {name}{f', played by {player}' if player else ''}"
            renamed = facts.Renamed(side=side.id, name=name, player=player)
            return Effect(label, [] if (name, player) == (side.name, side.player) else [renamed])
        case choices.GivePhoto():
            about = figure(choice.figure)
            if about.enlisted.unit.miniature != choice.miniature:
                raise Refusal(f"that miniature does not stand for {about.name}")
            lines = ["Its miniature gets this photo, on the shelf too."]
            return Effect(f"A photo of {about.name}", lines=lines)
    raise Refusal("it is no change that a player can make")


def _rolled(outcomes: Sequence[Outcome]) -> str:
    rolls = (f"{listed(map(str, each.dice))} for {each.name}" for each in outcomes)
    return f"Rolled {', then '.join(rolls)}."


def _advance(case: Case, side: Side, figure: Figure, choice: choices.TakeAdvance) -> Effect:
    if figure.advances > choice.earlier:
        taken = figure.marks_named("advance")[choice.earlier :][:1]
        if choice.kept and choice.kept not in taken:
            raise Refusal(f"{figure.name} has taken that advance already")
        return Effect(case.proposal.title, note="That advance had been taken already.")
    dice = Recorded(choice.dice, then=case.dice(), narrating=False)
    offer = experience.roll_advance(dice, case.context, side, figure)
    label, lines = advance_title(figure.name, choice.kept), [_rolled(offer.offered)]
    objection = ""
    if figure.offer:
        had, has = ([each.dice for each in one.offered] for one in (figure.offer, offer))
        if had != has:
            objection = f"The advance of {figure.name} has been rolled already, with other dice"
        elif not choice.kept:
            return Effect(label, lines=lines)
    if choice.kept:
        names = [outcome.name for outcome in offer.offered]
        if choice.kept not in names:
            raise Refusal(f"those dice now offer {listed(names, 'or')}, and not {choice.kept}")
        offer = replace(offer, kept=names.index(choice.kept))
    return Effect(label, [offer], lines, objection=objection)


def _mend(case: Case, side: Side, figure: Figure, name: str) -> Effect:
    scar = next((scar for scar in outcomes.mendable(figure) if scar.name == name), None)
    if scar is None:
        raise Refusal(f"{figure.name} has no scar called {name} to mend")
    fact = outcomes.mend(case.context, side, figure, scar)
    return Effect(f"Bionics for {figure.name}", [fact], [fact.outcome.text])


def _roll(case: Case, side: Side, figure: Figure | None, choice: choices.RollOnTable) -> Effect:
    table = case.context.tables.get(choice.table)
    if table is None or not table.is_own or table.for_side != (figure is None):
        raise Refusal("the league no longer has that table")
    dice = Recorded(choice.dice, then=case.dice())
    fact = outcomes.roll_on_table(dice, case.context, table, side, figure)
    dice.finish()
    label = f"{(figure or side).name} rolls on {table.name}"
    return Effect(label, [fact], [_rolled([fact.outcome])])


def _free(case: Case, sender: Side, choice: choices.Free) -> Effect:
    """The effect of a ransom, a release or a swap.

    It is in doubt unless the sender pays the usual ransom, or releases a captive that it holds.
    """
    league, freed, doubt = case.context.league, [], ""
    sides = ((league.side(side), key) for side, key in dict.fromkeys(choice.captives))
    captives = [(side, side.figure(case.keys.of(side.id, key))) for side, key in sides]
    if not any(figure.captor for _, figure in captives):
        return Effect(case.proposal.title, note="By then nobody was held, and nothing was paid.")
    for side, figure in captives:
        freed.append(treasury.freed(side, figure, choice.ransom))
        usual = treasury.usual_ransom(league, figure)
        if side.id == sender.id and (not choice.ransom or choice.ransom < usual):
            doubt = f"{league.side(figure.captor).name} holds {figure.name}, and must agree to this"
        elif side.id != sender.id and (choice.ransom or figure.captor != sender.id):
            doubt = f"{sender.name} sent it, and it is a change for {side.name}"
    (side, figure), *others = captives
    if others:
        label = f"{figure.name} is swapped for {others[0][1].name}"
    elif choice.ransom:
        label = f"{side.name} ransoms {figure.name}"
    else:
        label = f"{league.side(figure.captor).name} releases {figure.name}"
    return Effect(label, freed, doubt=doubt)


def _before_game(case: Case, choice: choices.AboutGame) -> Effect:
    league, title = case.context.league, case.proposal.title
    if games.twins(case, choice):
        return Effect(title, note="The game had been recorded by then, so this changed nothing.")
    fixture = games.planned(case, choice)
    if isinstance(choice, choices.PlanGame):
        if fixture:
            return Effect(title, note="That game was planned already.")
        new = facts.Fixture(id=league.next_fixture, sides=choice.sides)
        return Effect(f"Plan {fixtures.title(league, new)}", [new])
    if fixture is None:
        raise Refusal("that game is no longer planned")
    if isinstance(choice, choices.ChooseScenario):
        effect = _scenario(case, fixture, choice)
    elif isinstance(choice, choices.ChooseStake):
        effect = _stake(case, fixture, choice)
    else:
        assert isinstance(choice, choices.ChooseMuster)
        effect = _muster(case, fixture, replace(muster_here(case, choice.muster), points=0))
    effect = replace(effect, label=f"{effect.label}, for {fixtures.title(league, fixture)}")
    return replace(effect, facts=(), objection="") if effect.facts == [fixture] else effect


def _scenario(case: Case, fixture: facts.Fixture, choice: choices.ChooseScenario) -> Effect:
    context, objection = case.context, ""
    if choice.scenario not in context.scenarios:
        raise Refusal("the league no longer has that scenario")
    new = fixtures.with_scenario(context, fixture, choice.scenario, choice.defender)
    if fixture.scenario not in (choice.had, choice.scenario):
        objection = f"{context.scenario(fixture.scenario).name} has been chosen since"
    lines = [f"The scenario is {context.scenario(new.scenario).name}."]
    if new.defender:
        lines.append(f"{context.league.side(new.defender).name} defends.")
    return Effect("Choose the scenario", [new], lines, objection=objection)


def _stake(case: Case, fixture: facts.Fixture, choice: choices.ChooseStake) -> Effect:
    league, stake = case.context.league, conquest.Stake(choice.attacker, choice.territory)
    place, objection = league.territories.get(stake.territory), ""
    if stake.territory and (place is None or place.name != choice.territory_name):
        raise Refusal(f"the map no longer has {choice.territory_name}")
    new = fixtures.with_stake(case.context, fixture, stake)
    if (fixture.attacker, fixture.territory) != choice.had:
        present = conquest.in_words(league, conquest.stake_of(league, fixture))
        objection = f"Another target has been chosen since: {present.removesuffix('.')}"
    lines = [conquest.in_words(league, stake)]
    return Effect(conquest.stake_title(league, stake), [new], lines, objection=objection)


def _muster(case: Case, fixture: facts.Fixture, muster: facts.Muster) -> Effect:
    context, side, doubt = case.context, case.context.league.side(muster.side), ""
    if muster.side not in fixture.sides:
        raise Refusal(f"{side.name} is not in that game")
    new = lineups.with_muster(fixture, muster)
    lineup = lineups.lineup(context, new)
    army = lineup.armies[new.sides.index(side.id)]
    total, names = context.edition.price(army).total, listed(unit.name for unit in army.units)
    lines = [f"It fields {names or 'nobody'}: {total} of {army.limit} points."]
    lines += home_made_in_words(muster.carried)
    if over := underdog.overspend_in_words(
        underdog.balances(context, new, lineup.musters)[side.id]
    ):
        doubt = over.removesuffix(".")
    if side.id != case.proposal.side:
        sender = context.league.side(case.proposal.side)
        doubt = f"{sender.name} sent it, and it is a change for {side.name}"
    return Effect(f"Muster {side.name}", [new], lines, doubt=doubt)
