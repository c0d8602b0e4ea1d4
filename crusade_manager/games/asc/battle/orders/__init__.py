"""Every order that a side can give. Each module plans, offers and carries out one family."""

from crusade_manager.games.asc.battle.orders import (
    attacks,
    blips,
    companion,
    equipment,
    holding_back,
    moves,
    passing,
)
from crusade_manager.games.asc.battle.umpire import UMPIRE

_COMMON = {**holding_back.VERBS, **passing.VERBS, **UMPIRE.verbs}
BOARD_VERBS = {
    **moves.MOVE_VERBS, **attacks.VERBS, **moves.FACE_VERBS, **equipment.VERBS, **moves.STEP_VERBS,
    **blips.VERBS, **passing.DONE_VERBS, **_COMMON,
}  # fmt: skip
"""Each verb by the name that an order stores. A menu offers commands in this order."""
COMPANION_VERBS = {**blips.VERBS, **companion.VERBS, **_COMMON}
"""The same for a battle on a real table."""
