"""Battles that a release stored, with answers that today's rules refuse or read otherwise.

The files in `earlier_rules` were played by two people with real dice, and are never edited.
"""

from pathlib import Path

import pytest
from msgspec.structs import replace

from crusade_manager.app.battles import store
from crusade_manager.app.battles.controller import BattleController
from crusade_manager.app.battles.forecasts import plan_forecast
from crusade_manager.app.battles.transfer import import_battle, read_battle
from crusade_manager.app.battles.workers import fight_run
from crusade_manager.battle.orders import Order
from crusade_manager.battle.record import replay
from crusade_manager.battle.setup import SIDE_FORMAT
from crusade_manager.games.iten.battle.cards import side_cards
from tests.app.battles.runners import AtOnce

FOLDER = Path(__file__).parent / "earlier_rules"
UNFINISHED = ["leader-executed", "lone-driver-fires", "prize-at-a-side-edge"]


def log(record):
    return [line.text for lines, _ in replay(record) for line in lines]


def orders(controller):
    answers = controller.battle.record.stages[-1].answers
    return [answer.verb for answer in answers if isinstance(answer, Order)]


@pytest.fixture
def opened(workspace):
    """Opens a battle, or the file of that name. Its `said` is all that the player is told."""

    def open_(battle):
        if isinstance(battle, str):
            battle = import_battle(workspace, read_battle(FOLDER / f"{battle}.battle"))
        controller = BattleController(workspace, battle, AtOnce(), AtOnce)
        controller.said = []
        controller.told.connect(controller.said.append)
        controller.refused.connect(controller.said.append)
        controller.resume()
        return controller

    return open_


WENT_BACK = ["A rule has changed, so the battle has gone back a little."]


def test_a_finished_battle_replays_as_it_was_fought(opened):
    controller = opened("lone-driver-wins")
    assert "Stormtrooper 1 fires the Heavy Bolter at Stormtrooper 2." in log(
        controller.battle.record
    )
    assert (controller.battle.result.winner, controller.said) == (0, [])


def test_a_battle_goes_back_to_just_before_an_order_that_is_now_refused(opened):
    controller = opened("lone-driver-fires")
    assert (orders(controller), controller.said) == (["hold"], WENT_BACK)


def test_a_battle_goes_back_to_just_before_an_order_that_now_ends_otherwise(opened):
    controller = opened("leader-executed")
    assert (orders(controller), controller.said) == (["move"], WENT_BACK)
    assert not any("example" in line for line in log(controller.battle.record))
    assert {piece.state for piece in controller.timeline.moment.picture.pieces} == {"ready"}


@pytest.mark.parametrize("frozen_today", [False, True])
def test_a_stormtrooper_is_a_guardsman_unless_it_was_frozen_today_without_the_mark(frozen_today):
    side = read_battle(FOLDER / "lone-driver-fires.battle").record.setup.sides[0]
    cards = side_cards(replace(side, format=SIDE_FORMAT) if frozen_today else side)
    marks = {"guardsman" in c.unit.effects for c in cards if c.unit.type_name == "Stormtrooper"}
    assert marks == {not frozen_today}


def test_a_battle_whose_last_stage_still_holds_goes_on_as_it_was(opened):
    stored = read_battle(FOLDER / "prize-at-a-side-edge.battle").record
    controller = opened("prize-at-a-side-edge")
    assert (controller.battle.record, controller.said) == (stored, [])


def test_undo_reaches_back_among_answers_that_are_now_refused(opened):
    controller = opened("lone-driver-wins")
    controller.undo()
    assert (orders(controller), controller.said) == (["hold"], WENT_BACK)


def test_a_branch_starts_before_an_order_that_is_now_refused(opened):
    fought = opened("lone-driver-wins")
    branch = opened(fought.branch(fought.timeline.steps[-2], fought.battle.players))
    assert (orders(branch), branch.can_go_on) == (["hold"], True)


@pytest.mark.parametrize("name", UNFINISHED)
def test_an_unfinished_battle_is_forecast_and_fought_to_its_end(opened, workspace, name):
    stored = read_battle(FOLDER / f"{name}.battle").record
    assert fight_run(plan_forecast(stored.setup, stored), 0).turns
    controller = opened(name)
    controller.auto_resolve()
    fought = store.open_battle(workspace, controller.battle.id).record
    assert fought.result
    assert fought.stages[: len(stored.stages) - 1] == stored.stages[:-1]
