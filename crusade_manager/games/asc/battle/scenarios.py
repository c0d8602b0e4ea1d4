"""The seven battles, each fought as an engagement that an assault brings or two lists make."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from typing import Annotated
from zlib import crc32

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.battle.board import Board
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.engine import Scenario
from crusade_manager.battle.setup import Setup, Side
from crusade_manager.battle.sides import catalogue_of
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.dice import Seeded
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import About, build, fields_of
from crusade_manager.games.asc.assault import engagement as assault
from crusade_manager.games.asc.assault.components import PRIMARIES
from crusade_manager.games.asc.assault.layout import hidden_layout
from crusade_manager.games.asc.catalogue import KINDS
from crusade_manager.games.asc.forces import Squad, force_of, letter, numbered_units, side_of

AMBUSH = "ambush"
ENGAGEMENT, HELD_BACK = "engagement", "held-back"
"""The keys in `Setup.brought`."""
_ASSAULT_TURNS = 60

_Turns = Annotated[
    int,
    About("Turn limit", "After it the Marines withdraw. An estimate: the rules have none.", 1, 99),
]


class AttackOptions(Struct, frozen=True):
    """What the players may set for an attack on an objective."""

    reserve: Annotated[
        int, About("Blips in reserve", "They start off the ship's map, and teleport in.", 0, 24)
    ] = 0
    turns: _Turns = 40


class AmbushOptions(Struct, frozen=True):
    """What the players may set for an ambush."""

    squads: Annotated[
        int, About("Squads ambushed", "The first in the list. The rest may join on a 12.", 1, 24)
    ] = 1
    blips: Annotated[int, About("Blips in ambush", "Drawn at random from the list.", 1, 24)] = 2
    turns: _Turns = 40


_WON = " The Marines win by destroying it, or by killing every Tyranid and teleporter cyst."
_OBJECTIVES: dict[assault.Objective, tuple[str, str]] = {
    "sensory-cluster": ("Sensory Cluster", "A primary objective with no effect on the battle."),
    "energy-cortex": ("Energy Cortex", "Models within 6 squares may collapse, and then die."),
    "respiratory-vent": ("Respiratory Vent", "Sight is one square in its section."),
    "hive-mind-synapse": ("Hive Mind Synapse", "The Tyranids roll at +2 for extra actions."),
    "dermal-sphincter": ("Dermal Sphincter", "A secondary objective with armour 16."),
    "teleporter-nexus": ("Teleporter Nexus", "There are no cysts: blips teleport in beside it."),
}
SCENARIOS = (
    *(
        Scenario(id=key, name=name, help=rule + _WON, grid=True, fields=fields_of(AttackOptions))
        for key, (name, rule) in _OBJECTIVES.items()
    ),
    Scenario(
        id=AMBUSH,
        name="Ambush",
        help="A squad is caught in section 2, and the Tyranids go first. The Marines win by"
        " killing them all.",
        grid=True,
        fields=fields_of(AmbushOptions),
    ),
)


def catalogue_for(side: Side) -> Catalogue:
    """The catalogue that a side's frozen list needs."""
    return catalogue_of(side, KINDS)


def seating(sides: Sequence[Side]) -> list[int]:
    """The order in which the sides must sit: the Space Marines first."""
    plays = [side_of(catalogue_for(side), side.army) for side in sides]
    if sorted(plays) != ["space-marines", "tyranids"]:
        raise Refusal("a battle needs one list of Space Marines and one of Tyranids")
    return [plays.index("space-marines"), plays.index("tyranids")]


def options_of(setup: Setup) -> AttackOptions | AmbushOptions:
    """The scenario's options, as the setup fills them in."""
    if setup.scenario == AMBUSH:
        return build(AmbushOptions, setup.options)
    if setup.scenario not in _OBJECTIVES:
        raise Refusal("this game has no such scenario", setup.scenario)
    return build(AttackOptions, setup.options)


def squads_of(setup: Setup, seat: int) -> list[Squad]:
    """The squads and blips that a side's list bought. Random blips are drawn by the seed."""
    side = setup.sides[seat]
    catalogue = catalogue_for(side)
    force = force_of(catalogue, side.army)
    drawn = cycle(BotRandom(setup.seed, 1).shuffled(force.blips))
    blips = (
        replace(next(drawn), letter=letter("blip", first + n), unit=unit.key)
        for unit, card, first in numbered_units(catalogue, side.army)
        for n in range(unit.count if card.role == "random-blip" else 0)
    )
    return [*force.squads, *blips, *force.slaves]


def setup_of(
    engagement: assault.Engagement,
    marines: Side,
    tyranids: Side,
    sections: Mapping[str, Board] | None = None,
    companion: bool = False,
    held_back: Sequence[str] = (),
) -> Setup:
    """The setup of the battle in which an assault's engagement is fought.

    `held_back` are the ids of the models that the Marines have already chosen not to field.
    """
    brought = {ENGAGEMENT: msgspec.json.decode(msgspec.json.encode(engagement))}
    return Setup(
        game=marines.army.game,
        scenario=engagement.objective or AMBUSH,
        sides=(marines, tyranids),
        seed=crc32(engagement.seed.encode()),
        companion=companion,
        options={"turns": _ASSAULT_TURNS},
        brought=brought | ({HELD_BACK: list(held_back)} if held_back else {}),
        sections=dict(sections or {}),
    )


def engagement_of(setup: Setup) -> assault.Engagement:
    """The engagement that an assault brought, or else one made from the two lists."""
    options = options_of(setup)
    if ENGAGEMENT in setup.brought:
        try:
            return msgspec.convert(setup.brought[ENGAGEMENT], assault.Engagement)
        except msgspec.ValidationError as error:
            raise Refusal(f"what the assault brought cannot be read ({error})") from error
    if seating(setup.sides) != [0, 1]:
        raise Refusal("the Space Marines must be the first side")
    marines, tyranids = (list(_parties(setup, seat)) for seat in (0, 1))
    tyranids = BotRandom(setup.seed, 2).shuffled(tyranids)
    if isinstance(options, AmbushOptions):
        late = [*marines[options.squads :], *tyranids[options.blips :]]
    else:
        late = [party for party in tyranids if party.teleports][: options.reserve]

    def arriving(parties: list[assault.Party]) -> tuple[assault.Party, ...]:
        return tuple(replace(p, arrival="reinforcement") if p in late else p for p in parties)

    objective = next((key for key in _OBJECTIVES if key == setup.scenario), None)
    attack: assault.BattleKind = "primary" if objective in PRIMARIES else "secondary"
    kind = attack if objective else "ambush"
    return assault.Engagement(
        kind=kind,
        objective=objective,
        title=next(scenario.name for scenario in SCENARIOS if scenario.id == setup.scenario),
        marines=arriving(marines),
        tyranids=arriving(tyranids),
        layout=hidden_layout(Seeded(f"{setup.seed}/layout", narrating=False), kind),
    )


def held_back_in(setup: Setup) -> set[str]:
    """The ids of the models that were held back before the battle began."""
    try:
        return msgspec.convert(setup.brought.get(HELD_BACK, []), set[str])
    except msgspec.ValidationError as error:
        raise Refusal(f"what the assault brought cannot be read ({error})") from error


def _parties(setup: Setup, seat: int) -> Iterator[assault.Party]:
    squads = squads_of(setup, seat)
    if not squads:
        raise Refusal("the list has no units", setup.sides[seat].name)
    for squad in squads:
        if not squad.models:
            raise Refusal(f"{squad.name} has no models", setup.sides[seat].name)
        models = tuple(
            assault.Combatant(
                id=f"{seat}/{squad.id}/{number}",
                name=squad.member(number) or profile.name,
                profile=profile,
            )
            for number, profile in enumerate(squad.models)
        )
        yield assault.Party(
            counter=squad.id,
            label=squad.label,
            name=squad.name,
            models=models,
            teleports=squad.teleports,
        )
