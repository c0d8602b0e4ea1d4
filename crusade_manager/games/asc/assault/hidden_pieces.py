"""The blips and cysts that the Tyranid player hides on the tiles, and finding a blip to reveal."""

from collections.abc import Mapping

from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import listed
from crusade_manager.games.asc.assault.battles import engagement_of
from crusade_manager.games.asc.assault.facts import Step
from crusade_manager.games.asc.assault.state import Assault
from crusade_manager.games.asc.routes import around
from crusade_manager.games.asc.sections import AMBUSH_SECTIONS, CYSTS, ENTRY

CYST_NAMES = {f"cyst-{number}": f"Teleporter cyst {number}" for number in range(1, CYSTS + 1)}


def pieces_to_place(state: Assault) -> dict[str, str]:
    """The name of each blip that starts the current battle, and of each cyst, by its key."""
    engagement = engagement_of(state)
    starting = (party.counter for party in engagement.tyranids if party.arrival == "start")
    blips = {counter: state.name_of(counter) for counter in starting}
    return blips if engagement.objective in (None, "teleporter-nexus") else blips | CYST_NAMES


def open_sections(state: Assault) -> list[int]:
    """The sections that a blip or a cyst may start on."""
    engagement = engagement_of(state)
    if engagement.kind == "ambush":
        return list(AMBUSH_SECTIONS)
    entry = [(tile.x, tile.y) for tile in engagement.layout if tile.section == ENTRY]
    barred = {*entry, *(side for place in entry for side in around(place))}
    return sorted(tile.section for tile in engagement.layout if (tile.x, tile.y) not in barred)


def check_section(state: Assault, section: int) -> None:
    """Refuse a section that nothing may start on."""
    if section not in (sections := open_sections(state)):
        raise Refusal(f"the Tyranids start on section {listed(map(str, sections), 'or')}")


def place(state: Assault, placed: Mapping[str, int]) -> Step:
    """The step that puts pieces on these sections' tiles, and takes any others off."""
    if not placed.keys() <= pieces_to_place(state).keys():
        raise Refusal("that piece does not start this battle")
    for section in placed.values():
        check_section(state, section)
    return Step(battle=replace(state.current_battle(), placed=dict(placed)))


def blip_to_reveal(state: Assault, mind_slaves: bool, letter: str) -> str:
    """The counter in the current battle with this letter. A refusal names no other."""
    battle, letter = state.current_battle(), letter.strip().upper()
    kind, noun = ("slave", "mind slave blip") if mind_slaves else ("blip", "Tyranid blip")
    if not letter:
        raise Refusal("give the letter that is on the blip")
    for counter in battle.forces:
        if (state.squads[counter].counter, state.squads[counter].letter) == (kind, letter):
            if counter in battle.revealed:
                raise Refusal("that blip has been revealed already")
            return counter
    raise Refusal(f"no {noun} in this battle has the letter {letter}")
