"""Generated sides, named from `resources/names/rivals.toml`, and how strong a bot may be."""

import tomllib
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from itertools import count, product
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList, change_unit
from crusade_manager.core.names import keys_of
from crusade_manager.core.random_lists import random_list
from crusade_manager.core.resources import RESOURCES
from crusade_manager.league.context import LeagueContext


class Difficulty(NamedTuple):
    """How hard a bot is to beat. It plays the same at each, and only its points differ."""

    name: str
    strength: int
    """The share of the points limit that the bot may field, in percent."""

    @property
    def about(self) -> str:
        if self.strength == 100:
            return "A bot fields the same points as a person."
        more = "more" if self.strength > 100 else "fewer"
        return f"A bot fields {abs(self.strength - 100)}% {more} points than a person."


DIFFICULTIES = {
    "easy": Difficulty("Easy", 75),
    "even": Difficulty("Even", 100),
    "hard": Difficulty("Hard", 125),
    "brutal": Difficulty("Brutal", 150),
}


@cache
def _names() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((RESOURCES / "names" / "rivals.toml").read_text("utf-8"))


def rival(context: LeagueContext, seed: int, strength: int = 100, faction: str = "") -> ArmyList:
    """A random list for the league's starting limit, with a name that none of its sides has.

    Without a `faction`, it is of one that can make a list, and new to the league if any is.
    """
    league, random = context.league, Random(seed)
    limit = max(league.terms.limit * strength // 100, 1)
    present = {side.army.faction for side in league.active}
    factions = [entry.id for entry in context.edition.catalogue.in_slot("faction")]
    random.shuffle(factions)
    *others, last = [faction] if faction else sorted(factions, key=present.__contains__)
    for each in others:
        with suppress(Refusal):
            return _named(context, random_list(context.edition, each, limit, seed), random)
    return _named(context, random_list(context.edition, last, limit, seed), random)


def _named(context: LeagueContext, army: ArmyList, random: Random) -> ArmyList:
    names = _names()["any"] | _names().get(army.faction, {})
    offered = [pattern.format(word) for pattern, word in product(names["patterns"], names["words"])]
    random.shuffle(offered)
    army = replace(
        army, name=_unused(offered, [side.name for side in context.league.sides.values()])
    )
    first = army.units[0]
    if first.count > 1:
        return army
    title = context.edition.catalogue[first.type].name
    return change_unit(army, first.key, name=f"{title} {random.choice(names['leaders'])}")


def _unused(offered: list[str], taken: Collection[str]) -> str:
    """The first name that is free, preferring one that shares no word with those `taken`."""
    used = {keys_of(name)[0] for name in taken}
    words = {word for name in taken for word in name.casefold().split()} - {"the", "of"}
    offered = sorted(offered, key=lambda name: not words.isdisjoint(name.casefold().split()))
    names = (f"{name} {number}" if number > 1 else name for number in count(1) for name in offered)
    return next(name for name in names if keys_of(name)[0] not in used)
