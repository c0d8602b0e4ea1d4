"""Starting a solo campaign: one list against generated rivals, under Conquest."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from crusade_manager.app.battles.store import engine_for
from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.league.bot_games import setup_for
from crusade_manager.app.campaigns.league.bot_season import next_games
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.app.naming import MAX_NAME
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.game import Game
from crusade_manager.core.lists import MAX_LIMIT, ArmyList
from crusade_manager.core.words import counted
from crusade_manager.games import has_battles
from crusade_manager.league import maps, rosters
from crusade_manager.league.bots.rivals import Difficulty, rival
from crusade_manager.league.bots.upkeep import applied
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import AgreedTerms, Step
from crusade_manager.league.growth_terms import RULE_SETS
from crusade_manager.league.rules import LeagueRules
from crusade_manager.league.state import League


class Length(NamedTuple):
    """How long a solo campaign lasts."""

    name: str
    rounds: int
    rivals: int
    """An odd number, so that nobody has a bye."""
    final: bool

    @property
    def about(self) -> str:
        final = " and a final" if self.final else ""
        return f"{counted(self.rounds, 'round')}{final}, against {counted(self.rivals, 'rival')}."


LENGTHS = {
    "short": Length("Short", 3, 3, False),
    "medium": Length("Medium", 5, 5, True),
    "long": Length("Long", 8, 5, True),
}


def solo_games() -> list[Game]:
    """The games that have leagues and battles."""
    games = (game for game in store.games_with_campaigns() if has_battles(game.id))
    return [game for game in games if isinstance(store.rules_of(game), LeagueRules)]


def start(
    workspace: Workspace, army: ArmyList, difficulty: Difficulty, length: Length, seed: int
) -> LeagueCampaign:
    """Store a new league of this list and its rivals, with its map and its first round paired.

    Refuses, storing nothing, a list for which no rival can be made or no battle be fought.
    """
    edition = workspace.editions[army.game]
    rules = store.rules_of(edition.game)
    assert isinstance(rules, LeagueRules)
    limit = min(max(army.limit, edition.price(army).total), MAX_LIMIT)
    first = rules.first_fact(edition, limit, seed)
    assert isinstance(first, AgreedTerms)
    chosen: dict[str, Any] = {
        "growth_terms": RULE_SETS["conquest"].terms,
        "rounds": length.rounds,
        "final": length.final,
    }
    context = LeagueContext(League(terms=replace(first, **chosen)), rules.options, edition)
    steps = [applied(context, step) for step in _opening(context, army, difficulty, length, seed)]
    for fixture in context.league.fixtures.values():
        engine_for(setup_for(context, fixture, seed))
    name = store.unused_name(workspace, f"{army.name[: MAX_NAME - 8].strip()}, solo")
    return store.create(workspace, name, army.game, limit, steps=steps, **chosen)


def _opening(
    context: LeagueContext, army: ArmyList, difficulty: Difficulty, length: Length, seed: int
) -> Iterator[Step]:
    """The joining sides, the map and the first round. Each must be applied before the next."""
    yield f"{army.name} joins", replace(rosters.join_fact(context, army), map=None)
    for number in range(length.rivals):
        made = rival(context, seed * length.rivals + number, difficulty.strength)
        fact = rosters.join_fact(context, made, bot=True)
        yield f"{made.name} joins as a bot", replace(fact, strength=difficulty.strength, map=None)
    yield "Draw the map", maps.new_map(context, seed % maps.SEEDS)
    if paired := next_games(context, seed, length.rounds):
        yield paired
