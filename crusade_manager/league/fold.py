"""From a league's facts to its state. Each fact costs the same however long the league has run."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.core.journal import Fold, JournalEntry
from crusade_manager.core.names import keys_of
from crusade_manager.league import facts, fold_growth, fold_map, growth_facts, map_facts
from crusade_manager.league.facts import FIRST_HIRED, Fact, GameResult, SideResult
from crusade_manager.league.participants import (
    figure_that_fought,
    fixture_of,
    living_figure,
    who_fought,
)
from crusade_manager.league.scenarios import MOST_SIDES
from crusade_manager.league.standings import champions
from crusade_manager.league.state import Figure, League, PlayedGame, Side, copy_of


def apply(league: League, fact: Fact) -> League:
    """Change the league by one fact, in place. Refuses a fact that is impossible in this state."""
    match fact:
        case facts.GameResult():
            _record_game(league, fact)
        case facts.RosterChanged():
            _change_roster(league.side(fact.side), fact)
        case facts.AgreedTerms():
            if len(fact.survival) not in (0, 6):
                raise Refusal("a survival table has one row for each face of a D6")
            fold_growth.agree(league, fact)
        case facts.Joined():
            _join(league, fact)
        case facts.Renamed():
            side = league.side(fact.side)
            _check_name(league, fact.name, side.id)
            side.army, side.player = replace(side.army, name=fact.name), fact.player
        case facts.HandedOver():
            league.side(fact.side).bot = fact.bot
        case facts.Retired():
            league.side(fact.side).retired = not fact.back
            if not fact.back:
                planned = league.fixtures.items()
                league.fixtures = {n: f for n, f in planned if fact.side not in f.sides}
                fold_growth.release_captives_of(league, fact.side)
                fold_map.retire(league, fact.side)
        case facts.Adjusted():
            _adjust(league, league.side(fact.side), fact)
        case facts.ScenarioSaved():
            league.scenarios[fact.scenario.id] = fact.scenario
        case facts.Fixture():
            _plan(league, fact)
        case facts.Paired():
            league.rounds = fact.round or league.rounds + 1
            league.pairings[league.rounds] = fact
            for fixture in fact.fixtures:
                _plan(league, fixture)
            if fact.bye:
                league.side(fact.bye)
                league.waiting_byes |= {fixture.id: fact for fixture in fact.fixtures}
        case facts.Cancelled():
            _cancel(league, fact.fixture)
        case facts.SeasonEnded():
            _check_season_is_on(league)
            league.declared = tuple(side.id for side in champions(league))
            league.ended, league.fixtures, league.waiting_byes = True, {}, {}
        case facts.SeasonBegun():
            _begin_season(league, fact)
        case growth_facts.Advance():
            fold_growth.advance(league, fact)
        case growth_facts.OutcomeApplied():
            fold_growth.apply_outcome(league, fact)
        case growth_facts.Freed():
            fold_growth.free(league, fact)
        case growth_facts.StoryWritten():
            league.side(fact.side).figure(fact.figure).story = fact.text
        case map_facts.MapDrawn():
            fold_map.draw(league, fact)
        case map_facts.MapEdited():
            fold_map.edit(league, fact.map)
        case map_facts.Granted():
            fold_map.grant(league, fact)
        case facts.Noted() | facts.Ruled():
            pass
        case _:
            assert_never(fact)
    return league


def _check_season_is_on(league: League) -> None:
    if league.ended:
        raise Refusal("the season has ended: undo that, or begin the next season")


def _cancel(league: League, fixture_id: int) -> None:
    """Call a game off. The latest round can be paired again if that leaves nothing of it."""
    fixture, latest = league.fixtures.pop(fixture_id, None), league.pairings.get(league.rounds)
    if not fixture or not latest or not 0 < latest.round == fixture.round:
        return
    if any(planned.round == latest.round for planned in league.fixtures.values()):
        return
    if all(game.round != latest.round for game in league.season_games):
        del league.pairings[latest.round]
        league.rounds = max(league.pairings, default=0)


def _begin_season(league: League, fact: facts.SeasonBegun) -> None:
    if not league.ended:
        raise Refusal("the season before it has not ended")
    league.past_champions.append(tuple(side.name for side in champions(league)))
    league.past_calendars.append(league.calendar(league.season))
    league.terms = replace(league.terms, limit=fact.limit, rounds=fact.rounds, dates=())
    league.season, league.ended, league.rounds, league.pairings = league.season + 1, False, 0, {}
    for side in league.sides.values():
        side.retired = side.retired or side.id in fact.leaving
        side.won = side.drawn = side.lost = side.byes = side.vp = side.conceded = 0
        side.extra_points = side.income = side.attacks = 0
        side.met.clear()
        side.progress = [(0, side.value)]
        for figure in side.living.values():
            fold_growth.make_fit(figure)
    fold_map.begin_season(league, fact.keep_owners)


def _check_name(league: League, name: str, own: int = 0) -> None:
    if not name.strip():
        raise Refusal("a side needs a name")
    for side in league.sides.values():
        if side.id != own and keys_of(side.name)[0] == keys_of(name)[0]:
            raise Refusal(f'there is already a side called "{side.name}"')


def _join(league: League, fact: facts.Joined) -> None:
    _check_name(league, fact.army.name)
    if fact.side in league.sides or fact.side < 1:
        raise Refusal("another side has taken its place")
    side = Side(id=fact.side, army=fact.army, player=fact.player, shared=fact.shared)
    side.founder = side.leader = fact.leader
    side.bot, side.strength = fact.bot, fact.strength
    for enlisted in fact.figures:
        _enlist(side, enlisted)
    side.progress.append((0, side.value))
    fold_growth.open_treasury(league, side)
    league.sides[side.id] = side
    fold_map.join(league, fact)


def _enlist(side: Side, enlisted: facts.Enlisted) -> None:
    key = enlisted.unit.key
    if key in side.living or key in side.fallen or key in side.dismissed:
        raise Refusal(f"another figure has taken the place of {enlisted.name}", side.name)
    side.living[key] = Figure(enlisted)
    side.next_key = max(side.next_key, key + 1)


def _change_roster(side: Side, fact: facts.RosterChanged) -> None:
    if fact.by_bot:
        changed = tuple(e for e in fact.changed if e.unit.key in side.living)
        able = {*side.living, *(e.unit.key for e in fact.recruited)}
        fact = replace(fact, changed=changed, leader=fact.leader if fact.leader in able else 0)
    if not fact.reason:
        allies = [e for e in fact.recruited if e.ally]
        allies += (e for e in fact.changed if e.ally and not side.figure(e.unit.key).enlisted.ally)
        if allies and (dead := [f.name for f in side.fallen.values() if f.enlisted.ally]):
            raise Refusal(
                f"{dead[0]} is dead, and a dead Strange Ally cannot be replaced by another"
            )
    for enlisted in fact.changed:
        living_figure(side, enlisted.unit.key).enlisted = enlisted
    for key in fact.dismissed:
        side.dismissed[key] = living_figure(side, key)
        del side.living[key]
    for enlisted in fact.recruited:
        _enlist(side, enlisted)
    side.new_recruits += len(fact.recruited)
    if fact.order:
        side.living = {k: side.living[k] for k in fact.order if k in side.living} | side.living
    if fact.leader:
        side.leader = living_figure(side, fact.leader).key
    if fact.army:
        side.army = replace(fact.army, name=side.name)
    if fact.prices:
        _reprice(side, fact.prices)
    if fact.bill:
        fold_growth.pay(side, fact.bill)


def _reprice(side: Side, prices: facts.Prices) -> None:
    """Take new prices, except for a figure that a correction has since removed or changed."""
    side.shared = prices.shared
    for enlisted in prices.figures:
        figure = side.living.get(enlisted.unit.key)
        if figure and figure.enlisted.unit == enlisted.unit:
            figure.enlisted = enlisted


def _adjust(league: League, side: Side, fact: facts.Adjusted) -> None:
    if not fact.reason.strip():
        raise Refusal("an adjustment needs a reason")
    side.vp += fact.vp
    side.extra_points += fact.points
    side.extra_budget += fact.budget
    fold_growth.credit(side, fact.treasury, f"The organiser's ruling: {fact.reason}")
    side.progress[-1] = (side.vp, side.progress[-1][1])
    if fact.figure:
        figure = side.living[fact.figure] = side.figure(fact.figure)
        side.fallen.pop(fact.figure, None)
        side.dismissed.pop(fact.figure, None)
        fold_growth.make_fit(figure)
        _set_fate(league, side, figure, fact.fate, f"By the organiser's ruling: {fact.reason}")


def _set_fate(league: League, side: Side, figure: Figure, fate: facts.Fate, epitaph: str) -> None:
    figure.status = fate
    if fate == "dead":
        figure.fell_in, figure.fell_in_season = league.last_game, league.season
        figure.epitaph = epitaph
        side.fallen[figure.key] = side.living.pop(figure.key)


def _taking_part(league: League, ids: Sequence[int]) -> list[Side]:
    """The sides with these ids. Refuses any that cannot play one game together."""
    _check_season_is_on(league)
    sides = [league.side(side) for side in ids]
    if not 2 <= len(ids) <= MOST_SIDES:
        raise Refusal(f"a game has 2 to {MOST_SIDES} sides, not {len(ids)}")
    for side in sides:
        if ids.count(side.id) > 1:
            raise Refusal(f"{side.name} is named twice")
        if side.retired:
            raise Refusal(f"{side.name} has retired")
    return sides


def _plan(league: League, fixture: facts.Fixture) -> None:
    _taking_part(league, fixture.sides)
    league.fixtures[fixture.id] = fixture
    league.next_fixture = max(league.next_fixture, fixture.id + 1)


def _record_game(league: League, game: GameResult) -> None:
    sides = _taking_part(league, [result.side for result in game.sides])
    side_results = {result.side: result for result in game.sides}
    if game.winner and game.winner not in side_results:
        raise Refusal(f"the winner, {league.side(game.winner).name}, did not play")
    if game.source in league.recorded_battles:
        raise Refusal("that battle has been recorded already")
    for side in sides:
        _check_losses_and_credit_kills(league, side, side_results)
    fixture = fixture_of(league, game)
    number, in_round = max(game.number, league.last_game + 1), league.round_of(fixture)
    league.played.append(PlayedGame(number, league.season, in_round, fixture.final, game))
    league.fixtures.pop(game.fixture, None)
    _score_bye(league, game.fixture)
    if game.source:
        league.recorded_battles.add(game.source)
    for side in sides:
        _add_to_careers(league, side, side_results[side.id], game)
    for side in sides:
        fold_growth.after_game(league, side, side_results[side.id], game)
        if not fixture.final:
            _add_to_table(side, side_results[side.id], game)
        side.progress.append((side.vp, side.value))
    fold_map.after_game(league, league.played[-1])


def _score_bye(league: League, played: int) -> None:
    """Give a round's bye with the first of its fixtures to be played."""
    if paired := league.waiting_byes.get(played):
        side = league.side(paired.bye)
        if not side.retired:
            side.byes += 1
            fold_growth.pay_bye(league, side)
        for fixture in paired.fixtures:
            league.waiting_byes.pop(fixture.id, None)


def _check_losses_and_credit_kills(
    league: League, side: Side, side_results: dict[int, SideResult]
) -> None:
    """Refuse a side's impossible losses, and count each of the others as its killer's kill.

    Run this for every side before any fate is set, while all are still as they fought.
    """
    result = side_results[side.id]
    lost = [loss.figure for loss in result.losses]
    for loss in result.losses:
        if lost.count(loss.figure) > 1:
            raise Refusal(f"{loss.name} is lost twice", side.name)
        for key in (loss.figure, loss.medic):
            if 0 < key < FIRST_HIRED:
                figure_that_fought(side, result.muster.benched, key)
        if loss.by_side and (loss.by_side not in side_results or loss.by_side == side.id):
            raise Refusal(f"{loss.name} was lost to a side that was no opponent", side.name)
        if loss.by_side and 0 < loss.by_figure < FIRST_HIRED:
            benched = side_results[loss.by_side].muster.benched
            figure_that_fought(league.side(loss.by_side), benched, loss.by_figure).kills += 1


def _add_to_careers(league: League, side: Side, result: SideResult, game: GameResult) -> None:
    if result.prices:
        _reprice(side, result.prices)
    for key in who_fought(side, result):
        side.living[key].games += 1
    for figure in side.wounded:
        if figure.more_to_miss:
            figure.more_to_miss -= 1
        elif not figure.captor:
            figure.status = "ready"
    for loss in result.losses:
        if loss.figure < FIRST_HIRED:
            figure = side.living[loss.figure]
            if loss.fate != "dead":
                figure.wounds += 1
            possessed = ", possessed" if loss.possessed else ""
            cause = f", to {loss.by_name}" if loss.by_name else possessed
            _set_fate(league, side, figure, loss.fate, game.scenario_name + cause)
    side.deputy, side.has_played, side.new_recruits = result.deputy or side.deputy, True, 0


def _add_to_table(side: Side, result: SideResult, game: GameResult) -> None:
    others = [other for other in game.sides if other is not result]
    match game.result_for(side.id):
        case "win":
            side.won += 1
        case "draw":
            side.drawn += 1
        case "loss":
            side.lost += 1
    side.vp += result.vp
    # Allies have no opponent in the league, so their VP difference stays as it was.
    side.conceded += result.vp if game.allied else max(other.vp for other in others)
    side.met.update([other.side for other in others if not game.allied])


def _title(entries: Sequence[JournalEntry[Fact]], entry: JournalEntry[Fact]) -> str:
    """What a refusal calls an entry."""
    if not isinstance(entry.fact, GameResult):
        return entry.label
    number = 0
    for earlier in entries:
        if earlier.number <= entry.number and isinstance(earlier.fact, GameResult):
            number = max(earlier.fact.number, number + 1)
    return f"Game {number}, {entry.fact.title}"


FOLD: Fold[Fact, League] = Fold(
    facts=Fact, start=League, apply=apply, title=_title, copy=copy_of, format=3
)
