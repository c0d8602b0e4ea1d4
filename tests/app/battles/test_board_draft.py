import pytest

from crusade_manager.app.battles.board_draft import BoardDraft
from crusade_manager.battle import editing
from crusade_manager.battle.board import Board, Feature
from crusade_manager.battle.geometry.random_table import random_table

WOOD = Feature("soft", 8, 8, 5, 4, 3, "Wood")


@pytest.fixture
def draft():
    made = BoardDraft()
    made.add(WOOD)
    return made


def test_moves_in_a_row_undo_as_one_and_a_turn_does_not(draft):
    draft.move(1, 0)
    draft.set_length("y", 10)
    moved = draft.feature
    draft.turn()
    draft.undo()
    assert (draft.feature, moved.x, moved.y) == (moved, 9, 10)
    draft.undo()
    assert (draft.feature, draft.history.labels) == (WOOD, ("Add Wood", "Move Wood"))
    draft.undo()
    assert (draft.board, draft.feature) == (Board(48, 48), None)


def test_a_copy_is_selected_and_a_new_step_drops_what_was_undone(draft):
    draft.copy()
    assert draft.index == 1
    draft.delete()
    draft.undo()
    draft.generate(7, False)
    assert draft.board.features == random_table(7, shaped=True).features
    assert draft.history.labels == ("Generate terrain", "")


def test_a_ruined_door_is_open(draft):
    draft.add(Feature("door", 20, 20, 2, 0))
    draft.set_value("ruined", True)
    assert draft.feature.open


def test_a_refused_edit_says_why_and_is_no_step(draft):
    refusals, before = [], (draft.board, draft.history.labels)
    draft.refused.connect(refusals.append)
    draft.resize_board(editing.MAX_SIDE * 10, 48)
    assert (len(refusals), (draft.board, draft.history.labels)) == (1, before)


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        ([(5, 5), (11, 10.8), (17, 16)], "no room"),
        ([(5, 5), (15, 13), (15, 5), (5, 15)], "crosses itself"),
    ],
)
def test_a_sliver_or_a_figure_of_eight_is_refused(draft, points, cause):
    refusals = []
    draft.refused.connect(refusals.append)
    draft.trace(Feature("hill", 0, 0, 4, 4, 1), points)
    assert (draft.board.features, cause in refusals[0]) == ((WOOD,), True)
