"""Scenarios as data. Their ids are permanent: results and battles refer to them."""

import tomllib
from collections.abc import Iterable
from functools import cache
from typing import Annotated

import msgspec
from msgspec import Struct

from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import About, fields_of
from crusade_manager.core.names import spelled_alike
from crusade_manager.core.resources import toml_files

MOST_SIDES = 5


class Goal(Struct, frozen=True, kw_only=True):
    """Something that scores Victory Points."""

    id: str
    name: str
    vp: int
    most: int = 1
    defender: bool | None = None
    """Only the defender can score it, or only the others. None if all can."""
    needs: str = ""
    """The id of a goal without which it scores nothing."""


class Scenario(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A kind of game: how many sides it suits, how it is set up and how it scores."""

    id: str
    name: Annotated[str, About("Name")]
    least: Annotated[int, About("Fewest sides", low=2, high=MOST_SIDES)] = 2
    most: Annotated[int, About("Most sides", low=2, high=MOST_SIDES)] = MOST_SIDES
    setup: Annotated[str, About("Set-up")] = ""
    victory: Annotated[str, About("Who wins")] = ""
    defender: Annotated[
        str, About("Special side", "What to call a side with its own part.", blank="None")
    ] = ""
    defender_types: tuple[str, ...] = ()
    """The ids of the types that may lead the special side. Empty if any may."""
    defender_barred_by: tuple[str, ...] = ()
    """The ids of the list options that keep a side from that part."""
    extra: Annotated[
        int, About("Its extra points", "For each opponent after the first.", low=0, high=999)
    ] = 0
    percent: Annotated[
        int, About("Or its share (%)", "Of all its opponents' points together.", low=0, high=999)
    ] = 0
    kill_vp: Annotated[int | None, About("VP for each enemy", low=0, blank="As the league")] = None
    objective_vp: Annotated[
        int | None, About("VP for the objective", low=0, high=999, blank="As the league")
    ] = None
    allied: Annotated[bool, About("The sides are allies, and win or lose together")] = False
    goals: tuple[Goal, ...] = ()
    """What scores, in place of the one objective."""
    aliases: tuple[str, ...] = ()
    estimate: bool = False

    @property
    def sides(self) -> str:
        """The number of sides that it suits, in words."""
        most = "" if self.least == self.most else f"–{self.most}"
        return f"{self.least}{most} sides"

    def suits(self, sides: int) -> bool:
        return self.least <= sides <= self.most

    def defender_limit(self, limit: int, opponents: int) -> int:
        """The special side's points limit, when each opponent has `limit`."""
        if self.percent:
            return limit * opponents * self.percent // 100
        return limit + self.extra * (opponents - 1)


_NOT_ON_FORM = ("id", "defender_types", "defender_barred_by", "goals", "aliases", "estimate")
SCENARIO_FIELDS = tuple(f for f in fields_of(Scenario) if f.key not in _NOT_ON_FORM)
"""What a player fills in for a scenario of their own."""


def versus(names: Iterable[str], allied: bool = False) -> str:
    """The sides of one game, as in "A v B" or, for allies, "A with B"."""
    return (" with " if allied else " v ").join(names)


def check_scenario(scenario: Scenario, known: Iterable[Scenario]) -> None:
    """Refuse a scenario that cannot be played, or that has the name of another of `known`."""
    others = (other.name for other in known if other.id != scenario.id)
    if not scenario.name or any(spelled_alike(scenario.name, name) for name in others):
        raise Refusal("a scenario needs a name of its own")
    if scenario.least > scenario.most:
        raise Refusal("the fewest sides cannot be more than the most")
    if (scenario.extra or scenario.percent) and not scenario.defender.strip():
        raise Refusal("name the special side that gets the extra points")


@cache
def built_in_scenarios(game: str) -> tuple[Scenario, ...]:
    """A game's own scenarios. The first is played when none is named."""
    tables = (tomllib.loads(path.read_text("utf-8")) for path in toml_files("scenarios", game))
    return tuple(s for t in tables for s in msgspec.convert(t["scenario"], list[Scenario]))
