"""New battle's preview shows the board that is then played, in every game and scenario."""

import pytest
from msgspec.structs import replace

from crusade_manager.app.battles.new_battle import opening_picture
from crusade_manager.battle.picture import ONLOOKER, as_seen
from crusade_manager.battle.record import Record, replay
from crusade_manager.battle.runner import advance
from crusade_manager.battle.setup import RANDOM, STANDARD
from crusade_manager.battle.table import Players
from crusade_manager.games import battle_rules
from tests.battle.test_conformance import SCENARIOS, setup_for


def ruins(board):
    return sum(feature.ruined for feature in board.features)


@pytest.mark.parametrize(("game", "scenario"), SCENARIOS)
@pytest.mark.parametrize(("seed", "seat"), [(169104719, STANDARD), (1, RANDOM)])
def test_the_preview_is_the_board_that_is_played(game, scenario, seed, seat):
    setup = setup_for(game, scenario, seed)
    engine, players = battle_rules(game).engine(setup), Players((seat,) * len(setup.sides))
    set_up = advance(engine, Record(setup), players, stop=lambda: True)
    # A bot that moves first may already have wrecked something.
    boards = [picture.board for _, picture in replay(set_up.record) if picture.board]
    whole = [board for board in boards if ruins(board) == ruins(boards[0])]
    played = as_seen(replace(set_up.picture, board=whole[-1]), ONLOOKER)
    assert opening_picture(setup).board == played.board
