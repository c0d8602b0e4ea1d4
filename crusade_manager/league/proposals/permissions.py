"""What a player may add to a copy of a league."""

from crusade_manager.core.errors import Refusal
from crusade_manager.league import facts, growth_facts, map_facts
from crusade_manager.league.facts import Fact
from crusade_manager.league.state import League

_RULING = "make a ruling"
_ORGANISERS_ACTIONS: dict[type, str] = {
    facts.AgreedTerms: "change the terms",
    facts.Joined: "add a side",
    facts.HandedOver: "say who runs a side",
    facts.Retired: "retire a side or bring it back",
    facts.ScenarioSaved: "change the scenarios",
    facts.Paired: "pair a round",
    facts.Cancelled: "call a game off",
    facts.SeasonEnded: "end the season",
    facts.SeasonBegun: "begin a season",
    map_facts.MapDrawn: "change the map",
    map_facts.MapEdited: "change the map",
    map_facts.Granted: "change the map",
}


def check_players_fact(league: League, fact: Fact, side: int) -> None:
    """Refuse a fact that this side's player may not add to the league."""
    if not side:
        raise Refusal("this is a copy for everybody: pick your side before you change anything")
    if action := _forbidden_action(league, fact, side):
        name = league.side(side).name
        raise Refusal(f"this is the copy for {name}, and only the organiser can {action}")


def _forbidden_action(league: League, fact: Fact, side: int) -> str:
    """What a fact does that is the organiser's to do, or nothing."""
    match fact:
        case facts.Noted():
            return ""
        case facts.GameResult():
            played = any(result.side == side for result in fact.sides)
            return "" if played else "record a game of other sides"
        case facts.Fixture():
            return _forbidden_planning(league, fact, side)
        case growth_facts.Freed() if fact.side != side:
            if league.side(fact.side).figure(fact.figure).captor != side:
                return "free another side's captive"
            return "make another side pay a ransom" if fact.ransom else ""
        case growth_facts.OutcomeApplied() if fact.reason:
            return _RULING
        case facts.RosterChanged() if fact.reason:
            return "waive the league's limits"
        case facts.RosterChanged() | facts.Renamed() | growth_facts.AboutFigure():
            return "" if fact.side == side else f"make changes to {league.side(fact.side).name}"
    return _ORGANISERS_ACTIONS.get(type(fact), _RULING)


def _forbidden_planning(league: League, fixture: facts.Fixture, side: int) -> str:
    if side not in fixture.sides:
        return "arrange a game of other sides"
    old = league.fixtures.get(fixture.id)
    if old is None and (fixture.final or fixture.round):
        return "plan the final" if fixture.final else "pair a round"
    known = old.musters if old else ()
    others = [m.side for m in fixture.musters if m.side != side and m not in known]
    return f"muster {league.side(others[0]).name}" if others else ""
