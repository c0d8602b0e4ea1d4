"""The random board for a battle that brings none of its own."""

from crusade_manager.battle.board import STOREY, Board, Feature
from crusade_manager.battle.geometry.random_hulk import random_hulk
from crusade_manager.battle.geometry.random_table import random_table
from crusade_manager.core.grounds import Ground

_TOWN = (
    (
        Feature("building", 0, 0, 4, 5, STOREY, "Tenement", "hab block"),
        Feature("building", 4, 0, 4, 5, STOREY, "Annexe", "hab block"),
        Feature("door", 1, 5, 2, 0, open=True),
        Feature("door", 4, 1.5, 0, 2, open=True),
        Feature("door", 5, 0, 2, 0, open=True),
    ),
    (
        Feature("wall", 0, 0, 3, 3, STOREY, "Platform"),
        Feature("ladder", 1, 3, 1, 1, STOREY, "Stairs", "stairs"),
    ),
    (Feature("soft", 0, 0, 4, 3, STOREY, "Smoke", "darkness"),),
)
"""A building of two sectors, a platform with stairs, and smoke."""


def random_board(
    kind: str,
    seed: int,
    sides: int,
    clear_centre: bool,
    ground: Ground = "mixed",
    shaped: bool = False,
) -> Board:
    """An open table, a town or a hulk: `kind` is a choice of `fields.BOARD`."""
    if kind == "hulk":
        return random_hulk(seed, 27, 18 if sides < 3 else 27)
    size, town = 36 if sides < 3 else 48, kind == "town"
    return random_table(
        seed,
        size,
        size,
        centre="clear" if clear_centre else "bunker" if town else "any",
        levels=True,
        density=1.2,
        ground=ground,
        first=_TOWN if town else (),
        shaped=shaped,
    )
