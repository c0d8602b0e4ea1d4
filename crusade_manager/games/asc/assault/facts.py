"""The entries of an assault's journal, and how they fold into its state.

A step holds the parts of the state that it changed, as they came out, so folding needs no rule.
"""

from collections import Counter
from typing import Literal

from msgspec import UNSET, Struct, UnsetType, field
from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.core.journal import Fold
from crusade_manager.core.lists import ArmyList
from crusade_manager.games.asc.assault.boxes import BOARDS, GONE, HOME, LINES, POOL, LineName
from crusade_manager.games.asc.assault.engagement import model_tag
from crusade_manager.games.asc.assault.state import (
    Assault,
    AssaultSetup,
    Clock,
    CurrentBattle,
    Line,
    Member,
    Note,
    PastBattle,
    Score,
)
from crusade_manager.games.asc.entries import SIDE_NAMES, AssaultSize
from crusade_manager.games.asc.forces import Force, Squad

Secret = Literal[
    "card", "trap", "stranger", "ambush", "artifact", "roll",
    "draw", "set-up", "blip", "battle", "network",
]  # fmt: skip


class Founded(Struct, frozen=True, kw_only=True, tag="founded"):
    """The first fact of an assault: its setup, its seed and its decks."""

    setup: AssaultSetup = field(name="terms")
    seed: int
    lines: dict[LineName, Line]
    """With the decks as they were dealt."""


class Joined(Struct, frozen=True, kw_only=True, tag="joined"):
    """A list has joined as one side, with the counters that it gave at the time."""

    army: ArmyList
    force: Force
    notes: tuple[Note, ...] = ()
    tagged: bool = False
    """Its models go by the tags that they have in battle, as in every new assault. Without this,
    those of a kind are numbered from 1, as the logs of stored assaults have them."""


class Step(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="step"):
    """Any later change. Each field replaces or adds to its part of the state, if it is given."""

    clock: Clock | None = None
    battle: CurrentBattle | UnsetType | None = UNSET
    boxes: dict[str, str] = field(default_factory=dict)
    members: tuple[Member, ...] = ()
    lines: dict[LineName, Line] = field(default_factory=dict)
    fought: tuple[PastBattle, ...] = ()
    scores: tuple[Score, ...] = ()
    notes: tuple[Note, ...] = ()
    seed: int | None = None
    """For the app's dice from here on."""
    reveals: Secret | None = None
    """What it showed to a player for the first time, and Undo cannot make him forget."""


Fact = Founded | Joined | Step
_NO_SETUP = AssaultSetup(
    size=AssaultSize(id="", name=""), cards={}, limits={}, strangers={}, armour={}
)


def apply(state: Assault, fact: Fact) -> Assault:
    """Fold a fact into `state`, in place, and return the state. Refuses one that does not fit."""
    if isinstance(fact, Founded) == bool(state.lines):
        raise Refusal("an assault is founded once, before anything else")
    if isinstance(fact, Founded):
        state = Assault(setup=fact.setup, seed=fact.seed)
        _step(state, Step(lines={line: fact.lines[line] for line in LINES}))
    elif isinstance(fact, Joined):
        _join(state, fact)
    else:
        _step(state, fact)
    return state


def _join(state: Assault, fact: Joined) -> None:
    force = fact.force
    if other := state.forces.get(force.side):
        raise Refusal(f"{other.name} already plays the {SIDE_NAMES[force.side]}")
    if any(other.name.casefold() == force.name.casefold() for other in state.forces.values()):
        raise Refusal(f"the other side is already called {force.name}")
    state.forces[force.side] = force
    for squad in force.counters:
        state.squads[squad.id] = squad
        state.boxes[squad.id] = POOL if squad.counter == "blip" else HOME[force.side]
        state.members.update((member.id, member) for member in _members(squad, fact.tagged))
    state.log += fact.notes
    if not state.missing_sides():
        state.clock = replace(state.clock, stage="marine-setup")


def _members(squad: Squad, tagged: bool) -> list[Member]:
    """A counter's models. Unnamed ones are told apart by a number, and a hero takes its name."""
    alike = Counter(profile.name for profile in squad.models)
    seen: Counter[str] = Counter()
    members = []
    for place, profile in enumerate(squad.models):
        seen[profile.name] += 1
        name = f"{profile.name} {seen[profile.name]}" if alike[profile.name] > 1 else profile.name
        tag = model_tag(squad.id, place + 1, len(squad.models)) if tagged else ""
        name = f"{profile.name} {tag}" if tag and len(squad.models) > 1 else name
        name = squad.name if squad.role == "hero" and len(squad.models) == 1 else name
        name = squad.member(place) or name
        key = f"{squad.id}/{place + 1}"
        members.append(
            Member(id=key, name=name, counter=squad.id, home=squad.id, place=place, tag=tag)
        )
    return members


def _step(state: Assault, step: Step) -> None:
    for counter, box in step.boxes.items():
        if box not in BOARDS[state.side_of(counter)] and box not in (POOL, GONE):
            raise Refusal(f'there is no box "{box}" for that counter')
    clock = step.clock or state.clock
    if clock.stage != "joining" and state.missing_sides():
        raise Refusal("both sides must join first")
    _ = [state.members[m] for m in clock.cocooned], [state.squads[c] for c in clock.imprisoned]
    for member in step.members:
        _ = state.squads[member.counter], state.card_profile(member)
        state.members[member.id] = member
    for line in step.lines.values():
        cards = {*line.perimeter, *line.core, *line.discards, line.face_up}
        if not cards <= {"", *state.setup.cards} or line.finder not in ("", *state.squads):
            raise Refusal("it names a card or a squad that is not in the assault")
    state.boxes.update(step.boxes)
    state.lines.update(step.lines)
    state.clock = clock
    if step.battle is not UNSET:
        state.battle = step.battle
    if state.battle and not (
        state.face_up(state.battle.line)
        and {*state.battle.revealed} <= state.battle.forces.keys() <= state.squads.keys()
        and {*state.battle.placed.values()} <= {tile.section for tile in state.battle.layout}
        and all(
            state.members[m].counter in state.battle.forces for m in state.battle.result.conditions
        )
    ):
        raise Refusal("it holds a battle that cannot be fought")
    state.seed = state.seed if step.seed is None else step.seed
    state.fought += step.fought
    state.ledger += step.scores
    state.log += step.notes


FOLD: Fold[Fact, Assault] = Fold(
    facts=Fact, start=lambda: Assault(setup=_NO_SETUP), apply=apply, format=2
)
