"""An open assault without a window: its secrets, its questions and the bots' turns."""

import pytest
from msgspec.structs import replace

from crusade_manager.app.battles import store as battle_store
from crusade_manager.app.battles.locked_engine import LockedEngine
from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.assault import auto_player, printouts
from crusade_manager.app.campaigns.assault.controller import AssaultController
from crusade_manager.app.campaigns.assault.players import Seating, seating_of
from crusade_manager.app.lists.files import samples
from crusade_manager.battle.orders import Order
from crusade_manager.core.errors import Refusal
from crusade_manager.games.asc.assault.facts import Step
from crusade_manager.games.asc.assault.moves import Move
from crusade_manager.games.asc.assault.tabletop import TableEvent
from crusade_manager.games.asc.entries import MARINES, TYRANIDS


class HeldWork:
    """A `TaskRunner` whose work is done only when the test says so."""

    task = None

    @property
    def busy(self):
        return self.task is not None

    def start(self, work, done):
        self.task = work, done

    def drop(self):
        self.task = None

    def finish(self):
        (work, done), self.task = self.task, None
        done(work(lambda *_: None))


class OpenAssault:
    """A controller that follows the library, as the window has it do."""

    def __init__(self, workspace):
        self.workspace, self.work, self.refusals = workspace, HeldWork(), []
        self.id = store.create(workspace, "Kraken", "asc", 300, 1).id
        self.controller = AssaultController(workspace, self.campaign, self.work)
        self.bots = self.controller.auto_player
        self.bots.refused.connect(self.refusals.append)
        workspace.subscribe(lambda _: self.controller.update(self.campaign))

    @property
    def campaign(self):
        return store.open_campaign(self.workspace, self.id)

    @property
    def state(self):
        return self.campaign.state

    def undo(self):
        store.store(self.workspace, self.campaign, self.campaign.journal.undo())

    def let_bots_play(self):
        assert self.bots.delay is not None
        self.bots.play()
        self.work.finish()

    def find(self, card):
        """Squad A finds this card on the left line, where a blip lies in ambush."""
        line, clock = self.state.lines["left"], self.state.clock
        step = Step(
            clock=replace(clock, stage="exploration", turn=1, drawn=True),
            boxes={"squad-A": "recon:left", "blip-N": "ambush:left"},
            lines={"left": replace(line, perimeter=(f"card-{card}", *line.perimeter))},
        )
        self.controller.add("Arrange", step)
        self.controller.make_move(Move("explore", "squad-A"))
        self.controller.make_move(Move("end"))

    def begin_ambush(self):
        self.find("ambush")
        self.controller.make_move(Move("resolve"))
        self.controller.make_move(Move("fight"))


@pytest.fixture
def assault(workspace):
    opened = OpenAssault(workspace)
    opened.controller.join_samples()
    return opened


@pytest.fixture
def controller(assault):
    return assault.controller


def sees_blips(controller):
    return bool(controller.view.assault.counters(TYRANIDS))


def test_a_list_joins_only_for_its_own_side_and_a_sample_fills_the_other(workspace):
    controller = OpenAssault(workspace).controller
    hive = next(a for a in samples(workspace.editions, "asc") if controller.can_join(TYRANIDS, a))
    with pytest.raises(Refusal, match="not a force of Space Marines"):
        controller.join(MARINES, hive)
    controller.join(TYRANIDS, hive)
    controller.join_samples()
    assert controller.view.assault.forces[TYRANIDS].name == hive.name
    assert controller.view.to_act == MARINES


def test_the_marines_last_move_draws_the_curtain_and_reveals_nothing(controller):
    controller.make_move(Move("end"))
    assert (controller.curtained, sees_blips(controller)) == (True, False)
    controller.look_as(TYRANIDS)
    assert (controller.curtained, sees_blips(controller)) == (False, True)
    controller.hand_over()
    assert (controller.curtained, sees_blips(controller)) == (False, False)


def test_whoever_comes_back_sees_no_secret(controller):
    controller.look_as(TYRANIDS)
    controller.add_note("Hide in the vents", secret=True)
    assert controller.view.assault.log[-1].text == "Hide in the vents"
    controller.leave()
    controller.update()
    assert not sees_blips(controller)
    assert "vents" not in repr(controller.view)


def test_there_is_no_curtain_once_it_is_over(controller):
    controller.concede()
    controller.hand_over()
    assert (controller.view.verdict.winner, sees_blips(controller)) == (TYRANIDS, True)


def test_a_tyranid_player_alone_sees_his_own_side(assault, controller):
    controller.set_seating(Seating(bots=(MARINES,)))
    controller.leave()
    assert controller.viewer == TYRANIDS
    assert seating_of(assault.workspace, assault.id).bots == (MARINES,)


def test_real_dice_are_stored_only_with_the_last_and_can_be_taken_back(assault, controller):
    controller.set_seating(Seating(real_dice=True))
    assault.find("trap")
    before, pending = assault.state, controller.make_move(Move("resolve"))
    first = pending.question
    pending.answer(5)
    pending.take_back()
    assert (pending.question, pending.working) == (first, [])
    pending.answer(2)
    pending.answer(3)
    assert assault.state == before
    pending.answer(12)
    assert pending.question is None
    assert assault.state.members["squad-A/3"].condition.lost


def test_the_app_finishes_a_step_with_the_dice_that_it_would_have_rolled(assault, controller):
    assault.find("trap")
    controller.make_move(Move("resolve")).let_app_finish()
    by_app = assault.state
    assault.undo()
    controller.set_seating(Seating(real_dice=True))
    controller.make_move(Move("resolve")).let_app_finish()
    assert assault.state == by_app


def test_an_answer_is_refused_once_the_assault_has_moved_on(assault, controller):
    controller.set_seating(Seating(real_dice=True))
    assault.find("trap")
    pending = controller.make_move(Move("resolve"))
    controller.award(1, "Good manners")
    with pytest.raises(Refusal, match="moved on"):
        pending.answer(9)


def test_the_bot_plays_its_turn_as_one_entry_and_waits_after_undo(assault, controller):
    controller.set_seating(Seating(bots=(TYRANIDS,)))
    assert not assault.bots.running
    controller.make_move(Move("end"))
    assert (assault.bots.delay, controller.curtained) == (0, False)
    assault.let_bots_play()
    assert assault.campaign.journal.undo_label == "The bot plays the Tyranids"
    assault.undo()
    assert not assault.bots.running
    assault.bots.resume()
    assault.work.finish()
    assert controller.view.to_act == MARINES


def test_a_change_drops_the_turn_that_the_bot_was_working_out(assault, controller):
    controller.set_seating(Seating(bots=(TYRANIDS,)))
    controller.make_move(Move("end"))
    assault.bots.play()
    controller.update()
    assert assault.work.busy
    controller.award(1, "Good manners")
    assert (assault.work.busy, assault.bots.delay) == (False, 0)


def test_two_bots_are_paced_can_be_paused_and_are_paused_when_reopened(assault, controller):
    controller.set_seating(Seating(bots=(MARINES, TYRANIDS)))
    assault.work.finish()
    assert assault.bots.delay == auto_player.WATCHING_PACE
    assault.bots.pause()
    assert not assault.bots.running
    reopened = AssaultController(assault.workspace, assault.campaign, HeldWork())
    reopened.update()
    assert not reopened.auto_player.running


def test_a_battle_on_the_real_table_is_previewed_and_recorded(assault, controller):
    assault.begin_ambush()
    assert controller.people_fight
    assert list(printouts.layouts(controller.view, "rosters")) == ["rosters", "battle", "report"]
    controller.mark_event(TableEvent("cross", "squad-A/2"))
    controller.set_ending("withdrew", destroyed=True)
    assert controller.result_preview() == "An ambush has no objective to destroy."
    controller.set_ending("withdrew", destroyed=False)
    assert controller.result_preview() == "The Marines lose 1 model, and score −1 VP."
    controller.record_result()
    assert (assault.state.vp, controller.people_fight) == (-1, False)


def test_an_auto_resolved_battle_is_taken_again_after_undo_and_not_refought(assault, controller):
    controller.set_seating(Seating(auto_resolve=True))
    assault.begin_ambush()
    assault.let_bots_play()
    after = assault.state
    assault.undo()
    assert not assault.bots.running
    assert controller.play_battle() is None
    assert assault.state == after


def test_bots_finish_a_battle_with_an_answer_that_the_rules_now_refuse(
    assault, controller, workspace
):
    assault.begin_ambush()
    battle = controller.play_battle()
    record = LockedEngine(battle.setup).open(battle.record, battle.players).moment.record
    *earlier, last = record.stages
    stages = (*earlier, replace(last, answers=(*last.answers, Order("teleport"))))
    battle_store.save(workspace, replace(battle, record=replace(record, stages=stages)))
    assault.bots.auto_resolve()
    assault.work.finish()
    assert battle_store.open_battle(workspace, battle.id).result


def test_bots_leave_a_companion_battle_alone(assault, controller):
    controller.set_seating(Seating(auto_resolve=True))
    assault.begin_ambush()
    battle = controller.play_battle(companion=True)
    controller.update()
    assert (controller.play_battle().id, assault.bots.running) == (battle.id, False)
    assault.bots.auto_resolve()
    assert "real table" in str(*assault.refusals)
