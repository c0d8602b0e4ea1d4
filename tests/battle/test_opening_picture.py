"""New battle's preview shows the board that is then played, in every game and scenario."""

import pytest

from crusade_manager.app.battles.new_battle import opening_picture
from crusade_manager.battle.picture import ONLOOKER, as_seen
from crusade_manager.battle.record import Record
from crusade_manager.battle.runner import advance
from crusade_manager.battle.setup import RANDOM, STANDARD
from crusade_manager.battle.table import Players
from crusade_manager.games import battle_rules
from tests.battle.test_conformance import SCENARIOS, setup_for


@pytest.mark.parametrize(("game", "scenario"), SCENARIOS)
@pytest.mark.parametrize(("seed", "seat"), [(169104719, STANDARD), (1, RANDOM)])
def test_the_preview_is_the_board_that_is_played(game, scenario, seed, seat):
    setup = setup_for(game, scenario, seed)
    engine, players = battle_rules(game).engine(setup), Players((seat,) * len(setup.sides))
    set_up = advance(engine, Record(setup), players, stop=lambda: True)
    assert opening_picture(setup).board == as_seen(set_up.picture, ONLOOKER).board
