"""Who can be lost in a game that is being entered, the rolls for a loss, and who then leads."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from crusade_manager.core.dice import D6, Die, Seeded
from crusade_manager.core.lists import ArmyList
from crusade_manager.league import aftermath, lineups, results, rosters
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import GameResult, Loss, SideResult
from crusade_manager.league.options import FigureTraits
from crusade_manager.league.state import Figure, Side

Killer = tuple[int | None, int]
"""A loss's `by_side` and `by_figure`."""


class Losable(NamedTuple):
    """A figure that can be lost, with the choices for who took it out, the usual one first."""

    key: int
    name: str
    traits: FigureTraits
    killers: list[tuple[Killer, str]]


class LossRolls(NamedTuple):
    """A loss's survival test and, if it must roll for one, its scar, as far as their dice go."""

    test: results.SurvivalTest
    scar: aftermath.ScarRoll | None

    @property
    def next_die(self) -> Die | None:
        """The die that is needed next, if any is."""
        if self.test.fate is None:
            return D6
        return self.scar.asks.waiting[0] if self.scar and self.scar.asks else None

    def given_to(self, loss: Loss) -> Loss:
        """The loss with the dice that these rolls used."""
        return replace(loss, dice=self.test.dice, scar_dice=self.scar.dice if self.scar else ())


def losable(
    context: LeagueContext, game: GameResult, result: SideResult, army: ArmyList
) -> Iterator[Losable]:
    """Each figure of a side's `army`, which includes the benched."""
    traits, killers = context.traits(army), _killers(context, game, result.side)
    for key, name in names(context, army).items():
        benched = key in result.muster.benched
        own = replace(traits[key], test="Not mustered") if benched else traits[key]
        yield Losable(key, name, own, killers)


def names(context: LeagueContext, army: ArmyList) -> dict[int, str]:
    """The name of each of a list's figures, by key."""
    return {unit.key: rosters.name_of(context.catalogue(army), unit) for unit in army.units}


def _killers(context: LeagueContext, game: GameResult, side: int) -> list[tuple[Killer, str]]:
    others = [result for result in game.sides if result.side != side]
    found: list[tuple[Killer, str]] = []
    for other in others:
        army = lineups.mustered_army(context, other.muster)
        of = f" of {army.name}" if len(others) > 1 else ""
        found.append(((other.side, 0), f"To {army.name}"))
        found += (((other.side, k), f"To {name}{of}") for k, name in names(context, army).items())
    nobody: tuple[Killer, str] = ((0, 0), "To nobody (no VP)")
    return [*found, nobody] if len(others) == 1 else [nobody, *found]


def rolls_for(
    context: LeagueContext,
    game: GameResult,
    result: SideResult,
    army: ArmyList,
    loss: Loss,
    roller: Seeded | None = None,
) -> LossRolls:
    """What a loss's dice give. A `roller` rolls any more that are needed."""
    test = results.survival_test(context, army, loss, roller)
    if not aftermath.rolls_for_scar(context, result, loss, test.fate):
        return LossRolls(test, None)
    blamed = replace(loss, by_side=results.scoring_side(game, result, loss))
    return LossRolls(test, aftermath.scar_roll(context, result.side, blamed, roller))


def deputies(game: GameResult, side: Side, out: set[int]) -> list[Figure]:
    """Who could lead a side's next game in place of its Leader. Nobody, if the Leader can.

    `out` has the keys of those whom this game has killed or wounded.
    """
    beaten = {r.side for r in game.sides if game.winner == side.id and not game.allied}

    def can_lead(figure: Figure) -> bool:
        away = figure.captor not in beaten if figure.captor else figure.more_to_miss
        return not (away or figure.key in out or figure.enlisted.vehicle)

    able = [figure for figure in side.living.values() if can_lead(figure)]
    return able if side.leader and all(figure.key != side.leader for figure in able) else []
