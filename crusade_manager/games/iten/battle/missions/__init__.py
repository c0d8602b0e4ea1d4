"""The scenarios. Their ids are those of the league's."""

from crusade_manager.battle.setup import Setup
from crusade_manager.core.errors import Refusal
from crusade_manager.core.names import unknown
from crusade_manager.games.iten.battle.missions.mission import Mission

MISSIONS: tuple[type[Mission], ...] = (Mission,)


def mission_for(setup: Setup) -> Mission:
    for kind in MISSIONS:
        if kind.scenario.id == setup.scenario:
            mission = kind(setup)
            mission.check()
            return mission
    known = {kind.scenario.id: kind.scenario.id for kind in MISSIONS}
    raise Refusal(unknown("scenario", setup.scenario, known))
