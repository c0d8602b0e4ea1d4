"""Who took part in a game, and in which fixture, given the league as it was before it."""

from collections.abc import Sequence

from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.league.facts import Fixture, GameResult, SideResult
from crusade_manager.league.state import Figure, League, Side


def living_figure(side: Side, key: int) -> Figure:
    """The figure with this key. Refuses one that is dead or was dismissed."""
    if key not in side.living:
        state = "is dead" if key in side.fallen else "was dismissed"
        raise Refusal(f"{side.figure(key).name} {state}", side.name)
    return side.living[key]


def figure_that_fought(side: Side, benched: Sequence[int], key: int) -> Figure:
    """The figure with this key. Refuses one that was dead, wounded or benched."""
    figure = living_figure(side, key)
    if figure.captor:
        raise Refusal(f"{figure.name} is a captive, and misses this game", side.name)
    if figure.status != "ready":
        raise Refusal(f"{figure.name} is wounded, and misses this game", side.name)
    if key in benched:
        raise Refusal(f"{figure.name} was not mustered for this game", side.name)
    return figure


def who_fought(side: Side, result: SideResult) -> tuple[int, ...]:
    """The keys of the figures who fought in a game, given their side as it was before it."""
    fit = (figure.key for figure in side.fit if figure.key not in result.muster.benched)
    return tuple(key for key in fit if result.fought is None or key in result.fought)


def fixture_of(league: League, game: GameResult) -> Fixture:
    """The fixture that a game plays, as it was played, given the league before it."""
    sides = tuple(result.side for result in game.sides)
    planned = league.fixtures.get(game.fixture) or Fixture(id=0, sides=sides)
    return replace(planned, sides=sides, scenario=game.scenario, defender=game.defender)
