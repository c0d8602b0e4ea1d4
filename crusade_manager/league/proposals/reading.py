"""From the facts that a player added to a copy, back to what was chosen."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from crusade_manager.core.journal import JournalEntry
from crusade_manager.core.lists import ArmyList
from crusade_manager.league import facts, fixtures, growth_facts
from crusade_manager.league.facts import Fact, Fixture, GameResult, Loss, Muster, SideResult
from crusade_manager.league.fold import apply
from crusade_manager.league.proposals import choices
from crusade_manager.league.proposals.choices import AboutGame, Choice, Header, Proposal
from crusade_manager.league.proposals.names import Key, Origins
from crusade_manager.league.state import League, LeagueJournal, Side


def proposals_in(
    journal: LeagueJournal, side: int, ids: Mapping[int, str], earlier: Sequence[Proposal] = ()
) -> dict[int, Proposal]:
    """The proposal that each of a player's entries makes, by its number.

    `ids` has an id for each entry, and `earlier` are the player's proposals that have no entry.
    """
    own = [entry for entry in journal.entries if entry.number >= journal.fixed]
    if not own:
        return {}
    origins, league = Origins(journal, ids), journal.state_before(journal.fixed)
    first_own_fixture, swapped = league.next_fixture, set()
    found: dict[int, Proposal] = {}
    for entry in own:
        choice = None if entry.number in swapped else _choice(league, entry.fact, side)
        if isinstance(choice, choices.Free):
            for other in journal.added_with(entry.number)[:1]:
                if isinstance(other.fact, growth_facts.Freed):
                    swapped.add(other.number)
                    both = (*choice.captives, (other.fact.side, other.fact.figure))
                    choice = replace(choice, captives=both)
        if isinstance(choice, AboutGame):
            follows = (p.id for p in (*earlier, *found.values()) if _reports(p, choice.sides))
            planned = choice.fixture if choice.fixture < first_own_fixture else 0
            choice = replace(choice, fixture=planned, follows=tuple(follows))
        if choice:
            found[entry.number] = Proposal(
                id=ids[entry.number],
                side=side,
                title=_title(league, entry, choice)[:200],
                based_on=journal.fixed,
                season=league.season,
                choice=choice,
                names=origins.named([(side, 0), *_keys(choice, side)]),
            )
        apply(league, entry.fact)
    return found


def _reports(proposal: Proposal, sides: Sequence[int]) -> bool:
    return isinstance(proposal.choice, choices.ReportGame) and {*proposal.choice.sides} == {*sides}


def _title(league: League, entry: JournalEntry[Fact], choice: Choice) -> str:
    """The entry's label, unless that is its whole step's."""
    if isinstance(entry.fact, growth_facts.Advance) and isinstance(choice, choices.TakeAdvance):
        return advance_title(entry.fact.name, choice.kept)
    if isinstance(entry.fact, Fixture) and not isinstance(choice, choices.PlanGame):
        return f"{entry.label}, for {fixtures.title(league, entry.fact)}"
    return entry.label


def advance_title(figure: str, kept: str) -> str:
    return f"{figure} gains {kept}" if kept else f"{figure} rolls for an advance"


def _choice(league: League, fact: Fact, side: int) -> Choice | None:
    """What was chosen to make a fact, given the league before it."""
    match fact:
        case facts.RosterChanged():
            return _roster_choice(league.side(side), fact)
        case growth_facts.Advance():
            return choices.TakeAdvance(
                figure=fact.figure,
                earlier=league.side(side).figure(fact.figure).advances,
                dice=tuple(face for outcome in fact.offered for face in outcome.dice),
                kept="" if fact.kept is None else fact.offered[fact.kept].name,
            )
        case growth_facts.OutcomeApplied(table=""):
            return choices.Mend(figure=fact.figure, scar=fact.removes)
        case growth_facts.OutcomeApplied():
            return choices.RollOnTable(table=fact.table, figure=fact.figure, dice=fact.outcome.dice)
        case growth_facts.Freed():
            return choices.Free(captives=((fact.side, fact.figure),), ransom=fact.ransom)
        case growth_facts.StoryWritten():
            return choices.WriteStory(figure=fact.figure, text=fact.text)
        case facts.Noted():
            return choices.WriteNote(text=fact.text)
        case facts.Renamed():
            return choices.Rename(name=fact.name, player=fact.player)
        case facts.Fixture():
            return _fixture_choice(league, fact, side)
        case facts.GameResult():
            sides = tuple(result.side for result in fact.sides)
            return choices.ReportGame(sides=sides, fixture=fact.fixture, game=as_draft(fact))
    return None


def header_of(army: ArmyList) -> Header:
    return Header(faction=army.faction, options=army.options, notes=army.notes)


def _roster_choice(side: Side, fact: facts.RosterChanged) -> choices.ChangeRoster:
    pairs = ((side.figure(new.unit.key).enlisted.unit, new.unit) for new in fact.changed)
    army = fact.army or side.army
    was, now = header_of(side.army), header_of(army)
    new_tables = {
        kind: [table for table in tables if table not in side.army.carried.get(kind, ())]
        for kind, tables in army.carried.items()
    }
    return choices.ChangeRoster(
        recruits=tuple(recruit.unit for recruit in fact.recruited),
        edits=tuple((old, new) for old, new in pairs if old != new),
        dismissed=fact.dismissed,
        order=fact.order,
        leader=fact.leader,
        header=(was, now) if was != now else None,
        carried={kind: tables for kind, tables in new_tables.items() if tables},
    )


def _fixture_choice(league: League, new: Fixture, side: int) -> Choice | None:
    old = league.fixtures.get(new.id)
    if old is None:
        return choices.PlanGame(sides=new.sides)
    if (had := (old.attacker, old.territory)) != (new.attacker, new.territory):
        place = league.territories.get(new.territory)
        return choices.ChooseStake(
            sides=new.sides,
            fixture=new.id,
            attacker=new.attacker,
            territory=new.territory,
            territory_name=place.name if place else "",
            had=had,
        )
    if (old.scenario, old.defender) != (new.scenario, new.defender):
        return choices.ChooseScenario(
            sides=new.sides,
            fixture=new.id,
            scenario=new.scenario,
            defender=new.defender,
            had=old.scenario,
        )
    for muster in new.musters:
        if muster.side == side and muster not in old.musters:
            return choices.ChooseMuster(sides=new.sides, fixture=new.id, muster=muster)
    return None


def as_draft(game: GameResult) -> GameResult:
    """A settled game with its choices and its dice, and nothing that followed from them."""

    def chosen(loss: Loss) -> Loss:
        return replace(loss, name="", by_name="", infirmary="", fate="ready", scar=None)

    sides = (
        SideResult(
            muster=result.muster,
            losses=tuple(map(chosen, result.losses)),
            goals=result.goals,
            override=result.override,
            awarded=result.awarded,
            deputy=result.deputy,
            notes=result.notes,
            honoured=result.honoured,
            fought=result.fought,
        )
        for result in game.sides
    )
    return replace(game, sides=tuple(sides))


def _keys(choice: Choice, side: int) -> Iterator[Key]:
    """The sides and the figures that a choice names."""
    if isinstance(choice, AboutGame):
        yield from ((each, 0) for each in choice.sides)
    match choice:
        case choices.ChangeRoster():
            units = (*choice.recruits, *(unit for pair in choice.edits for unit in pair))
            keys = {key for unit in units for key in (unit.key, unit.aboard)}
            keys |= {*choice.dismissed, *choice.order, choice.leader}
            yield from ((side, key) for key in keys - {unit.key for unit in choice.recruits})
        case choices.TakeAdvance() | choices.Mend() | choices.RollOnTable() | choices.WriteStory():
            yield side, choice.figure
        case choices.Free():
            yield from choice.captives
        case choices.ChooseMuster():
            yield from _muster_keys(choice.muster)
        case choices.ReportGame():
            for result in choice.game.sides:
                yield from _muster_keys(result.muster)
                own = (*(result.fought or ()), result.deputy, result.honoured)
                yield from ((result.side, key) for key in own)
                yield from ((loss.by_side or 0, loss.by_figure) for loss in result.losses)
                yield from ((result.side, k) for x in result.losses for k in (x.figure, x.medic))


def _muster_keys(muster: Muster) -> Iterator[Key]:
    return ((muster.side, key) for key in (*muster.benched, muster.leader))
