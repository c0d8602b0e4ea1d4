"""Setting up: the size, the six decks, and the two forces."""

from random import Random
from typing import get_args

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Edition
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.words import listed
from crusade_manager.games.asc.assault.boxes import LINES, LineName
from crusade_manager.games.asc.assault.components import BoxLimit, ExplorationCard
from crusade_manager.games.asc.assault.engagement import Stranger
from crusade_manager.games.asc.assault.facts import Founded, Joined, Step
from crusade_manager.games.asc.assault.state import Assault, AssaultSetup, Line, Note
from crusade_manager.games.asc.entries import SIDE_NAMES, TYRANIDS, AssaultSize, Object
from crusade_manager.games.asc.forces import force_of
from crusade_manager.games.asc.profiles import profile_of

_UNPLAYABLE = (
    "empty-force", "wrong-side", "too-many-broods",
    "too-many-squads", "too-many-bought-blips", "too-many-mind-slaves",
)  # fmt: skip
"""The problems that leave a force without counters. Any other is the players' own affair."""


def found(edition: Edition, limit: int, seed: int) -> Founded:
    """The first fact of an assault in which the Space Marines have `limit` points."""
    setup = _setup(edition.catalogue, limit)
    return Founded(setup=setup, seed=seed, lines=_deal(setup, seed))


def reseeded(state: Assault, seed: int) -> Step:
    """A step that changes the app's dice and, if no card has been turned yet, deals afresh."""
    untouched = not any(line.turned for line in state.lines.values())
    return Step(seed=seed, lines=_deal(state.setup, seed) if untouched else {})


def _setup(catalogue: Catalogue, limit: int) -> AssaultSetup:
    sizes = {size.marines: size for size in catalogue.all(AssaultSize)}
    if limit not in sizes:
        known = listed(map(str, sorted(sizes)), "or")
        raise Refusal(f"the Space Marines' points in an assault are {known}", "limit")
    return AssaultSetup(
        size=sizes[limit],
        cards={card.id: card for card in catalogue.all(ExplorationCard)},
        limits={box.rank: box for box in catalogue.all(BoxLimit)},
        strangers={who: profile_of(catalogue, f"stranger-{who}") for who in get_args(Stranger)},
        armour={o.id: o.armour for o in catalogue.all(Object) if o.sort == "objective"},
    )


def _deal(setup: AssaultSetup, seed: int) -> dict[LineName, Line]:
    """Shuffle the cards into a Perimeter and a Core deck for each line."""
    # Of Random's methods, only random() gives the same stream in every Python version.
    random = Random(f"{seed}/decks").random

    def shuffled(cards: list[str]) -> list[str]:
        return sorted(cards, key=lambda _: random())

    pack = [card for card in setup.cards.values() for _ in range(card.count)]
    ordinary = shuffled([card.id for card in pack if card.ordinary])
    ducts = [card.id for card in pack if card.sort == "duct"]
    primaries = shuffled([card.id for card in pack if card.primary])
    return {
        line: Line(
            perimeter=tuple(shuffled(ordinary[n::6] + ducts[n::3])),
            core=tuple(shuffled(ordinary[n + 3 :: 6] + primaries[n::3])),
        )
        for n, line in enumerate(LINES)
    }


def join(state: Assault, edition: Edition, army: ArmyList) -> Joined:
    """The fact by which a list joins. Refuses one that cannot be given its counters."""
    edition.check_size(army)
    catalogue, priced = edition.catalogue_for(army), edition.price(army)
    for problem in priced.problems:
        if problem.code in _UNPLAYABLE:
            raise Refusal(problem.message, army.name)
    force = force_of(catalogue, army)
    if empty := [squad.name for squad in force.counters if not squad.models]:
        raise Refusal(f"{empty[0]} has no models", army.name)
    side, limit = force.side, state.setup.size.limit(force.side)
    over = f", which is over their limit of {limit}" if priced.total > limit else f" of {limit}"
    notes = [Note(0, f"{army.name} joins as the {SIDE_NAMES[side]}: {priced.total} points{over}.")]
    problems = (problem for problem in priced.problems if problem.code != "over-limit")
    notes += (Note(0, f"Not legal: {p.message}", secret=side == TYRANIDS) for p in problems)
    return Joined(
        army=edition.packed(army.without_bench()), force=force, notes=tuple(notes), tagged=True
    )
