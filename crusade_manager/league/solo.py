"""A league in which one person plays against bots, and that person's next step."""

from typing import Literal

from crusade_manager.core.words import counted, listed
from crusade_manager.league import conquest, experience, rounds, underdog
from crusade_manager.league.bots.musters import lineup_with_bots
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import Fixture
from crusade_manager.league.rounds import NextStep, SeasonCommand
from crusade_manager.league.state import League, Side

Chore = Literal["advance", "spend", "captives"]
_COMMANDS: dict[Chore, SeasonCommand] = {
    "advance": "advance",
    "spend": "prepare",
    "captives": "prepare",
}


def lone_person(league: League) -> Side | None:
    """The one side that a person plays, if bots run all the others and there are some."""
    people = [side for side in league.active if not side.bot]
    return people[0] if len(people) == 1 < len(league.active) else None


def own_game(league: League) -> Fixture | None:
    """The lone person's next planned game."""
    side = lone_person(league)
    return next_game_of(league, side) if side else None


def next_game_of(league: League, side: Side) -> Fixture | None:
    own = (fixture for fixture in league.fixtures.values() if side.id in fixture.sides)
    return min(own, key=lambda f: (f.final, league.round_of(f), f.id), default=None)


def funds(league: League, side: Side) -> int:
    """The points that a side has to spend: its treasury, or else what is left of its budget."""
    has_treasury = league.terms.growth_terms.treasury
    return side.treasury if has_treasury else league.budget(side) - side.value


def unspent_hires(context: LeagueContext) -> int:
    """The points that the lone person may still hire for the next game, if they buy anyone."""
    side, fixture = lone_person(context.league), own_game(context.league)
    if side is None or fixture is None:
        return 0
    lineup = lineup_with_bots(context, fixture)
    balance = underdog.balances(context, fixture, lineup.musters)[side.id]
    offers = underdog.hire_offers(context, balance, lineup.armies[fixture.sides.index(side.id)])
    return balance.may_hire - balance.hired if offers else 0


def next_step(league: League, hires: int = 0) -> NextStep:
    """What to do now: a lone person fights, and then goes on. Otherwise, `rounds.next_step`.

    `hires` is that person's `unspent_hires`.
    """
    side, usual = lone_person(league), rounds.next_step(league)
    if side is None or league.ended:
        return usual
    if fixture := own_game(league):
        title = rounds.round_title(league, league.round_of(fixture), fixture.final)
        rivals = listed(league.side(other).name for other in fixture.sides if other != side.id)
        stake = conquest.stake_of(league, fixture)
        about = conquest.in_words(league, stake) if stake.attacker else f"You face {rivals}."
        to_do = [(_COMMANDS[chore], words) for chore, words in chores(league, side).items()]
        if hires:
            to_do.insert(0, ("muster", f"{counted(hires, 'point')} of free hires"))
        having = f"You face {rivals}. You have {listed(words for _, words in to_do)}."
        advice = having if to_do else about
        return NextStep(title, advice, ("fight", *dict(to_do)))
    advice = "Go on to your next game."
    if league.fixtures:
        advice = f"The bots have {counted(len(league.fixtures), 'game')} to fight."
    elif "pair" not in usual.commands:
        advice = usual.advice
    # The organiser's own commands stay, for a club that has only begun to add its players.
    kept = (command for command in usual.commands if command in ("pair", "end"))
    return NextStep(usual.title, advice, ("go-on", *(() if league.fixtures else kept)))


def chores(league: League, side: Side) -> dict[Chore, str]:
    """Each thing that a side could do before its next game, in a few words."""
    found: dict[Chore, str] = {}
    if due := sum(experience.advances_due(league, f) for f in side.living.values()):
        found["advance"] = f"{counted(due, 'advance')} to take"
    if side.has_played and league.terms.recruiting and (spare := funds(league, side)) > 0:
        found["spend"] = f"{counted(spare, 'point')} to spend"
    if side.captives:
        found["captives"] = f"{counted(len(side.captives), 'captive')} to free"
    return found
